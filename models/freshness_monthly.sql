-- Each table's service level, month by month.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set open_days = ref("freshness_open_days").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql, totals = dbt_freshness._sql(), dbt_freshness._day_totals() | join(", ") %}
    {% set first_month = sql.month.format("first_day") %}
    {% set still_holds %}
        case
            when day is null then coalesce(month < {{ first_month }}, true)
            else day >= {{ first_month }} and day < first_day
        end
    {% endset %}
    with
        open_days as (select * from {{ open_days }}),

        -- A stored month is void where a back-dated row has reopened one of its days.
        rewound as (select fqn, min(day) as first_day from open_days where is_rewound group by fqn),

        days_to_sum as (
            select *
            from {{ dbt_freshness._state("days") }}
            where
                {{ sql.narrowing.format("day >= (select min(" ~ first_month ~ ") from rewound)") }}
        ),

        stored as (
            select fqn, month, cast(null as date) as day, days_met, days_judged, {{ totals }}
            from {{ dbt_freshness._state("months") }}
            union all
            {{ dbt_freshness._as_month_parts("days_to_sum") }}
        ),

        open_parts as ({{ dbt_freshness._as_month_parts("open_days", "has_ended") }}),

        parts as (
            {{ dbt_freshness._stored_and_open(
                "stored", "open_parts", "rewound", ["month", "day", "days_met", "days_judged"],
                still_holds,
            ) }}
        ),

        months as (
            select
                fqn,
                month,
                sum(days_met) as days_met,
                sum(days_judged) as days_judged,
                {{ dbt_freshness._combined_totals() }}
            from parts
            group by fqn, month
        ),

        partitions as (
            select
                fqn,
                month,
                count(*) as measured,
                count(case when status in ('pass', 'warn', 'no_limit') then 1 end) as passed
            from {{ dbt_freshness._state("partitions") }}
            group by fqn, month
        )

    select
        fqn,
        month,
        project,
        owner,
        tags,
        layer,
        100 * days_met / nullif(days_judged, 0) as days_met_percent,
        {{ dbt_freshness._kpi_columns() }},
        cast(100 * passed as double precision) / measured as partitions_passed_percent,
        {{ dbt_freshness._excused_columns() }}
    from months
    left join partitions using (fqn, month)
    left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
{% endif %}
