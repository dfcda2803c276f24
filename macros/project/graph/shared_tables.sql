{# Two sources may name one table and read or judge it differently, as with a `filter` for each
   region. Each then needs its own fqn. Returns the `suffix` of a source's fqn, and the `speaker`:
   the source by whose settings that fqn is observed, whichever of them a run has selected. #}
{% macro _sharing(node) %}
    {% set cache = dbt_freshness._run().cache %}
    {% if cache.sources_by_table is none %}
        {% set by_table = {} %}
        {% for source in graph.sources.values() %}
            {% do by_table.setdefault(
                [source.database, source.schema, source.identifier] | join(".") | lower, []
            ).append(source.unique_id) %}
        {% endfor %}
        {% do cache.update(sources_by_table=by_table) %}
    {% endif %}
    {% set ids = cache.sources_by_table[
        [node.database, node.schema, node.identifier] | join(".") | lower
    ] %}
    {{ return(
        dbt_freshness._share_among(node, ids) if ids | length > 1
        else {"suffix": "", "speaker": node.unique_id}
    ) }}
{% endmacro %}


{# Loaders report under the table's plain name, so that stays with one unfiltered source, and with
   every source that is not dated by its rows. #}
{% macro _share_among(node, ids) %}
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
        {% if (reads_rows and not (its.filter or its.loaded_at_query))
            or (not reads_rows and (its.has_limit or its.basis)) %}
            {% do candidates.append((not its.has_limit, true if reads_rows else false, id)) %}
        {% endif %}
    {% endfor %}
    {% set own, keeper = ways[node.unique_id], (candidates | min)[2] if candidates else none %}
    {% if keeper and (not own or own == ways[keeper]) %}
        {{ return({"suffix": "", "speaker": keeper}) }}
    {% endif %}
    {% set differs = own and ways.values() | reject("eq", own) | list %}
    {{ return({
        "suffix": "#" ~ node.source_name ~ "." ~ node.name if differs else "",
        "speaker": node.unique_id,
    }) }}
{% endmacro %}
