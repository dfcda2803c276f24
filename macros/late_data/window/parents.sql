{# The parent that a `ref()` or `source()` stands for. `--defer` moves it to another schema. #}
{% macro _parent_behind(node, relation) %}
    {% if relation is string or not relation.identifier %} {{ return(none) }} {% endif %}
    {% set same_name = [] %}
    {% for unique_id in node.depends_on.nodes %}
        {% set parent = graph.nodes.get(unique_id) or graph.sources.get(unique_id) or {} %}
        {% if parent.relation_name == relation.render() %} {{ return(parent) }}
        {% elif relation.identifier in [parent.alias, (parent.defer_relation or {}).alias] %}
            {% do same_name.append(parent) %}
        {% endif %}
    {% endfor %}
    {{ return(same_name[0] if same_name else none) }}
{% endmacro %}


{% macro _only_parent(node) %}
    {% set ids = node.depends_on.nodes | unique | list %}
    {% if ids | length != 1 %} {{ return(none) }} {% endif %}
    {{ return(graph.nodes.get(ids[0]) or graph.sources.get(ids[0])) }}
{% endmacro %}


{# `{relation, column, kind}` for each input that has a time column named in `in_window()`. #}
{% macro _filtered_inputs(input_columns) %}
    {% set inputs, probes = [], [] %}
    {% for unique_id in model.depends_on.nodes %}
        {% set parent = dbt_freshness._table({"unique_id": unique_id}) %}
        {% set tables = parent.parents | map(attribute="table") if parent.is_ephemeral
            else [parent] %}
        {% for table in tables %}
            {% for column in input_columns | unique %}
                {% set unqualified = modules.re.sub("^\\w+\\.", "", column) %}
                {% do inputs.append({"relation": table.relation, "column": unqualified}) %}
                {% do probes.append(dbt_freshness._time_types(table.relation, [unqualified])) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% for probe in dbt_freshness._attempt(probes) %}
        {% do inputs[loop.index0].update(kind=dbt_freshness._time_kind(probe.value or "")) %}
    {% endfor %}
    {{ return(inputs | selectattr("kind") | list) }}
{% endmacro %}
