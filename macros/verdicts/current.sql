{# A query for the present verdict of every table, or of one `fqn`. The present is judged as the
   stretch of its last microsecond, so an age equal to its limit passes. `unwritten` are rows to
   read as if they were in the ledger. #}
{% macro _current(now=none, fqn=none, unwritten=[]) -%}
    {%- set sql, limits = dbt_freshness._sql(), dbt_freshness._limit_columns() | list %}
    {%- set rows = dbt_freshness._with_streams(
        adapter.dispatch("_recent_rows", "dbt_freshness")()
    ) %}
    {%- set is_chosen = "scope.fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" %}
    {%- set declared = [
        "project", "unique_id", "materialized", "owner", "tags", "layer", "lookback_seconds",
        "lookback_basis", "time_column", "propagate",
    ] %}
    {%- set judged = [
        "status", "cause", "root_cause_fqn", "observed_fqn", "lacks_measure", "warn_at", "error_at",
        "due_at",
    ] %}
    {%- set inherited = [
        "fresh_at", "basis", "unknown_parents", "last_loaded_at", "newest_event_at",
        "newest_ingested_at",
    ] %}
    {%- if unwritten %}
        {%- set rows = "(select {0} from {1} as written union all select {0} from ({2}) as held)"
            .format(
                "id, stream, effective_at, " ~ dbt_freshness._ledger_columns() | join(", "),
                rows,
                dbt_freshness._unwritten_rows(unwritten),
            ) %}
    {%- endif %}
    {%- set catalog = dbt_freshness._state_schema()[0] | replace("'", "''") %}
    with
        clock as ({{ dbt_freshness._clock(now) }}),

        known as (
            select
                fqn,
                table_catalog,
                table_schema,
                table_name,
                environment,
                resource_type,
                is_source,
                is_derived,
                is_view,
                depth,
                {{ sql.just_before.format("now") }} as started_at,
                case when {{ is_chosen }} then {{ sql.just_before.format("now") }} end as open_from,
                now as open_until,
                timezone as reporting_timezone
            from ({{ dbt_freshness._known_tables() }}) as scope
            cross join clock
            where retired_at is null and {{ sql.expect_few }}
        ),

        states as (
            select
                scope.*,
                open_until as ended_at,
                coalesce(job.id, undated.id, observation.id) is not null as has_rows,
                {{ dbt_freshness._table_state() }},
                case
                    when undated.effective_at > job.effective_at or job.id is null
                    then coalesce(undated.system, observation.system)
                    else job.system
                end as system,
                observation.effective_at as last_observed_at,
                case
                    when
                        undated.fresh_at is not null
                        and coalesce(undated.effective_at >= job.effective_at, true)
                    then true
                    when job.effective_at > observation.effective_at and job.is_empty is not null
                    then job.has_future_rows
                    else coalesce(observation.has_future_rows, job.has_future_rows)
                end as has_future_rows
            from
                {%- if fqn %}
                    (
                        select *
                        from
                            (
                                {{ dbt_freshness._spread("known", "open_from", upstream=true) }}
                            ) as spread
                        where since is not null
                    )
                {%- else %} known
                {%- endif %} as scope
                {{ adapter.dispatch("_join_newest_rows", "dbt_freshness")(rows) }}
        ),

        segments as {{ sql.not_materialized }} (
            select
                fqn,
                is_view,
                depth,
                is_source,
                false as is_first,
                open_from,
                open_until,
                started_at,
                ended_at,
                {{ dbt_freshness._state_columns() }}
            from states
            where has_rows
        ),

        limits as {{ sql.not_materialized }} (
            select * from {{ dbt_freshness._limits() }} as limits
        ),

        {{ dbt_freshness._judge(dbt_freshness._edges()) }},

        described as {{ sql.not_materialized }} (
            select states.*, {{ (declared + limits) | join(", ") }}
            from states
            left join
                {{ dbt_freshness._state("declarations") }} as tables on states.fqn = tables.fqn
            left join limits on states.fqn = limits.fqn
        ),

        scope as (
            select
                *,
                resource_type in ('model', 'seed', 'snapshot')
                and materialized <> 'table_function'
                and {{ sql.is_dropped.format("described", catalog) }} as is_missing
            from described
            where open_from is not null {{ sql.compute_once }}
        ),

        judged as (
            select
                scope.*,
                {%- for column in judged %} verdicts.{{ column }}, {%- endfor %}
                {%- for column in inherited %}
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
            when status is null then 'never_built' when is_missing then 'missing' else status
        end as status,
        shown_fresh_at as fresh_at,
        shown_basis as basis,
        {%- for measure, seconds in dbt_freshness._measure_values(
            "open_until", "shown_"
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
        explanation as problem,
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
        open_until as checked_at,
        lookback_seconds,
        lookback_basis,
        reporting_timezone
    from explained
    -- Nobody looks at a source that is neither used nor promised anything.
    where
        status is not null
        or resource_type <> 'source'
        or limits_key is not null
        or fqn in (select parent_fqn from {{ dbt_freshness._edges() }} as edges)
{%- endmacro %}
