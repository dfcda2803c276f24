{# A query for the present verdict of every table, or of one `fqn`. The present is judged as the
   stretch of its last microsecond, so an age equal to its limit passes. `unwritten` may map
   `job` or `observation` to a row, not in the ledger, to take as that table's newest. #}
{% macro _current(now=none, fqn=none, unwritten={}) -%}
    {%- set sql, limits = dbt_freshness._sql(), dbt_freshness._limit_columns() | list %}
    {%- set rows = dbt_freshness._with_streams(
        adapter.dispatch("_recent_rows", "dbt_freshness")()
    ) %}
    {%- set is_chosen = "scope.fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" %}
    {%- set streams = {
        "job": "'job'",
        "undated": "'undated'",
        "observation": "scope.environment",
    } %}
    {%- set declared = [
        "project", "unique_id", "materialized", "owner", "tags", "layer", "lookback_seconds",
        "lookback_basis",
    ] %}
    with
        clock as ({{ dbt_freshness._clock(now) }}),

        scope as (
            select
                scope.*,
                case
                    when {{ is_chosen }} then {{ sql.plus_seconds.format("now", -0.000001) }}
                end as open_from,
                now as open_until
            from ({{ dbt_freshness._known_tables(declared + limits) }}) as scope
            cross join clock
            where retired_at is null and {{ sql.expect_few }}
        ),

        segments as (
            select
                scope.fqn,
                {{ sql.far_past }} as started_at,
                open_until as ended_at,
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
            from scope
            {%- for name, stream in streams.items() %}
                left join
                    lateral(
                        {%- set by_now = "effective_at <= (select now from clock)" %}
                        {%- if name in unwritten %}
                            {{ dbt_freshness._unwritten_row(unwritten[name]) }}
                            where unwritten.fqn = scope.fqn
                            union all
                            {%- set by_now = by_now ~ " and not " ~ is_chosen %}
                        {%- endif %}
                        ({{ dbt_freshness._newest_row(rows, "scope.fqn", stream, by_now) }})
                    ) as {{ name }}
                    on true
            {%- endfor %}
            where
                coalesce(job.id, undated.id, observation.id) is not null
                {%- if fqn %}
                    and scope.fqn in (
                        select fqn
                        from
                            (
                                {{ dbt_freshness._spread(
                    "select fqn, open_from from scope where open_from is not null", upstream=true
                ) }}
                            ) as needed
                    )
                {%- endif %}
        ),

        limits as not materialized(
            select
                fqn,
                {{ sql.far_past }} as valid_from,
                {{ sql.far_future }} as valid_to,
                {{ limits | join(", ") }}
            from scope
        ),

        {{ dbt_freshness._judge() }},

        unknown_ancestors as (
            select view_edges.fqn, string_agg(distinct parent_fqn, ',') as unknown_parents
            from view_edges
            left join segments on parent_fqn = segments.fqn
            where segments.fresh_at is null
            group by view_edges.fqn
        ),

        -- A view is unchecked because its oldest ancestor is.
        unobserved_ancestors as (
            select verdicts.fqn, min(parent_fqn) as unobserved_fqn
            from verdicts
            inner join view_edges on verdicts.fqn = view_edges.fqn
            inner join
                segments on parent_fqn = segments.fqn and verdicts.fresh_at = segments.fresh_at
            where status = 'unchecked' and age_checked_until is not null
            group by verdicts.fqn
        ),

        dropped as (
            select fqn, true as is_missing
            from scope
            where
                resource_type in ('model', 'seed', 'snapshot')
                and materialized <> 'table_function'
                and {{ sql.is_dropped.format("scope") }}
        )

    select
        scope.fqn,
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
            else coalesce(root_cause_fqn, unobserved_fqn)
        end as root_cause_fqn,
        case
            when is_view then unknown_ancestors.unknown_parents else segments.unknown_parents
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
        (select timezone from clock) as reporting_timezone
    from scope
    {%- for name in (
        "segments", "verdicts", "unknown_ancestors", "unobserved_ancestors", "dropped"
    ) %}
        left join {{ name }} on scope.fqn = {{ name }}.fqn
    {%- endfor %}
    where
        open_from is not null
        -- Nobody looks at a source that is neither used nor promised anything.
        and (
            status is not null
            or resource_type <> 'source'
            or scope.limits_key is not null
            or scope.fqn in (select parent_fqn from {{ dbt_freshness._state("edges") }})
        )
{%- endmacro %}
