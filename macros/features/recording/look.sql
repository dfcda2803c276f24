{# Note in `found` the state of each of these tables that is not there yet. Builds inherit from what
   the run found at its start: a row that commits later may tell of data that they did not read. #}
{% macro _look_at(fqns, again=false) %}
    {% set found = dbt_freshness._run().cache.found %}
    {% for batch in set(fqns).difference([] if again else found | list) | sort | batch(2000) %}
        {% do found.update(
            dbt_freshness._states(batch, dbt_freshness._recent_ledger(), dbt_freshness._now())
        ) %}
    {% endfor %}
{% endmacro %}


{# Look at these tables, and at all that they read. #}
{% macro _look_before_building(tables) %}
    {% set repointed, elsewhere = dbt_freshness._run().cache.repointed, [] %}
    {% do dbt_freshness._look_at(tables | rejectattr("is_ephemeral") | map(attribute="fqn")) %}
    {% do dbt_freshness._look_at_views(tables) %}
    {% for table in tables if table.is_deferred or repointed %}
        {% do elsewhere.extend(dbt_freshness._inputs(table) | map(attribute="fqn")) %}
    {% endfor %}
    {% do dbt_freshness._look_at(elsewhere) %}
{% endmacro %}


{# By fqn, each table's `_state_columns` in the ledger's `rows` at a `moment`, as texts, and what
   it has `_passed_on`. Also

     reads, holds_rows    what its last build made: a view on these relations, or a table
     refreshes_from       the relations that a materialized view was created to read
     outside              the hard-coded tables that its last build read
     reported_*           the times of another system's report, if that is its newest job #}
{% macro _states(fqns, rows, moment) %}
    {% set run, states = dbt_freshness._run(), {} %}
    {% set columns = dbt_freshness._state_columns() %}
    {% set names = columns.split(", ") | list + [
        "reads", "holds_rows", "reported_fresh_at", "reported_start", "reported_end", "looked_at",
    ] %}
    {# A table that this run has not described, such as another target's, is taken for a model. #}
    {% set tables = run.cache.tables.values() | list %}
    {% set sources = set(tables | map(attribute="fqn"))
        .difference(tables | selectattr("depth") | map(attribute="fqn")) %}
    {% set query %}
        with
            scope (fqn, is_derived) as (
                values
                {%- for fqn in fqns %}
                    ('{{ fqn | replace("'", "''") }}', {{ (fqn not in sources) | lower }})
                    {{- "," if not loop.last }}
                {%- endfor %}
            ),
            wanted as (
                select
                    *,
                    {{ moment }} as now,
                    {{ dbt_freshness._literal(run.context.environment) }} as environment
                from scope
            ),
            states as (
                select
                    fqn as parent_fqn,
                    {{ columns }},
                    coalesce(built_reads, job_reads) as reads,
                    case
                        when coalesce(built_kind, job_kind) in ('trial', 'clone', 'weighed')
                            or coalesce(built_is_empty, job_is_empty) is not null
                        then 'true'
                    end as holds_rows,
                    case when not {{ dbt_freshness._is_ours("job_") }} then job_fresh_at end
                        as reported_fresh_at,
                    {{ dbt_freshness._sql().least.format("job_job_started_at, job_effective_at") }}
                        as reported_start,
                    job_effective_at as reported_end,
                    {{ moment }} as looked_at,
                    'always' as propagate,
                    false as is_late
                from (
                    {{ dbt_freshness._newest_states("wanted", ["fqn", "is_derived"], rows) }}
                ) as newest_states
            )
        select
            parent_fqn, oldest_seconds, oldest_at, undated
            {%- for name in names %}, cast({{ name }} as varchar) as {{ name }}{% endfor %}
        from ({{ dbt_freshness._passed_on("states", moment) }}) as passed_on
    {% endset %}
    {% set answer = dbt_freshness._rows_or_none(query) if run.context.can_write_ledger else [] %}
    {% if answer is none %}
        {% do run.outbox.warnings.append(
            "the ledger did not answer, so what this run builds is of unknown age. Build it again."
        ) %}
    {% endif %}

    {% for fqn in ([] if answer else fqns) %}
        {% do states.update({fqn: dict.fromkeys(names + ["refreshes_from", "outside"])}) %}
    {% endfor %}
    {% for row in answer or [] %}
        {% set state = dict(zip(row.keys(), row.values())) %}
        {% set reads = dict(fromjson(state.reads)) if state.reads else {} %}
        {% set refreshes_from = reads.pop("refreshes_from", none) %}
        {% set outside = reads.pop("outside", none) %}
        {% set is_stored = refreshes_from is not none or (outside and state.holds_rows) %}
        {% do states.update({state.parent_fqn: dict(
            state,
            reads=reads if state.reads and not is_stored else none,
            holds_rows=is_stored or state.holds_rows,
            refreshes_from=refreshes_from,
            outside=outside,
        )}) %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}
