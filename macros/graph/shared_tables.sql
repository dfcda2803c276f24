{# Two sources may name one table and read or judge it differently, as with a `filter` for each
   region. Each then needs its own fqn, so this gives `#<source>.<name>`, or else nothing.
   Loaders report under the table's own name, so that stays with one unfiltered source, and with
   every source that is not dated by its rows. #}
{% macro _own_suffix(node) %}
    {% set run = dbt_freshness._run() %}
    {% if "sources_by_table" not in run %}
        {% set by_table = {} %}
        {% for source in graph.sources.values() %}
            {% do by_table.setdefault(
                [source.database, source.schema, source.identifier] | join(".") | lower, []
            ).append(source.unique_id) %}
        {% endfor %}
        {% do run.update(sources_by_table=by_table) %}
    {% endif %}
    {% set ids = run.sources_by_table[
        [node.database, node.schema, node.identifier] | join(".") | lower
    ] %}
    {% if ids | length == 1 %} {{ return("") }} {% endif %}

    {% set ways, candidates = {}, [] %}
    {% for id in ids %}
        {% set source = graph.sources[id] %}
        {% set its = dbt_freshness._settings(source) %}
        {% set reads_rows = not its.basis
            and (its.ingestion_time or its.loaded_at_query or its.event_time) %}
        {% do ways.update({id: reads_rows and [
            its.ingestion_time, its.loaded_at_query, its.filter, its.event_time, its.timezone,
            its.limits.limits_key, source.relation_name | lower | replace('"', ""),
        ]}) %}
        {% if not (reads_rows and (its.filter or its.loaded_at_query)) %}
            {% do candidates.append((not its.has_limit, true if reads_rows else false, id)) %}
        {% endif %}
    {% endfor %}
    {% set own = ways[node.unique_id] %}
    {% set keeps_name = not own or not ways.values() | reject("eq", own) | list
        or (candidates and ways[(candidates | min)[2]] == own) %}
    {{ return("" if keeps_name else "#%s.%s" % (node.source_name, node.name)) }}
{% endmacro %}
