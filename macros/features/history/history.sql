{# A query for the open part of each table's history: its verdicts, and a row of no length for each
   load. `scope` is a relation like `_open_scope`. Rows after its `now` are not known yet.
   `until` is where the scope ends, if that is before now. Without `with_root_cause`, that is
   right only in excused time, which is all that a day's totals need. #}
{% macro _history(scope, until=none, with_root_cause=true) -%}
    {%- set sql, edges = dbt_freshness._sql(), dbt_freshness._edges(with_past=true) %}
    {%- set shared = [
        "id", "effective_at", "fresh_at", "basis", "newest_event_at", "newest_ingested_at",
        "is_empty", "problem",
    ] %}
    {%- set carried = {
        "job": shared + ["kind", "system", "unknown_parents", "job_started_at"],
        "built": ["fresh_at", "basis", "unknown_parents"],
        "undated": ["effective_at"],
        "observation": shared + ["highwater_end", "reads", "checked_until"],
    } %}
    {%- set of_table = "fqn, is_view, depth, is_source, is_derived, open_from, open_until" %}
    {%- set may_be_root %}
        is_source or started_at < (
            select max(ends_at) from {{ dbt_freshness._state("notes") }}
            where excuses
                and {{ sql.narrowing.format("starts_at < (select max(open_until) from scope)") }}
        )
    {%- endset %}
    with
        scope as (select * from {{ scope }} where {{ sql.expect_few.format("fqn") }}),

        streams as (
            select
                {{ of_table }},
                now,
                since,
                role,
                case when role = 'observation' then environment else role end as stream
            from
                (
                    {{ adapter.dispatch("_spread", "dbt_freshness")(
                        "scope", edges, "case when open_from <= open_until then open_from end", true
                    ) }}
                ) as needed
            cross join (values ('job'), ('undated'), ('observation')) as roles(role)
            where since is not null
        ),

        steps as (
            {{ dbt_freshness._rows_under_all_names(
                "streams",
                of_table,
                shared + [
                    "kind", "system", "unknown_parents", "job_started_at", "highwater_end",
                    "is_append_only", "reads",
                ],
                until,
            ) }}
        ),

        -- The next observation confirms the time between, if nothing new came, or nothing can be
        -- erased.
        confirmed as (
            select
                *,
                case
                    when
                        lead(problem) over in_time is null
                        and (
                            lead(is_append_only) over in_time
                            or (
                                lead(fresh_at) over in_time is not distinct from fresh_at
                                and not coalesce(
                                    lead(newest_event_at) over in_time > newest_event_at, false
                                )
                            )
                        )
                    then coalesce(lead(effective_at) over in_time, effective_at)
                    else effective_at
                end as checked_until,
                kind = 'arrival' or highwater_end > lag(highwater_end) over in_time as shows_a_load
            from steps
            window in_time as (partition by fqn, role order by effective_at, id)
        ),

        numbered as (
            select *, row_number() over (partition by fqn order by effective_at, id) as step
            from confirmed
        ),

        -- How many steps back each stream's newest row is.
        placed as (
            select
                *,
                effective_at = min(effective_at) over so_far as is_first,
                {%- for role in carried %}
                    {%- set is_of_role = "role = 'job' and " ~ dbt_freshness._is_ours()
                        if role == "built" else "role = '%s'" % role %}
                    cast(
                        step
                        - max(case when {{ is_of_role }} then step else 0 end) over so_far
                        as integer
                    ) as {{ role }}_distance{{ "," if not loop.last }}
                {%- endfor %}
            from numbered
            window so_far as (partition by fqn order by effective_at, id rows unbounded preceding)
        ),

        side_by_side as (
            select
                {{ of_table }},
                id,
                role,
                shows_a_load,
                is_first,
                {%- for role, columns in carried.items() %}
                    {%- for column in columns %}
                        lag({{ column }}, {{ role }}_distance) over in_time
                        as {{ role }}_{{ column }},
                    {%- endfor %}
                {%- endfor %}
                effective_at as started_at,
                coalesce(lead(effective_at) over in_time, now) as ended_at
            from placed
            window in_time as (partition by fqn order by effective_at, id)
        ),

        states as (
            select
                {{ of_table }},
                id,
                is_first,
                started_at,
                ended_at,
                -- Where a loader reports its loads, they are not counted again from the table's
                -- rows.
                role = 'undated'
                or (
                    role = 'job'
                    and coalesce(job_kind, '') not in ('trial', 'clone', 'weighed', 'doubted')
                )
                or (
                    role = 'observation'
                    and shows_a_load
                    and coalesce(job_effective_at, undated_effective_at) is null
                ) as is_load,
                role = 'job' as is_job,
                job_fresh_at,
                {{ dbt_freshness._state_columns() }}
            from
                (
                    {{ dbt_freshness._table_states("side_by_side", "observation_checked_until") }}
                ) as table_states
        ),

        segments as {{ sql.not_materialized }} (
            select * from states where started_at < ended_at and {{ sql.expect_few.format("fqn") }}
        ),

        verdicts as (
            {{ dbt_freshness._judge(
                "segments",
                dbt_freshness._limits(with_past=true),
                edges,
                ["last_loaded_at", "newest_event_at", "newest_ingested_at"],
                may_be_root=none if with_root_cause else may_be_root,
            ) }}
        ),

        loads as (
            select
                fqn,
                open_from,
                open_until,
                started_at,
                is_load,
                case
                    when not is_job or basis = 'unknown'
                    then null
                    when is_derived
                    then fresh_at
                    else job_fresh_at
                end as job_fresh_at,
                lag(last_loaded_at) over (
                    partition by fqn order by started_at, id
                ) as previous_load_at
            from states
        )

    select
        fqn,
        started_at,
        ended_at,
        status,
        limits_key is not null as has_limit,
        cause,
        root_cause_fqn,
        fresh_at,
        last_loaded_at,
        newest_event_at,
        newest_ingested_at,
        failed_check
    from verdicts
    union all
    select
        fqn,
        started_at,
        started_at,
        'load',
        false,
        null,
        null,
        job_fresh_at,
        previous_load_at,
        null,
        null,
        null
    from loads
    where is_load and started_at between open_from and open_until
{%- endmacro %}
