{# A query for every day's totals: the stored days, and those of the relation `open_days`.
   `scope` is the query of which those were made. #}
{% macro _all_days(open_days, scope=none) -%}
    {%- set totals = dbt_freshness._day_totals() | join(", ") %}
    with open_days as (select * from {{ open_days }})

    select fqn, day, {{ totals }}
    from {{ dbt_freshness._state("days") }}
    left join ({{ dbt_freshness._first_open_days("open_days", scope) }}) as reopened using (fqn)
    where coalesce(day < first_day, true)
    union all
    select fqn, day, {{ totals }}
    from open_days
{%- endmacro %}


{# A query for each table's `first_day` in `open_days`, where `condition` holds. #}
{% macro _first_open_days(open_days, scope=none, condition="true") %}
    {% set sql = dbt_freshness._sql() %}
    {% set from_days %}
        select fqn, min(day) as first_day from {{ open_days }} where {{ condition }} group by fqn
    {% endset %}
    {% set from_scope %}
        select fqn, {{ sql.local_date.format("open_from", "timezone") }} as first_day
        from ({{ scope or dbt_freshness._open_scope() }}) as scope
        where open_from <= open_until and {{ condition }}
    {% endset %}
    {{ sql.reusing.format(from_days, from_scope) }}
{% endmacro %}
