{# A query for every day's totals: the stored days, and those of the relation `open_days`. #}
{% macro _all_days(open_days) -%}
    {%- set totals = dbt_freshness._day_totals() | join(", ") %}
    with open_days as (select * from {{ open_days }})

    select fqn, day, {{ totals }}
    from {{ dbt_freshness._state("days") }}
    left join
        (select fqn, min(day) as first_day from open_days group by fqn) as reopened using (fqn)
    where coalesce(day < first_day, true)
    union all
    select fqn, day, {{ totals }}
    from open_days
{%- endmacro %}
