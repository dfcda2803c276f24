{# A query for the breaches in `history`, joined to the stored ones that run up to them. #}
{% macro _open_breaches(scope, history) -%}
    {%- set verdict = "status, cause, root_cause_fqn, failed_check" %}
    with
        parts as (
            select fqn, started_at, ended_at, {{ verdict }}
            from {{ history }}
            where cause is not null and has_limit
            union all
            select fqn, started_at, least(ended_at, open_from), {{ verdict }}
            from {{ dbt_freshness._state("breaches") }} as stored
            inner join {{ scope }} as scope using (fqn)
            where
                started_at < open_from
                and ended_at >= open_from
                and {{ dbt_freshness._sql().narrowing.format(
                    "ended_at >= (select min(open_from) from " ~ scope ~ ")"
                ) }}
        )

    select fqn, min(started_at) as started_at, max(ended_at) as ended_at, {{ verdict }}
    from ({{ dbt_freshness._number_runs("parts", "fqn, " ~ verdict) }}) as numbered
    group by fqn, {{ verdict }}, run_number
{%- endmacro %}


{# A query that gives one `run_number` to stretches of the same `keys` that have no gap between. #}
{% macro _number_runs(stretches, keys) -%}
    select
        *,
        count(case when previous_end < started_at then 1 end) over (
            partition by {{ keys }} order by started_at
        ) as run_number
    from
        (
            select
                *, lag(ended_at) over (partition by {{ keys }} order by started_at) as previous_end
            from {{ stretches }}
        ) as in_order
{%- endmacro %}
