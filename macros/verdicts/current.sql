{# A query for the present verdict of every table, or of one `fqn`. The present is judged as the
   stretch of its last microsecond, so an age equal to its limit passes. `observation` is a row,
   not in the ledger, to take as that table's newest. #}
{% macro _current(now=none, fqn=none, observation=none) -%}
    {%- set sql, rows = dbt_freshness._sql(), dbt_freshness._with_streams(adapter.dispatch("_recent_rows", "dbt_freshness")()) %}
    {%- set tables, limits = dbt_freshness._state("tables"), dbt_freshness._limit_columns() %}
    {%- set just_now = sql.plus_seconds.format("now", -0.000001) %}
    with clock as ({{ dbt_freshness._clock(now) }}),

    scope as (
        select
            known.*,
            case when {{ "fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" }} then {{ just_now }} end as open_from,
            now as open_until
        from ({{ dbt_freshness._known_tables() }}) as known
        cross join clock
        where retired_at is null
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
            coalesce(
                case when job.effective_at > observation.effective_at and job.is_empty is not null
                then job.has_future_rows else coalesce(observation.has_future_rows, job.has_future_rows) end,
                false
            ) or (
                undated.fresh_at is not null and coalesce(undated.effective_at >= job.effective_at, true)
            ) as has_future_rows
        from scope
        {%- for name, stream in {"job": "'job'", "undated": "'undated'", "observation": "scope.environment"}.items() %}
        left join lateral (
            {{ dbt_freshness._unwritten_row(observation) if observation and name == "observation"
                else dbt_freshness._newest_row(
                    rows, "scope.fqn", stream, "effective_at <= (select now from clock)"
                ) }}
        ) as {{ name }} on true
        {%- endfor %}
        where coalesce(job.id, undated.id, observation.id) is not null
        {%- if fqn %}
            and scope.fqn in (select fqn from (
                {{ dbt_freshness._spread("select fqn, open_from from scope where open_from is not null", upstream=true) }}
            ) as needed)
        {%- endif %}
    ),

    limits as not materialized (
        select fqn, {{ sql.far_past }} as valid_from, {{ sql.far_future }} as valid_to, {{ limits | join(", ") }}
        from {{ tables }}
    ),

    {{ dbt_freshness._judge() }},

    unknown_ancestors as (
        select view_edges.fqn, string_agg(distinct parent_fqn, ',') as unknown_parents
        from view_edges
        left join segments on parent_fqn = segments.fqn
        where segments.fresh_at is null
        group by view_edges.fqn
    ),

    judged as (
        select
            scope.*,
            segments.fqn is not null
                and scope.resource_type in ('model', 'seed', 'snapshot')
                and declared.materialized <> 'table_function'
                and {{ sql.is_dropped.format("scope") }} as is_missing
        from scope
        left join segments using (fqn)
        left join {{ tables }} as declared using (fqn)
        where open_from is not null
    )

    select
        fqn,
        judged.table_catalog,
        judged.table_schema,
        judged.table_name,
        declared.project,
        declared.unique_id,
        judged.resource_type,
        declared.materialized,
        coalesce(segments.system, 'dbt') as system,
        declared.owner,
        declared.tags,
        declared.layer,
        case when is_missing then 'missing' else coalesce(status, 'never_built') end as status,
        verdicts.fresh_at,
        verdicts.basis,
        {%- for measure, seconds in dbt_freshness._measure_values("open_until", "verdicts.").items() %}
        {{ seconds }} as {{ measure }}_seconds,
        {%- endfor %}
        case when is_missing then 'pipeline' else cause end as cause,
        case when is_missing then fqn else root_cause_fqn end as root_cause_fqn,
        case when judged.is_view then unknown_ancestors.unknown_parents else segments.unknown_parents end
        as unknown_parents,
        coalesce(has_future_rows, false) as has_future_rows,
        segments.problem,
        verdicts.newest_event_at,
        verdicts.last_loaded_at,
        last_observed_at,
        nullif(warn_at, {{ sql.far_past }}) as warn_at,
        nullif(error_at, {{ sql.far_past }}) as error_at,
        due_at as next_due_at,
        {%- for measure in dbt_freshness._measures() %}{% for level in ("warn", "error") %}
        declared.{{ level }}_{{ measure }} as {{ measure ~ "_" if measure != "data_age" }}{{ level }}_after_seconds,
        {%- endfor %}{% endfor %}
        open_until as checked_at,
        declared.lookback_seconds,
        declared.lookback_basis,
        (select timezone from clock) as reporting_timezone
    from judged
    left join {{ tables }} as declared using (fqn)
    left join segments using (fqn)
    left join verdicts using (fqn)
    left join unknown_ancestors using (fqn)
{%- endmacro %}


{# Each measure in seconds at a moment. A time slightly ahead of the clock gives 0. #}
{% macro _measure_values(moment, prefix="") %}
    {% set values = {} %}
    {% for measure, (earlier, later) in {
        "data_age": ("fresh_at", moment),
        "freshness": ("newest_event_at", moment),
        "staleness": ("last_loaded_at", moment),
        "ingestion_delay": ("newest_event_at", prefix ~ "newest_ingested_at"),
    }.items() %}
        {% do values.update({measure: "case when %s > %s then 0 else %s end" % (
            prefix ~ earlier, later, dbt_freshness._sql().seconds_between.format(prefix ~ earlier, later)
        )}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}
