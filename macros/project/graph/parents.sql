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
