{# One pass over a table for all of `_measure`'s values. Unless `full`, it starts at the rows that
   held the previous values. `is_complete` is false if those have gone: then read it all. #}
{% macro _newest_times(measure, full) -%}
    {%- set sql, table, previous = dbt_freshness._sql(), measure.table, measure.previous %}
    {%- set ingestion, event = measure.clock.get("ingestion"), measure.clock.get("event") %}
    {%- set mark, columns = ingestion or event, measure.clock.values() %}
    {%- set kinds, no_time = (
        columns | map(attribute="kind") | list,
        "cast(null as %s)" % sql.instant_type,
    ) %}
    {%- set is_partial = mark and not full and "text" not in kinds and previous.highwater_end
        and (previous.newest_event_at or not event) and not table.settings.loaded_at_query %}
    {%- set has_future = "count(case when %s then 1 end) > 0"
        % (columns | map(attribute="is_future") | join(" or ") or "false") %}
    select
        not exists (select 1 from {{ table.relation }}) as is_empty,
        {{ has_future }} as has_future_rows,
        {{ ingestion.newest if ingestion else no_time }} as newest_ingested_at,
        {{ event.newest if event else no_time }} as newest_event_at,
        {{ mark.min if mark else no_time }} as oldest,
        {{ mark.max if mark else no_time }} as highwater_end,
        {% if is_partial -%}
            coalesce(
                {{ mark.max }} is not null
                {%- if ingestion and event %}
                    and {{ event.newest }}
                    >= cast('{{ previous.newest_event_at }}' as {{ sql.instant_type }})
                {% endif %}
                {%- if previous.has_future_rows == "true" %} and {{ has_future }}{% endif %},
                false
            )
        {%- else %} true
        {%- endif %} as is_complete,
        coalesce(
            {%- for column in columns if column.is_unparsable %}
                max(
                    case
                        when {{ column.is_unparsable }}
                        then {{ dbt_freshness._literal(column.typed) }}
                    end
                ),
            {%- endfor %} '', ''
        ) as unparsable
    {%- if event or (ingestion and not table.settings.loaded_at_query) %}
        from {{ table.relation }}
        where ({{ table.settings.filter or "true" }})
    {%- endif %}
        {%- if is_partial %}
            and {{ dbt_freshness._compare_time(
            mark.expression, mark.kind, table.settings.timezone, ">=",
            sql.plus_seconds.format(
                "least(cast('{0}' as {2}), cast('{1}' as {2}))".format(
                    previous.highwater_end, previous.newest_event_at or previous.highwater_end,
                    sql.instant_type,
                ),
                -90000 if "date" in kinds else -300,
            ),
        ) }}
        {%- endif %}
{%- endmacro %}
