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
        "lookback_basis",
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
                job.unknown_parents,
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
                resource_type,
                open_from,
                open_until,
                started_at,
                ended_at,
                {{ dbt_freshness._state_columns() }}
            from states
            where has_rows
        ),

        limits as {{ sql.not_materialized }} (
            select
                fqn,
                {{ sql.far_past }} as valid_from,
                {{ sql.far_future }} as valid_to,
                {{ limits | join(", ") }}
            from {{ dbt_freshness._state("tables") }}
        ),

        {{ dbt_freshness._judge() }},

        unknown_ancestors as (
            select
                view_fqn, {{ sql.joined.format("distinct parent_fqn", "','") }} as unknown_parents
            from view_edges
            left join segments on parent_fqn = segments.fqn
            where segments.fresh_at is null
            group by view_fqn
        ),

        scope as (
            select
                states.*,
                {%- for column in declared + limits %} {{ column }}, {%- endfor %}
                states.resource_type in ('model', 'seed', 'snapshot')
                and materialized <> 'table_function'
                and {{ sql.is_dropped.format("states", catalog) }} as is_missing
            from states
            left join {{ dbt_freshness._state("tables") }} as tables on states.fqn = tables.fqn
            where open_from is not null {{ sql.compute_once }}
        )

    select
        scope.fqn,
        table_catalog,
        table_schema,
        table_name,
        project,
        unique_id,
        scope.resource_type,
        materialized,
        coalesce(system, 'dbt') as system,
        owner,
        tags,
        layer,
        case
            when status is null then 'never_built' when is_missing then 'missing' else status
        end as status,
        verdicts.fresh_at,
        verdicts.basis,
        {%- for measure, seconds in dbt_freshness._measure_values(
            "open_until", "verdicts."
        ).items() %}
            {{ seconds }} as {{ measure }}_seconds,
        {%- endfor %}
        case when is_missing and status is not null then 'pipeline' else cause end as cause,
        case
            when is_missing and status is not null
            then scope.fqn
            else coalesce(root_cause_fqn, case when status = 'unchecked' then observed_fqn end)
        end as root_cause_fqn,
        case
            when scope.is_view then unknown_ancestors.unknown_parents else scope.unknown_parents
        end as unknown_parents,
        coalesce(has_future_rows, false) as has_future_rows,
        problem,
        verdicts.newest_event_at,
        verdicts.last_loaded_at,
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
    from scope
    left join verdicts on scope.fqn = verdicts.fqn
    left join unknown_ancestors on scope.fqn = view_fqn
    -- Nobody looks at a source that is neither used nor promised anything.
    where
        status is not null
        or scope.resource_type <> 'source'
        or scope.limits_key is not null
        or scope.fqn in (select parent_fqn from {{ dbt_freshness._state("edges") }})
{%- endmacro %}
