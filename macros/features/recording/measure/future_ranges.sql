{# A query for the ranges of a column's times that do not count and lie after the newest that does.
   The range called `loaded` is what counts after all. #}
{% macro _future_ranges(measure, role, now) %}
    {% set sql, column = dbt_freshness._sql(), measure.clock[role] %}
    {% set compare, zone = dbt_freshness._compare_time, measure.table.settings.timezone %}
    {% set newest = measure["newest_ingested_at" if role == "ingestion" else "newest_event_at"] %}
    {% set after = "cast('%s' as %s)" % (newest, sql.instant_type) if newest else sql.far_past %}
    {% set known = measure.seen_ahead.get(role, []) %}
    with
        times as (
            select
                {{ column.instant }} as moment,
                {{ "1" if measure.is_query and role == "ingestion" else "count(*)" }} as row_count,
                bool_or({{ column.is_due }}) as is_due,
                bool_or({{ column.is_zoneless }}) as is_zoneless
            from {{ dbt_freshness._dated_rows(measure) }}
            where
                {{ column.is_future }}
                and {{ compare(column.expression, column.kind, zone, ">", after) }}
                and {{ compare(column.expression, column.kind, zone, "<", sql.far_future) }}
            group by 1
        ),

        compared as (
            select
                *,
                case
                    when not is_zoneless
                    then false
                    {% for range in known %}
                        when moment between {{ range.first }} and {{ range.last }}
                        then {{ range.is_near }}
                    {% endfor %}
                    else moment <= {{ now }} + interval '14' hour
                end as is_near,
                max(
                    case
                        when not is_due
                        then null
                        {% for range in known %}
                            when moment between {{ range.first }} and {{ range.last }}
                            then case when row_count > {{ range.most_rows }} then moment end
                        {% endfor %}
                        else {{ sql.far_past }}
                    end
                ) over () as loaded_until,
                dense_rank() over (
                    partition by is_due order by floor({{ sql.epoch.format("moment") }} / 60)
                ) as minute_number
            from times
        ),

        ranges as (
            select
                case
                    when moment <= loaded_until
                    then 'loaded'
                    when is_due
                    then 'passed'
                    else cast(least(minute_number, 50) as varchar)
                end as name,
                min(moment) as first_at,
                max(moment) as last_at,
                max(row_count) as most_rows,
                bool_or(is_near) as is_near
            from compared
            group by 1
        )

    select *
    from ranges
{% endmacro %}


{# SQL for whether a row's `<role>_time` is one of those remembered. #}
{% macro _was_ahead(reading, role) %}
    {% set ranges, conditions = reading.seen_ahead.get(role), [] %}
    {% if not ranges %} {{ return("false") }} {% endif %}
    {% set kind, zone = reading.clock[role].kind, reading.table.settings.timezone %}
    {% set compare, value = dbt_freshness._compare_time, role ~ "_time" %}
    {% for range in ranges %}
        {% do conditions.append("(%s and %s)" % (
            compare(value, kind, zone, ">=", range.first),
            compare(value, kind, zone, "<=", range.last)
        )) %}
    {% endfor %}
    {# Nearly every row is older than all of them, and is compared only once. #}
    {% set earliest = "least(%s, %s)"
        % (ranges[0].first, ranges | map(attribute="first") | join(", ")) %}
    {{ return("case when %s then %s else false end" % (
        compare(value, kind, zone, ">=", earliest), conditions | join(" or ")
    )) }}
{% endmacro %}
