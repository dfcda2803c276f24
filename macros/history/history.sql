{# A query for the open part of each table's history: its verdicts, and a row of no length for each
   load. `scope` is a relation like `_open_scope`. Rows after `now` are not known yet. `until` is
   where the scope ends, if that is before now. #}
{% macro _history(scope, now=none, until=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set rows = dbt_freshness._with_streams(adapter.dispatch("_recent_rows", "dbt_freshness")(
        "select fqn from streams where since < (select settled_until from %s)"
        % dbt_freshness._state("environment")
    )) %}
    {%- set columns = "id, kind, effective_at, fresh_at, basis, highwater_end, newest_event_at,
        newest_ingested_at, is_empty, problem, is_append_only" %}
    with
        clock as ({{ dbt_freshness._clock(now) }}),

        scope as (select * from {{ scope }} where {{ sql.expect_few }}),

        streams as (
            select
                fqn,
                since,
                role,
                case when role = 'observation' then environment else role end as stream
            from
                (
                    {{ dbt_freshness._spread(
                        "select fqn, open_from from scope where open_from <= open_until",
                        upstream=true,
                    ) }}
                ) as needed
            inner join scope using (fqn)
            cross join (values ('job'), ('undated'), ('observation')) as roles(role)
        ),

        readable as {{ sql.for_lookups }} {{ rows }},

        steps as (
            select streams.fqn, role, {{ columns }}
            from streams
            cross join
                lateral(
                    select {{ columns }}
                    from
                        (
                            {{ dbt_freshness._newest_row(
                                "readable",
                                "streams.fqn",
                                "streams.stream",
                                "effective_at < streams.since",
                            ) }}
                        ) as carried_in
                    union all
                    select {{ columns }}
                    from readable
                    where
                        readable.fqn = streams.fqn
                        and readable.stream = streams.stream
                        and effective_at >= streams.since
                        and effective_at <= {{ until or "(select now from clock)" }}
                    {%- if until %}
                        union all
                        select {{ columns }}
                        from
                            (
                                select *
                                from readable
                                where
                                    readable.fqn = streams.fqn
                                    and readable.stream
                                    = case when role = 'observation' then streams.stream end
                                    and effective_at > {{ until }}
                                    and effective_at <= (select now from clock)
                                order by effective_at, id
                                limit 1
                            ) as next_observation
                    {%- endif %}
                ) as stream_rows
        ),

        -- The next observation confirms the time between, if nothing new came, or nothing can be
        -- erased.
        observations as (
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
            where role = 'observation'
            window in_time as (partition by fqn order by effective_at, id)
        ),

        numbered as (
            select
                fqn,
                id,
                role,
                effective_at,
                {%- for role in ("job", "undated", "observation") %}
                    count(case when role = '{{ role }}' then 1 end) over in_time
                    as {{ role }}_number,
                {%- endfor %}
                lead(effective_at) over in_time as next_step_at
            from steps
            window in_time as (partition by fqn order by effective_at, id rows unbounded preceding)
        ),

        {% for role in ("job", "undated", "observation") -%}
            {{ role }}_rows as (
                select step.*, {{ role }}_number
                from {{ "observations" if role == "observation" else "steps" }} as step
                inner join numbered using (id)
                where step.role = '{{ role }}'
            ),
        {% endfor %}

        states as (
            select
                numbered.fqn,
                numbered.id,
                numbered.effective_at as started_at,
                coalesce(next_step_at, (select now from clock)) as ended_at,
                -- Where a loader reports its loads, they are not counted again from the table's
                -- rows.
                numbered.role <> 'observation'
                or (shows_a_load and coalesce(job.id, undated.id) is null) as is_load,
                case when numbered.role = 'job' then job.fresh_at end as job_fresh_at,
                {{ dbt_freshness._table_state("observation.checked_until") }}
            from numbered
            {%- for role in ("job", "undated", "observation") %}
                left join
                    {{ role }}_rows as {{ role }}
                    on numbered.fqn = {{ role }}.fqn
                    and numbered.{{ role }}_number = {{ role }}.{{ role }}_number
            {%- endfor %}
        ),

        segments as not materialized(
            select * from states where started_at < ended_at and {{ sql.expect_few }}
        ),

        limits as not materialized(select * from {{ dbt_freshness._state("limits") }}),

        {{ dbt_freshness._judge() }},

        loads as (
            select
                fqn,
                started_at,
                is_load,
                job_fresh_at,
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
        newest_ingested_at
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
        null
    from loads
    inner join scope using (fqn)
    where is_load and started_at between open_from and open_until
{%- endmacro %}
