{# A query with one row if a source's loads regularly land just after a model's builds start:
   within a sixth of the time between builds and between loads. Regularly is at least a third of
   the time, which is twice what chance would give. #}
{% macro _near_misses(table, source, history) %}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._ledger() %}
    {% if not dbt_freshness._can_read_ledger() %} {{ return("") }} {% endif %}
    with
        moments as (
            select landed as moment, landed, gap as load_gap
            from ({{ dbt_freshness._loads(source, history) }}) as loads
            where gap is not null
            union all
            select {{ sql.epoch.format("job_started_at") }}, null, null
            from {{ ledger }}
            where fqn = {{ dbt_freshness._literal(table.fqn) }} and kind = 'build'
        ),

        followed as (
            select
                *,
                landed is null as is_build,
                min(landed) over (
                    order by moment desc, landed nulls first
                    rows between unbounded preceding and current row
                ) as next_load,
                min(landed - load_gap) over () as first_moment
            from moments
        ),

        spaced as (
            select
                *,
                case when is_build then next_load - moment end as wait,
                case
                    when is_build
                    then moment - lag(moment) over (partition by is_build order by moment)
                end as build_gap,
                min(case when is_build then moment end) over () as first_build
            from followed
            where next_load is not null and moment >= first_moment
        ),

        usual as (
            {{ dbt_freshness._with_medians(
                "spaced", {"usual_build_gap": "build_gap", "usual_load_gap": "load_gap"}
            ) }}
        ),

        paced as (
            select
                wait,
                least(usual_build_gap, usual_load_gap) / 6 as just_after,
                least(
                    count(wait) over (), count(case when landed >= first_build then 1 end) over ()
                ) as chances
            from usual
        )

    select
        count(*) as near_misses,
        chances,
        {{ sql.percentile.format(0.5, "wait") }} as usual_wait,
        max(wait) as longest_wait
    from paced
    where wait <= least(just_after, 7200) and just_after >= 120
    group by chances
    having count(*) >= 5 and 3 * count(*) >= chances
{% endmacro %}
