{# Note in `found` the state of each of these tables that is not there yet. Builds inherit from what
   the run found at its start: a row that commits later may tell of data that they did not read. #}
{% macro _look_at(fqns) %}
    {% set run = dbt_freshness._run() %}
    {% set unseen = fqns | reject("in", run.cache.found) | unique(case_sensitive=true) | list %}
    {% for batch in unseen | batch(2000) %}
        {% do run.cache.found.update(
            dbt_freshness._states(batch, dbt_freshness._recent_ledger(), dbt_freshness._now())
        ) %}
    {% endfor %}
{% endmacro %}


{# Look at these tables, and at all that they read. #}
{% macro _look_before_building(tables) %}
    {% set fqns = tables | rejectattr("is_ephemeral") | map(attribute="fqn") | list %}
    {% do dbt_freshness._look_at(fqns) %}
    {% do dbt_freshness._look_at_views(tables) %}
    {% set elsewhere = [] %}
    {% for table in tables if table.is_deferred or dbt_freshness._run().cache.repointed %}
        {% do elsewhere.extend(dbt_freshness._inputs(table) | map(attribute="fqn")) %}
    {% endfor %}
    {% do dbt_freshness._look_at(elsewhere) %}
{% endmacro %}


{# By fqn, each table's `_state_columns` in the ledger's `rows` at a `moment`, as texts. Also

     reads, holds_rows    what its last build made: a view on these relations, or a table
     refreshes_from       the relations that a materialized view was created to read
     reported_*           the times of another system's report, if that is its newest job #}
{% macro _states(fqns, rows, moment) %}
    {% set run, states = dbt_freshness._run(), {} %}
    {% set environment = dbt_freshness._literal(run.context.environment) %}
    {% set names = dbt_freshness._state_columns().split(", ") + [
        "reads", "holds_rows", "reported_fresh_at", "reported_start", "reported_end",
    ] %}
    {# A table that this run has not described, such as another target's, is taken for a model. #}
    {% set tables = run.cache.tables.values() | list %}
    {% set sources = set(tables | map(attribute="fqn"))
        .difference(tables | selectattr("depth") | map(attribute="fqn")) %}
    {% set query %}
        with
            scope (fqn, is_derived) as (
                values
                {% for fqn in fqns %}
                    ('{{ fqn | replace("'", "''") }}', {{ (fqn not in sources) | lower }})
                    {{- "," if not loop.last }}
                {% endfor %}
            ),
            wanted as (select *, {{ moment }} as now, {{ environment }} as environment from scope),
            states as (
                select
                    fqn,
                    {{ dbt_freshness._state_columns() }},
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
                    job_effective_at as reported_end
                from (
                    {{ dbt_freshness._newest_states("wanted", ["fqn", "is_derived"], rows) }}
                ) as newest_states
            )
        select fqn {% for name in names %}, cast({{ name }} as varchar) as {{ name }} {% endfor %}
        from states
    {% endset %}
    {% for fqn in fqns %} {% do states.update({fqn: dict.fromkeys(names)}) %} {% endfor %}
    {% set answer = dbt_freshness._rows_or_none(query) if run.context.can_write_ledger else [] %}
    {% if answer is none %}
        {% do run.outbox.warnings.append(
            "the ledger did not answer, so what this run builds is of unknown age. Build it again."
        ) %}
    {% endif %}
    {% for row in answer or [] %}
        {% set state = dict(zip(names, row[1:])) %}
        {% set reads = state.reads and fromjson(state.reads) %}
        {% do state.update(
            dict(reads, reads=none, holds_rows="true") if reads and "refreshes_from" in reads
            else {"reads": reads}
        ) %}
        {% do states.update({row[0]: state}) %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}
