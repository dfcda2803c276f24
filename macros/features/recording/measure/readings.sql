{# How to read each table's times: `_describe_times` of its settings, with `table`, `fqn`, and
   `clock`, which maps the role of each usable column to what `_clock_column` gives.
   The queries in `also` share a statement with that, so this returns `(readings, answers)`. #}
{% macro _readings(tables, now, also=[]) %}
    {% set readings = [] %}
    {% for table in tables %}
        {% set settings, expressions = table.settings, {} %}
        {% set query = settings.loaded_at_query and dbt_freshness._loaded_at_query(table) %}
        {% set ingestion = query if settings.loaded_at_query else settings.ingestion_time %}
        {% if ingestion %} {% do expressions.update(ingestion=ingestion) %} {% endif %}
        {% if settings.event_time %}
            {% do expressions.update(event=settings.event_time | string) %}
        {% endif %}
        {% do readings.append({
            "table": table,
            "fqn": table.fqn,
            "relation": table.relation,
            "expressions": expressions,
            "is_query": true if query else false,
            "filter": none if settings.loaded_at_query else settings.filter,
        }) %}
    {% endfor %}
    {% set answers = dbt_freshness._describe_times(readings, also) %}
    {% for reading in readings if reading.table.settings.time_problem and reading.expressions %}
        {% do reading.update(columns={}, faults={}, fault=reading.table.settings.time_problem) %}
    {% endfor %}

    {# Most tables are set up alike, and share the SQL for their columns. #}
    {% set shared = dbt_freshness._run().cache.clocks %}
    {% for reading in readings %}
        {% set settings, clock = reading.table.settings, {} %}
        {% for role, column in reading.columns.items() %}
            {% set alike = [role, column.kind, settings.timezone] | join(" ") %}
            {% if alike not in shared %}
                {% do shared.update({alike: tojson(
                    dbt_freshness._clock_column(role, column.kind, settings.timezone, "<now>")
                )}) %}
            {% endif %}
            {% do clock.update({role: fromjson(shared[alike].replace("<now>", now))}) %}
        {% endfor %}
        {% do reading.update(clock=clock) %}
        {% do reading.update(seen_ahead=dbt_freshness._seen_ahead(reading)) %}
        {% if settings.loaded_at_query and not reading.is_query %}
            {% do reading.faults.update(ingestion=
                "its loaded_at_query cannot be rendered in a run. It may use no ref, only the"
                ~ " environment variables that the run has, and only vars at the top level of vars."
                ~ " Mend it, or set freshness_ingestion_time."
            ) %}
        {% endif %}
    {% endfor %}
    {{ return((readings, answers)) }}
{% endmacro %}


{# A source's `loaded_at_query`, rendered with the names that dbt gives it. None if that fails.
   `source` may find another package's source of the same name, so its answer is checked. #}
{% macro _loaded_at_query(table) %}
    {% set names = "{%% set source_node = graph.sources[%s] %%}" % tojson(table.node.unique_id)
        ~ "{% set model = source_node %}"
        ~ "{% set this = source(source_node.source_name, source_node.name) %}"
        ~ "{% set this = this if this | string == model.relation_name else model.relation_name %}" %}
    {% set query = dbt_freshness._result_or_none(render, names ~ table.settings.loaded_at_query) %}
    {{ return(query and query.strip()) }}
{% endmacro %}


{# The rows of a reading, as a subquery. Users' SQL stands here and nowhere else. For each role in
   its `clock` there are `<role>_time`, `<role>_has_failed` and `<role>_was_ahead`.

     since      an instant: only rows from then on, by the first of the columns
     extremes   only two rows, with each column's least and greatest value
     group_by   an expression to give as `group_value` #}
{% macro _dated_rows(reading, since=none, extremes=false, group_by=none) -%}
    {%- set roles, timezone = reading.clock | list, reading.table.settings.timezone %}
    {%- set values %}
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
                first.expression, first.kind, timezone, ">=", since
            ) }}
        {%- endif %}
        {{ dbt_freshness._sql().compute_once if reading.is_query }}
    {%- endset %}
    {%- set ends %}
        select
            {%- for role in roles %}
                case when is_least then least_{{ role }} else greatest_{{ role }} end
                as {{ role }}_time,
                false as {{ role }}_has_failed{{ "," if not loop.last }}
            {%- endfor %}
        from (
            select
                {%- for role in roles %}
                    min({{ role }}_time) as least_{{ role }},
                    max({{ role }}_time) as greatest_{{ role }}{{ "," if not loop.last }}
                {%- endfor %}
            from ({{ values }}) as every_row
        ) as ends
        cross join (values (true), (false)) as sides (is_least)
    {%- endset %}
    (
        select
            *
            {%- for role in roles %}
                , {{ dbt_freshness._was_ahead(reading, role) }} as {{ role }}_was_ahead
            {%- endfor %}
        from ({{ ends if extremes else values }}) as as_written
    ) as dated_rows
{%- endmacro %}
