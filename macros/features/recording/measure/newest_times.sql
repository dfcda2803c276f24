{# One pass over a table for all of `_measure`'s values. `extent` says how much of it is read:

     recent     from the rows that held the previous values on, if there are any
     extremes   only the least and greatest value of each column, where those are plain times
     all        every row

   `is_complete` is false if that turns out not to be enough: the previous values have gone, or an
   extreme is not a valid time. #}
{% macro _newest_times(measure, extent) -%}
    {%- set sql, previous = dbt_freshness._sql(), measure.previous %}
    {%- set ingestion, event = measure.clock.get("ingestion"), measure.clock.get("event") %}
    {%- set mark, columns = ingestion or event, measure.clock.values() %}
    {%- set kinds = columns | map(attribute="kind") | list %}
    {%- set instant = "cast(%%s as %s)" % sql.instant_type %}
    {%- set may_skip_rows = mark and not measure.is_query and "text" not in kinds %}
    {%- set is_partial = may_skip_rows and extent == "recent"
        and previous.highwater_end and (previous.newest_event_at or not event) %}
    {%- set by_extremes = may_skip_rows and not is_partial and extent != "all"
        and not measure.columns.values() | selectattr("has_failed") | list %}
    {%- set since = is_partial and sql.plus_seconds.format(
        "least(%s, %s)" % (
            instant % "'%s'" % previous.highwater_end,
            instant % "'%s'" % (previous.newest_event_at or previous.highwater_end),
        ),
        -90000 if "date" in kinds else -300,
    ) %}
    {%- set has_future = "count(case when %s then 1 end) > 0"
        % (columns | join(" or ", "is_future") or "false") %}
    select
        {# A partial pass counts only if it finds rows. Trino would open every file to ask. #}
        {{ "false" if is_partial or not measure.has_table
            else "not exists (select 1 from %s)" % measure.relation }} as is_empty,
        {{ has_future }} as has_future_rows,
        {{ ingestion.newest if ingestion else instant % "null" }} as newest_ingested_at,
        {{ event.newest if event else instant % "null" }} as newest_event_at,
        {{ mark.min if mark else instant % "null" }} as oldest,
        {{ mark.max if mark else instant % "null" }} as highwater_end,
        {%- for role in ("ingestion", "event") %}
            count(
                case when {{ measure.clock.get(role, {}).is_unparsable or "false" }} then 1 end
            ) as unparsable_{{ role }},
        {%- endfor %}
        {% if is_partial -%}
            coalesce(
                {{ mark.max }} is not null
                {%- if ingestion and event %}
                    and {{ event.newest }} >= {{ instant % "'%s'" % previous.newest_event_at }}
                {% endif %}
                {%- if previous.has_future_rows == "true" %} and {{ has_future }}{% endif %},
                false
            )
        {%- elif by_extremes %}
            {%- for column in columns %}
                count(case when {{ column.is_valid }} then 1 end)
                = count({{ column.expression }}) {{ "and" if not loop.last }}
            {%- endfor %}
        {%- else %} true
        {%- endif %} as is_complete
    {%- if mark %} from {{ dbt_freshness._dated_rows(measure, since, by_extremes) }} {%- endif %}
{%- endmacro %}
