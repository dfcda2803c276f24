{# A query for the present verdict of every table, or of one `fqn`. The present is judged as the
   stretch of its last microsecond, so an age equal to its limit passes. `unwritten` are rows to
   read as if they were in the ledger. `checks` are `_judge`'s. #}
{% macro _current(now=none, fqn=none, unwritten=[], checks=none) -%}
    {%- set sql, edges = dbt_freshness._sql(), dbt_freshness._edges() %}
    {%- set rows = dbt_freshness._recent_streams() %}
    {%- if unwritten %}
        {%- set columns = "id, stream, effective_at, "
            ~ dbt_freshness._ledger_columns() | join(", ") %}
        {%- set rows %}
            (
                select {{ columns }} from {{ rows }} as written
                union all
                select {{ columns }} from ({{ dbt_freshness._unwritten_rows(unwritten) }}) as held
            )
        {%- endset %}
    {%- endif %}
    {%- set of_table = [
        "fqn", "table_catalog", "table_schema", "table_name", "resource_type", "is_source",
        "is_derived", "is_view", "depth", "now", "open_from", "timezone",
    ] %}
    {%- set declared = [
        "project", "unique_id", "materialized", "owner", "tags", "layer", "lookback_seconds",
        "lookback_basis", "time_column", "propagate",
    ] %}
    {%- set deadlines = ["observed_fqn", "warn_at", "error_at", "due_at"] %}
    {%- set inherited = [
        "unknown_parents", "last_loaded_at", "newest_event_at", "newest_ingested_at"
    ] %}
    {%- set has_moved = dbt_freshness._literal(dbt_freshness._unbuilt_since_move()) %}
    {%- set catalog = dbt_freshness._state_schema()[0] | replace("'", "''") %}
    with
        known as (
            select
                *,
                case
                    when {{ "fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" }}
                    then {{ sql.just_before.format("now") }}
                end as open_from
            from ({{ dbt_freshness._known_tables() }}) as known_tables
            cross join ({{ dbt_freshness._clock(now) }}) as clock
            where retired_at is null and {{ sql.expect_few.format("fqn") }}
        ),

        needed_tables as (
            {%- if fqn %}
                select *
                from
                    (
                        {{ adapter.dispatch("_spread", "dbt_freshness")(
                            "known", edges, "open_from", true
                        ) }}
                    ) as spread
                where since is not null
            {%- else %}select * from known
            {%- endif %}
        ),

        states as (
            select
                {{ of_table | join(", ") }},
                coalesce(job_id, undated_id, observation_id) is not null as has_rows,
                {{ dbt_freshness._state_columns() }},
                case
                    when undated_effective_at > job_effective_at or job_id is null
                    then coalesce(undated_system, observation_system)
                    else job_system
                end as system,
                observation_effective_at as last_observed_at,
                case
                    when observation_rules then nullif(split_part(observation_reads, ';', 1), '')
                end as found_column,
                case
                    when is_source
                    then coalesce(observation_invocation_id, job_invocation_id)
                    else job_invocation_id
                end as last_invocation_id,
                case
                    when
                        undated_fresh_at is not null
                        and coalesce(undated_effective_at >= job_effective_at, true)
                    then true
                    when job_effective_at > observation_effective_at and job_is_empty is not null
                    then job_has_future_rows
                    else coalesce(observation_has_future_rows, job_has_future_rows)
                end as has_future_rows
            from
                (
                    {{ dbt_freshness._newest_states("needed_tables", of_table, rows) }}
                ) as newest_states
        ),

        segments as {{ sql.not_materialized }} (
            select
                fqn,
                is_view,
                depth,
                is_source,
                false as is_first,
                open_from,
                now as open_until,
                {{ sql.just_before.format("now") }} as started_at,
                now as ended_at,
                {{ dbt_freshness._state_columns() }}
            from states
            where has_rows
        ),

        verdicts as (
            {{ dbt_freshness._judge(
                "segments", dbt_freshness._limits(), edges, deadlines + inherited, is_moment=true,
                checks=checks,
            ) }}
        ),

        described as (
            select
                states.*,
                {{ declared | join(", ") }},
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from states
            left join
                {{ dbt_freshness._state("declarations") }} as tables on states.fqn = tables.fqn
            left join {{ dbt_freshness._limits() }} as limits on states.fqn = limits.fqn
        ),

        scope as (
            select
                *,
                resource_type in ('model', 'seed', 'snapshot')
                and materialized <> 'table_function'
                and problem is distinct from {{ has_moved }}
                and {{ sql.is_dropped.format("described", catalog) }} as is_missing
            from described
            where open_from is not null {{ sql.compute_once }}
        ),

        judged as (
            select
                scope.*,
                status,
                cause,
                root_cause_fqn,
                lacks_measure,
                failed_check,
                check_problem,
                {%- for column in deadlines %} verdicts.{{ column }}, {%- endfor %}
                {%- for column in ["fresh_at", "basis"] + inherited %}
                    verdicts.{{ column }} as shown_{{ column }},
                {%- endfor %}
                case
                    when cause = 'source'
                    then root_cause_fqn
                    when status is null or verdicts.fresh_at is not null
                    then null
                    when verdicts.unknown_parents is not null
                    then {{ dbt_freshness._first_listed("verdicts.unknown_parents") }}
                    -- Nobody needs the age of a table that promises nothing and ages nothing.
                    when scope.limits_key is not null or propagate <> 'never'
                    then scope.fqn
                end as explained_by
            from scope
            left join verdicts on scope.fqn = verdicts.fqn
        ),

        explained as (
            select judged.*, {{ dbt_freshness._problem("judged", "root") }} as explanation
            from judged
            left join described as root on explained_by = root.fqn
        )

    select
        fqn,
        table_catalog,
        table_schema,
        table_name,
        project,
        unique_id,
        resource_type,
        materialized,
        coalesce(system, 'dbt') as system,
        owner,
        tags,
        layer,
        case
            when status is null or (status = 'unchecked' and problem = {{ has_moved }})
            then 'never_built'
            when is_missing
            then 'missing'
            else status
        end as status,
        shown_fresh_at as fresh_at,
        shown_basis as basis,
        {%- for measure, seconds in dbt_freshness._measure_values(
            "now", "shown_"
        ).items() %}
            {{ seconds }} as {{ measure }}_seconds,
        {%- endfor %}
        case when is_missing and status is not null then 'pipeline' else cause end as cause,
        case
            when is_missing and status is not null
            then fqn
            when cause is not null
            then root_cause_fqn
            when status = 'unchecked'
            then coalesce(explained_by, observed_fqn)
            when status = 'no_limit'
            then nullif(explained_by, fqn)
        end as root_cause_fqn,
        shown_unknown_parents as unknown_parents,
        coalesce(has_future_rows, false) as has_future_rows,
        coalesce(check_problem, explanation) as problem,
        shown_newest_event_at as newest_event_at,
        shown_last_loaded_at as last_loaded_at,
        last_observed_at,
        nullif(warn_at, {{ sql.far_past }}) as warn_at,
        nullif(error_at, {{ sql.far_past }}) as error_at,
        due_at as next_due_at,
        {%- for measure in dbt_freshness._measures() %}
            {% for level in ("warn", "error") %}
                {{ level }}_{{ measure }}
                as {{ measure ~ "_" if measure != "data_age" }}{{ level }}_after_seconds,
            {%- endfor %}
        {% endfor %}
        now as checked_at,
        lookback_seconds,
        lookback_basis,
        timezone as reporting_timezone,
        failed_node,
        failed_at,
        failed_invocation_id,
        last_invocation_id,
        coalesce(is_empty, false) as is_empty,
        due_days as schedule_days,
        due_times as schedule_times,
        nullif(due_except, '') as schedule_except,
        due_timezone as schedule_timezone,
        due_max_age as schedule_max_age_seconds,
        due_grace as schedule_grace_seconds,
        case when not coalesce(is_missing, false) then failed_check end as failed_check,
        coalesce(found_column, time_column) as time_column
    from explained
    left join {{ dbt_freshness._open_failures() }} as failures on fqn = unbuilt_fqn
    -- Nobody looks at a source that is neither used nor promised anything.
    where
        status is not null
        or resource_type <> 'source'
        or limits_key is not null
        or fqn in (select parent_fqn from {{ edges }} as edges)
{%- endmacro %}
