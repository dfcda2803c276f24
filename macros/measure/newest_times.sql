{# One pass over a table for all of `_measure`'s values. `extent` says how much of it is read:

     recent     from the rows that held the previous values on, if there are any
     extremes   only the least and greatest value of each column, where those are plain times
     all        every row

   `is_complete` is false if that turns out not to be enough: the previous values have gone, or an
   extreme is not a valid time. #}
{% macro _newest_times(measure, extent) -%}
    {%- set sql, table, previous = dbt_freshness._sql(), measure.table, measure.previous %}
    {%- set ingestion, event = measure.clock.get("ingestion"), measure.clock.get("event") %}
    {%- set mark, columns = ingestion or event, measure.clock.values() %}
    {%- set kinds, no_time = (
        columns | map(attribute="kind") | list,
        "cast(null as %s)" % sql.instant_type,
    ) %}
    {%- set reads_column = mark and not table.settings.loaded_at_query %}
    {%- set is_partial = reads_column and extent == "recent" and "text" not in kinds
        and previous.highwater_end and (previous.newest_event_at or not event) %}
    {%- set names = columns | map(attribute="typed") | unique(case_sensitive=true) | list %}
    {#- Names that differ only in quotes or case may be one column or two. #}
    {%- set by_extremes = reads_column and not is_partial and extent != "all"
        and names | map("trim", '"') | unique | list | length == names | length
        and not columns | selectattr("is_unparsable") | list %}
    {%- set has_future = "count(case when %s then 1 end) > 0"
        % (columns | map(attribute="is_future") | join(" or ") or "false") %}
    select
        {# A partial pass counts only if it finds rows. Trino would open every file to ask. #}
        {{ "false" if is_partial else "not exists (select 1 from %s)" % table.relation }}
        as is_empty,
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
        {%- elif by_extremes %}
            count(case when not ({{ columns | join(" and ", "is_valid") }}) then 1 end) = 0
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
            {%- endfor %} '',
            ''
        ) as unparsable
    {%- if by_extremes %}
        from
            (
                select
                    {%- for name in names %}
                        case
                            when is_least then least_{{ loop.index }} else greatest_{{ loop.index }}
                        end as {{ name }}{{ "," if not loop.last }}
                    {%- endfor %}
                from
                    (
                        select
                            {%- for name in names %}
                                min({{ name }}) as least_{{ loop.index }},
                                max(
                                    {{ name }}
                                ) as greatest_{{ loop.index }}{{ "," if not loop.last }}
                            {%- endfor %}
                        from {{ table.relation }}
                        where ({{ table.settings.filter or "true" }})
                    ) as ends
                cross join (values (true), (false)) as sides(is_least)
            ) as extremes
    {%- elif event or (ingestion and not table.settings.loaded_at_query) %}
        from {{ table.relation }} where ({{ table.settings.filter or "true" }})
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
