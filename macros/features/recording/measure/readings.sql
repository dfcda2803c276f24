{# How to read a table's times, as `_describe_times` takes it, with the `table` and its `fqn`. #}
{% macro _reading(table) %}
    {% set settings, expressions = table.settings, {} %}
    {% set query = settings.loaded_at_query and dbt_freshness._loaded_at_query(table) %}
    {% set ingestion = query if settings.loaded_at_query else settings.ingestion_time %}
    {% if ingestion %} {% do expressions.update({"ingestion": ingestion}) %} {% endif %}
    {% if settings.event_time %}
        {% do expressions.update({"event": settings.event_time}) %}
    {% endif %}
    {{ return({
        "table": table,
        "fqn": table.fqn,
        "relation": table.relation,
        "expressions": expressions,
        "timezone": settings.timezone,
        "is_query": true if query else false,
        "filter": none if settings.loaded_at_query else settings.filter,
        "seen_ahead": {},
    }) }}
{% endmacro %}


{# Each table's `_reading`, described, and with the `clock` and `seen_ahead` that `_dated_rows`
   needs: by role, each usable column's `_clock_column` and its remembered future times. #}
{% macro _readings(tables, now) %}
    {% set readings = [] %}
    {% for table in tables %} {% do readings.append(dbt_freshness._reading(table)) %} {% endfor %}
    {% do dbt_freshness._describe_times(readings) %}
    {% for reading in readings %}
        {% set settings = reading.table.settings %}
        {% if settings.time_problem and reading.expressions %}
            {% do reading.update({"columns": {}, "faults": {}, "fault": settings.time_problem}) %}
        {% elif settings.loaded_at_query and not reading.is_query %}
            {% do reading.faults.update({"ingestion":
                "its loaded_at_query cannot be rendered in a run. It may use no ref, only the"
                ~ " environment variables that the run has, and only vars at the top level of vars."
                ~ " Mend it, or set freshness_ingestion_time."
            }) %}
        {% endif %}
        {% do reading.update({"clock": dbt_freshness._clock_columns(reading, now)}) %}
        {% do reading.update({"seen_ahead": dbt_freshness._seen_ahead(reading)}) %}
    {% endfor %}
    {{ return(readings) }}
{% endmacro %}


{# A source's `loaded_at_query`, rendered with the names that dbt gives it. None if that fails.
   `source` may find another package's source of the same name, so its answer is checked. #}
{% macro _loaded_at_query(table) %}
    {% set names = "{%% set source_node = graph.sources[%s] %%}" % tojson(table.node.unique_id)
        ~ "{% set model = source_node %}"
        ~ "{% set this = source(source_node.source_name, source_node.name) %}"
        ~ "{% set this = this if this | string == model.relation_name"
        ~ " else model.relation_name %}" %}
    {% set query = dbt_freshness._result_or_none(render, names ~ table.settings.loaded_at_query) %}
    {{ return(query and query.strip()) }}
{% endmacro %}


{# The rows of a reading, as a subquery. Users' SQL stands here and nowhere else. For each role in
   its `clock` there are `<role>_time`, `<role>_has_failed` and `<role>_was_ahead`.

     since      an instant: only rows from then on, by the first of the columns
     group_by   an expression to give as `group_value` #}
{% macro _dated_rows(reading, since=none, group_by=none) -%}
    {%- set roles = reading.clock | list %}
    (
        select
            *
            {%- for role in roles %}
                , {{ dbt_freshness._was_ahead(reading, role) }} as {{ role }}_was_ahead
            {%- endfor %}
        from
            (
                select
                    {%- for role in roles %}
                        {{ reading.columns[role].expression }} as {{ role }}_time,
                        {{ reading.columns[role].has_failed or "false" }} as {{ role }}_has_failed,
                    {%- endfor %}
                    {{ dbt_freshness._users_sql(group_by) if group_by else "0" }} as group_value
                {%- if group_by or roles != ["ingestion"] or not reading.is_query %}
                    from {{ dbt_freshness._filtered(reading) }}
                {%- endif %}
                    {%- if since %}
                        {%- set first = reading.columns[roles[0]] %}
                        and {{ dbt_freshness._compare_time(
                        first.value, first.kind, first.timezone, ">=", since
                    ) }}
                    {%- endif %}
                    {{ dbt_freshness._sql().compute_once if reading.is_query }}
            ) as as_written
    ) as dated_rows
{%- endmacro %}
