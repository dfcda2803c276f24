-- Each exposure's "data as of", and the worst verdict among the tables that it rests on.
{{ dbt_freshness._view_config() }}
{% set current = ref("freshness_current").render() %}
{% if execute %}
    {% set sql = dbt_freshness._sql() %}
    with
        rests_on as (
            select
                exposures.*,
                fresh_at,
                checked_at,
                coalesce(status, 'no_limit') as status,
                cause,
                coalesce(
                    root_cause_fqn,
                    case when status not in ('pass', 'no_limit') then exposures.fqn end
                ) as root_cause_fqn,
                basis <> 'static'
                and (
                    propagate = 'always'
                    or (
                        propagate = 'when_late'
                        and {{ sql.least.format("warn_at, error_at") }} < checked_at
                    )
                ) as drags
            from {{ dbt_freshness._state("exposures") }} as exposures
            left join {{ current }} as verdicts on exposures.fqn = verdicts.fqn
            left join {{ dbt_freshness._state("tables") }} as tables on exposures.fqn = tables.fqn
        ),

        ranked as (
            select
                *,
                coalesce(
                    min(case when is_direct and drags then fresh_at end) over exposure,
                    min(case when is_direct then fresh_at end) over exposure
                ) as oldest_fresh_at,
                row_number() over (
                    partition by project, exposure_name
                    order by
                        strpos(
                            'error missing empty never_built unchecked warn pass no_limit', status
                        ),
                        fresh_at,
                        fqn
                ) as position
            from rests_on
            window exposure as (partition by project, exposure_name)
        )

    select
        exposure_name,
        project,
        label,
        exposure_type,
        owner,
        url,
        oldest_fresh_at as fresh_at,
        {{ dbt_freshness._measure_values("checked_at", "oldest_").data_age }} as data_age_seconds,
        status,
        cause,
        root_cause_fqn,
        (
            select {{ sql.joined_in_order.format("fqn", "','") }}
            from {{ dbt_freshness._state("exposures") }} as its
            where its.project = ranked.project and its.exposure_name = ranked.exposure_name
        ) as rests_on
    from ranked
    where position = 1
{% endif %}
