-- Each unbroken stretch in which a table broke its limits.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    {% set has_ended = "(ended_at < now or gone_at is not null)" %}
    {% set seconds = sql.seconds_between.format("started_at", "ended_at") %}
    with
        open_scope as ({{ dbt_freshness._open_scope() }}),

        history as ({{ dbt_freshness._history("open_scope") }}),

        breaches as (
            select fqn, started_at, ended_at, status, cause, root_cause_fqn, failed_check
            from {{ dbt_freshness._state("breaches") }}
            inner join open_scope using (fqn)
            where coalesce(ended_at < open_from, true)
            union all
            select *
            from ({{ dbt_freshness._open_breaches("open_scope", "history") }}) as open_breaches
        ),

        noted as (
            {{ dbt_freshness._with_notes(
                "breaches", ["fqn", "status", "cause", "root_cause_fqn", "failed_check"]
            ) }}
        ),

        -- An incident takes its cause from where it was first at its worst.
        ranked as (
            select
                *,
                row_number() over (
                    partition by fqn, run_number
                    order by
                        case status when 'error' then 1 when 'empty' then 2 else 3 end, started_at
                ) as position,
                lag(status) over (partition by fqn, run_number order by started_at) as status_before
            from ({{ dbt_freshness._number_runs("noted", "fqn") }}) as numbered
        ),

        incidents as (
            select
                fqn,
                min(started_at) as started_at,
                max(ended_at) as ended_at,
                {% for column in ("status", "cause", "root_cause_fqn", "failed_check") -%}
                    max(case when position = 1 then {{ column }} end) as {{ column }},
                {% endfor -%}
                min(case when status = 'error' then started_at end) as error_started_at,
                max(
                    case when status is distinct from status_before then started_at end
                ) as status_changed_at,
                sum(case when status = 'error' then {{ seconds }} else 0 end) as error_seconds,
                sum(case when cause = 'source' then {{ seconds }} else 0 end) as source_seconds,
                sum(case when cause = 'pipeline' then {{ seconds }} else 0 end) as pipeline_seconds,
                sum(excused_seconds) as excused_seconds,
                max(excused_until) as excused_until,
                {{ sql.joined.format("note_ids", "','") }} as note_ids,
                {{ sql.joined.format("reasons", "','") }} as reasons
            from ranked
            group by fqn, run_number
        )

    select
        fqn,
        started_at,
        case when {{ has_ended }} then ended_at end as ended_at,
        {{ seconds }} as duration_seconds,
        status as severity,
        cause,
        root_cause_fqn,
        error_started_at,
        error_seconds,
        source_seconds,
        pipeline_seconds,
        project,
        owner,
        tags,
        layer,
        failed_node,
        failed_invocation_id,
        status_changed_at,
        excused_seconds,
        case
            when {{ has_ended }}
            then {{ seconds }} - excused_seconds < 5e-7
            else coalesce(excused_until = ended_at, false)
        end as is_excused,
        {{ dbt_freshness._note_columns("note_ids", "reasons") }},
        failed_check,
        coalesce(ended_at = gone_at, false) as ended_by_deletion
    from ({{ dbt_freshness._with_failures("incidents") }}) as incidents
    left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
    left join
        (
            select fqn, retired_at as gone_at from ({{ dbt_freshness._known_tables() }}) as known
        ) as retirements using (fqn)
    cross join ({{ dbt_freshness._clock() }}) as clock
{% endif %}
