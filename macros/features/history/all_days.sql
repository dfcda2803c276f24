{# A query for every day's totals: the stored days, and those of the relation `open_days`. #}
{% macro _all_days(open_days) -%}
    with
        open_days as (select * from {{ open_days }}),

        reopened as (select fqn, min(day) as first_day from open_days group by fqn)

        {{ dbt_freshness._stored_and_open(
        dbt_freshness._state("days"), "open_days", "reopened", ["day"],
        "coalesce(day < first_day, true)",
    ) }}
{%- endmacro %}


{# A query for the totals and `columns` of the relation `open`, and of each row of `stored` that
   `still_holds`. That may name a table's `first_day` in `open`, which `reopened` has too. #}
{% macro _stored_and_open(stored, open, reopened, columns, still_holds) %}
    {% set kept = (["fqn"] + columns + dbt_freshness._day_totals() | list) | join(", ") %}
    {% set by_join %}
        select {{ kept }}
        from {{ stored }} as stored
        left join {{ reopened }} as reopened using (fqn)
        where {{ still_holds }}
        union all
        select {{ kept }} from {{ open }} as open_part
    {% endset %}
    {% set in_one_pass %}
        select {{ kept }}
        from (
            select *, min(case when is_open then day end) over (partition by fqn) as first_day
            from (
                select {{ kept }}, false as is_open from {{ stored }} as stored
                union all
                select {{ kept }}, true from {{ open }} as open_part
            ) as both_parts
        ) as dated
        where is_open or {{ still_holds }}
    {% endset %}
    {{ dbt_freshness._sql().reusing.format(by_join, in_one_pass) }}
{% endmacro %}
