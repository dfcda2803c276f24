-- Where a table's age comes from: for each of its parents, the wait before the job, and the job.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql, tables = dbt_freshness._sql(), dbt_freshness._state("declarations") %}
    {% set observed = dbt_freshness._observation_rules("job.", "observation.") %}
    {% set was_there %}
        effective_at <= reached.job_started_at and (
            coalesce(recorded_at <= reached.recorded_at, true)
            or invocation_id = reached.invocation_id
        )
    {% endset %}
    {% set newest_then = adapter.dispatch("_newest_row_then", "dbt_freshness") %}
    {% set rows = dbt_freshness._with_streams() %}
    {% set job_read = newest_then(rows, "edges.parent_fqn", "'job'", was_there) %}
    {% set observation_read = newest_then(
        rows, "edges.parent_fqn", "tables.environment", was_there
    ) %}
    {% set known_fresh_at %}
        case when job.basis is distinct from 'unknown' then job.fresh_at end
    {% endset %}
    {% set of_job %}
        job.id, job.fqn, {{ known_fresh_at }} as fresh_at, job.job_started_at, job.job_ended_at,
        job.recorded_at, job.invocation_id
    {% endset %}
    {# A parent may have been rebuilt since. The build that was read is what counts. #}
    {% set builds_read %}
        select {{ of_job }}, false
        from reached
        inner join {{ dbt_freshness._edges() }} as edges on reached.fqn = edges.fqn
        cross join lateral ({{ job_read }}) as job
    {% endset %}
    with
        clock as ({{ dbt_freshness._clock() }}),

        latest as (
            select {{ of_job }}
            from {{ tables }} as tables
            cross join
                lateral(
                    {{ dbt_freshness._newest_row(
                        dbt_freshness._recent_streams(), "tables.fqn", "'job'",
                        "effective_at <= (select now from clock)",
                    ) }}
                ) as job
            where is_listed and retired_at is null and not is_view
            union all
            -- A view has no job: it reads its parents now.
            select null, fqn, fresh_at, checked_at, checked_at, null, null
            from {{ current }} as verdicts
            inner join {{ tables }} as tables using (fqn)
            where is_view
        ),

        builds as (
            select
                id,
                fqn,
                fresh_at,
                job_started_at,
                job_ended_at,
                recorded_at,
                invocation_id,
                bool_or(is_latest) as is_latest
            from
                (
                    {{ adapter.dispatch("_follow", "dbt_freshness")(
                        "select *, true as is_latest from latest", builds_read
                    ) }}
                ) as followed
            group by 1, 2, 3, 4, 5, 6, 7
        ),

        hops as (
            select
                reached.*,
                parent_fqn,
                case when not {{ observed }} then job.id end as parent_job_id,
                case
                    when not {{ observed }}
                    then {{ known_fresh_at }}
                    when observation.basis is distinct from 'unknown'
                    then observation.fresh_at
                end as parent_fresh_at,
                case
                    when {{ observed }} then observation.fresh_at else job.effective_at
                end as parent_ready_at,
                job.basis is not distinct from 'static' as is_static
            from builds as reached
            inner join {{ dbt_freshness._edges() }} as edges on reached.fqn = edges.fqn
            inner join {{ tables }} as tables on reached.fqn = tables.fqn
            left join lateral({{ job_read }}) as job on true
            left join lateral({{ observation_read }}) as observation on true
        ),

        -- A time slightly ahead of the clock is inherited as the job's start.
        compared as (
            select distinct
                *,
                not is_static
                and parent_fresh_at is not null
                and fresh_at is not null
                and least(parent_fresh_at, job_started_at) = fresh_at as gave_its_age
            from hops
        ),

        -- Once one build has read a parent's data, the next ones wait for the parent.
        timed as (
            select
                compared.*,
                case
                    when parent_ready_at > job_started_at
                    then 0
                    else {{ sql.seconds_between.format("parent_ready_at", "job_started_at") }}
                end as ready_seconds,
                {{ sql.seconds_between.format("first_built_at", "job_started_at") }}
                as reread_seconds
            from compared
            left join
                lateral(
                    select min(earlier.effective_at) as first_built_at
                    from {{ rows }} as earlier
                    where
                        earlier.fqn = compared.fqn
                        and earlier.stream = 'job'
                        and earlier.effective_at >= compared.parent_ready_at
                        and earlier.job_started_at >= compared.parent_ready_at
                        and earlier.job_started_at < compared.job_started_at
                ) as first_build
                on true
        ),

        divided as (
            select
                *,
                case
                    when id is null
                    then ready_seconds
                    when reread_seconds > 0
                    then reread_seconds
                    when ready_seconds is not null
                    then 0
                end as silent_seconds
            from timed
        )

    select
        fqn,
        parent_fqn,
        is_latest,
        gave_its_age
        and row_number() over (
            partition by fqn, id, gave_its_age order by parent_ready_at, parent_fqn
        )
        = 1 as is_oldest_parent,
        parent_fresh_at,
        parent_ready_at,
        job_started_at,
        job_ended_at,
        ready_seconds - silent_seconds as wait_seconds,
        {{ sql.seconds_between.format("job_started_at", "job_ended_at") }} as job_seconds,
        id as job_id,
        parent_job_id,
        silent_seconds,
        case
            when is_latest then {{ sql.seconds_between.format("job_ended_at", "now") }}
        end as idle_seconds
    from divided
    cross join clock
{% endif %}
