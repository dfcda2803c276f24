-- Each exposure's "data as of", and the worst verdict among the tables that it rests on.
{{ dbt_freshness._view_config() }}
{% set current = ref("freshness_current").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    with
        rests_on as (
            select
                exposures.*,
                exposures.fqn as parent_fqn,
                fresh_at,
                -- A seed is static though it is not recorded, unless it is observed as a source.
                case
                    when tables.resource_type = 'seed' and last_observed_at is null
                    then 'static'
                    else basis
                end as basis,
                unknown_parents,
                case when is_direct then propagate else 'never' end as propagate,
                case
                    when status in ('warn', 'error')
                    then true
                    when limits_key is not null
                    then coalesce({{ sql.least.format("warn_at, error_at") }} < checked_at, false)
                end as is_late,
                checked_at,
                coalesce(status, 'no_limit') as own_status,
                cause,
                root_cause_fqn,
                problem
            from {{ dbt_freshness._state("exposures") }} as exposures
            left join {{ current }} as verdicts on exposures.fqn = verdicts.fqn
            left join
                {{ dbt_freshness._state("declarations") }} as tables on exposures.fqn = tables.fqn
            left join {{ dbt_freshness._limits() }} as limits on exposures.fqn = limits.fqn
        ),

        inherited as ({{ dbt_freshness._inherit("rests_on", "project, exposure_name") }}),

        -- A table of unknown age keeps the exposure from passing, though it promises nothing
        -- itself.
        judged as (
            select
                *,
                case
                    when
                        undated_here is not null
                        and own_status in ('pass', 'no_limit')
                        and bool_or(own_status = 'pass') over exposure
                    then 'unchecked'
                    else own_status
                end as status,
                case
                    when undated is null
                    then
                        coalesce(
                            oldest_fresh_at,
                            min(case when is_direct then fresh_at end) over exposure
                        )
                end as exposure_fresh_at
            from inherited
            window exposure as (partition by project, exposure_name)
        ),

        -- A breach that is shown outranks an age that is unknown, as it does for a table.
        ranked as (
            select
                *,
                row_number() over (
                    partition by project, exposure_name
                    order by
                        strpos(
                            'error missing empty never_built unchecked warn undated pass no_limit',
                            case
                                when status = 'unchecked' and fresh_at is null
                                then 'undated'
                                else status
                            end
                        ),
                        case when status = 'no_limit' then undated_here end,
                        fresh_at,
                        fqn
                ) as position
            from judged
        )

    select
        exposure_name,
        project,
        label,
        exposure_type,
        owner,
        url,
        exposure_fresh_at as fresh_at,
        {{ dbt_freshness._measure_values("checked_at", "exposure_").data_age }} as data_age_seconds,
        status,
        cause,
        coalesce(
            root_cause_fqn,
            {{ dbt_freshness._first_listed("undated_here") }},
            case when status not in ('pass', 'no_limit') then fqn end
        ) as root_cause_fqn,
        (
            select {{ sql.joined_in_order.format(dbt_freshness._list_item("fqn"), "','") }}
            from {{ dbt_freshness._state("exposures") }} as its
            where its.project = ranked.project and its.exposure_name = ranked.exposure_name
        ) as rests_on,
        problem
    from ranked
    where position = 1
{% endif %}
