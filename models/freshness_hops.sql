-- Where a table's age comes from: for each of its parents, the wait before the job, and the job.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if execute %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set observed = dbt_freshness._observation_rules() %}
    {% set recent = dbt_freshness._with_streams(
        adapter.dispatch("_recent_rows", "dbt_freshness")()
    ) %}
    {% set was_there = "effective_at <= builds.job_started_at and (
        coalesce(recorded_at <= builds.recorded_at, true) or invocation_id = builds.invocation_id
    )" %}
    {% set newest_then = adapter.dispatch("_newest_row_then", "dbt_freshness") %}
    {% set job_read = newest_then("edges.parent_fqn", "'job'", was_there) %}
    {% set observation_read = newest_then("edges.parent_fqn", "tables.environment", was_there) %}
    {% set known_fresh_at = "case
        when job.basis is distinct from 'unknown' then job.fresh_at
    end" %}
    {% set columns = "job.id, job.fqn, %s as fresh_at, job.job_started_at, job.job_ended_at,
        job.recorded_at, job.invocation_id" % known_fresh_at %}
    with
        {{ "recursive" if sql.has_recursion }}
        latest as (
            select {{ columns }}
            from {{ state("declarations") }} as tables
            cross join
                lateral(
                    {{ dbt_freshness._newest_row(
                        recent, "tables.fqn", "'job'",
                        "effective_at <= (select now from (%s) as clock)" % dbt_freshness._clock(),
                    ) }}
                ) as job
            where is_listed and retired_at is null and not is_view
            union all
            -- A view has no job: it reads its parents now.
            select null, fqn, fresh_at, checked_at, checked_at, null, null
            from {{ current }} as verdicts
            inner join {{ state("declarations") }} as tables using (fqn)
            where is_view
        ),

        builds as (
            select *
            from latest
            {%- if sql.has_recursion %}
                -- A parent may have been rebuilt since. The build that was read is what counts.
                union
                select {{ columns }}
                from builds
                inner join {{ dbt_freshness._edges() }} as edges on builds.fqn = edges.fqn
                cross join lateral({{ job_read }}) as job
            {%- endif %}
        ),

        hops as (
            select
                builds.*,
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
            from builds
            inner join {{ dbt_freshness._edges() }} as edges on builds.fqn = edges.fqn
            inner join {{ state("declarations") }} as tables on builds.fqn = tables.fqn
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
        )

    select
        fqn,
        parent_fqn,
        {% if sql.has_recursion %} id is null or id in (select id from latest where id is not null)
        {% else %} true
        {% endif %} as is_latest,
        gave_its_age
        and row_number() over (
            partition by fqn, id, gave_its_age order by parent_ready_at, parent_fqn
        )
        = 1 as is_oldest_parent,
        parent_fresh_at,
        parent_ready_at,
        job_started_at,
        job_ended_at,
        case
            when parent_ready_at > job_started_at
            then 0
            else {{ sql.seconds_between.format("parent_ready_at", "job_started_at") }}
        end as wait_seconds,
        {{ sql.seconds_between.format("job_started_at", "job_ended_at") }} as job_seconds,
        id as job_id,
        parent_job_id
    from compared
{% endif %}
