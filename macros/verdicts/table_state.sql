{# A query for the columns `keep` of each of `tables (fqn, environment, is_derived, now)`, with its
   `_table_states` then, by the ledger's `rows`. #}
{% macro _newest_states(tables, keep, rows) -%}
    {%- set of_ledger = dbt_freshness._ledger_columns() %}
    {%- set types = {"id": "bigint", "effective_at": dbt_freshness._sql().instant_type} %}
    {%- for name in [
        "kind", "system", "fresh_at", "basis", "highwater_end", "problem", "newest_event_at",
        "newest_ingested_at", "is_empty", "has_future_rows", "unknown_parents", "job_started_at",
        "reads", "invocation_id",
    ] %}
        {%- do types.update({name: of_ledger[name]}) %}
    {%- endfor %}
    {%- set by_then = "candidate.effective_at <= tables.now" %}
    {%- set picks = {
        "job": {
            "stream": "'job'",
            "condition": by_then,
            "likely_after": "tables.now - interval '3' hour",
        },
        "built": {
            "stream": "'job'",
            "condition": by_then ~ " and " ~ dbt_freshness._is_ours("candidate."),
            "is_needed": "tables.is_derived and not " ~ dbt_freshness._is_ours("job."),
        },
        "undated": {"stream": "'undated'", "condition": by_then},
        "observation": {"stream": "tables.environment", "condition": by_then},
    } %}
    {%- set newest = adapter.dispatch("_newest_rows", "dbt_freshness")(
        tables, keep, rows, types, picks
    ) %}
    {{ dbt_freshness._table_states("(" ~ newest ~ ")", "observation_effective_at") }}
{%- endmacro %}


{# A query that adds `_state_columns` to `newest`: what is known of a table, from the newest rows of
   its streams, which are in the columns `job_*`, `undated_*` and `observation_*`.
   What only an observation shows is known up to `checked_until`, and no further.
   A report on a table that `is_derived` makes it no fresher than dbt's own last row, `built_*`. #}
{% macro _table_states(newest, checked_until) -%}
    {%- set sql = dbt_freshness._sql() %}
    select
        *,
        case
            when observation_rules
            then observation_fresh_at
            when is_reported_model and built_fresh_at < job_fresh_at
            then built_fresh_at
            else job_fresh_at
        end as fresh_at,
        case
            when observation_rules
            then observation_basis
            when is_reported_model
            then coalesce(built_basis, 'unknown')
            when job_kind <> 'report'
            then job_basis
            when job_id is not null
            then 'loader'
        end as basis,
        case
            when observation_rules
            then null
            when is_reported_model
            then built_unknown_parents
            else job_unknown_parents
        end as unknown_parents,
        {{ sql.greatest.format(
            "case when job_kind = 'doubted' then job_job_started_at else job_effective_at end,"
            ~ " undated_effective_at, observation_newest_ingested_at"
        ) }} as last_loaded_at,
        case when observation_rules then seen_until end as age_checked_until,
        -- The build of a view reads nothing, so it leaves the observed times standing.
        {%- for column, from_build, observed in [
            ("times_checked_until", "null", "seen_until"),
            ("newest_event_at", "job_newest_event_at", "observation_newest_event_at"),
            ("newest_ingested_at", "job_newest_ingested_at", "observation_newest_ingested_at"),
        ] %}
            case
                when build_is_later and job_is_empty is not null
                then {{ from_build }}
                else {{ observed }}
            end as {{ column }},
        {%- endfor %}
        coalesce(
            case when build_is_later then job_is_empty else observation_is_empty end, false
        ) as is_empty,
        case
            when build_is_later
            then {{ dbt_freshness._shown_problem("job_problem") }}
            else {{ dbt_freshness._shown_problem("observation_problem") }}
        end as problem
    from
        (
            select
                *,
                {{ dbt_freshness._observation_rules("job_", "observation_") }} as observation_rules,
                is_derived
                and job_id is not null
                and not {{ dbt_freshness._is_ours("job_") }} as is_reported_model,
                job_kind in ('build', 'trial', 'clone', 'doubted')
                and (
                    observation_id is null
                    or job_effective_at > observation_effective_at
                    or (job_effective_at = observation_effective_at and job_id > observation_id)
                ) as build_is_later,
                case
                    when observation_problem is null or observation_is_empty is not null
                    then {{ checked_until }}
                    else {{ sql.far_past }}
                end as seen_until
            from {{ newest }} as newest
        ) as compared
{%- endmacro %}


{# Whether a table's `fresh_at` comes from its observation and not from its job. The arguments are
   what the names of those rows' columns start with.

   A report outranks neither an ingestion time nor a look that found the age to be unknown.
   Another project's build outranks the ingestion time, unless rows have been loaded since, or
   its rows were then seen to be older. A seed's load says nothing of its rows' age.
   Any job outranks a look that names in `reads` what it found, since no setting named a time. #}
{% macro _observation_rules(job, seen) -%}
    {%- set rules %}
        {{ seen }}fresh_at is not null and (
            {{ job }}id is null
            or {{ seen }}basis in ('ingestion_time', 'unknown') and {{ seen }}reads is null and (
                coalesce({{ job }}kind, 'report') = 'report'
                or {{ seen }}highwater_end > {{ job }}effective_at
                or {{ seen }}fresh_at < {{ job }}fresh_at
                and ({{ job }}basis = 'static' or {{ seen }}effective_at > {{ job }}effective_at)
            )
        )
    {%- endset %}
    coalesce({{ rules }}, false)
{%- endmacro %}


{# The columns of a table's state, each after `prefix`, unless a keyword gives its value. #}
{% macro _state_columns(prefix="") %}
    {% set columns = [] %}
    {% for name in (
        "fresh_at", "basis", "last_loaded_at", "age_checked_until", "times_checked_until",
        "newest_event_at", "newest_ingested_at", "is_empty", "problem", "unknown_parents",
    ) %}
        {% do columns.append(kwargs[name] ~ " as " ~ name if name in kwargs else prefix ~ name) %}
    {% endfor %}
    {{ return(columns | join(", ")) }}
{% endmacro %}
