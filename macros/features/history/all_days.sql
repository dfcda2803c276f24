{# A query for every day's totals: the stored days, and those of the relation `open_days`.
   `scope` is the query of which those were made. #}
{% macro _all_days(open_days, scope=none) -%}
    {%- set totals = dbt_freshness._day_totals() | join(", ") %}
    select fqn, day, {{ totals }}
    from {{ dbt_freshness._state("days") }}
    left join ({{ dbt_freshness._first_open_days(scope) }}) as reopened using (fqn)
    where coalesce(day < first_day, true)
    union all
    select fqn, day, {{ totals }}
    from {{ open_days }}
{%- endmacro %}


{# A query for the `first_day` of each table that is not stored for good. #}
{% macro _first_open_days(scope=none) %}
    select
        fqn,
        is_rewound,
        {{ dbt_freshness._sql().local_date.format("open_from", "timezone") }} as first_day
    from ({{ scope or dbt_freshness._open_scope() }}) as scope
    where open_from <= open_until
{% endmacro %}
