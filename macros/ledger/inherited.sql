{# One row: the oldest `fresh_at` among a table's parents as recorded when its job began, how many
   of them have a known age, and which have none. Static parents count as neither. #}
{% macro _inherited(run, table, started, began) %}
    {% set sql, rows = run.sql, run.recent_ledger or dbt_freshness._recent_ledger() %}
    {% set by_then = "effective_at <= %s and coalesce(recorded_at <= %s, true)"
        % (started, began) %}
    {% set queries, fqns = [], {true: [], false: []} %}
    {% for parent in table.parents if parent.propagates and parent.fqn != table.fqn %}
        {% set fqn = "'%s'" % parent.fqn | replace("'", "''") %}
        {# dbt does not wait for a model that is read as a source, so its new row may not apply. #}
        {% set waited = not parent.table.is_source %}
        {% set held = waited and run.pending.get(parent.fqn) %}
        {% set built = held.row if held else waited and run.built.get(parent.fqn) %}
        {% if parent.gate %}
            {% do queries.append(
                "select %s, fresh_at, basis, late_at < %s from (%s) as gated"
                % (fqn, started, dbt_freshness._gated_state(parent, fqn, held, rows, by_then))
            ) %}
        {% elif built %}
            {% do queries.append("select %s, cast('%s' as %s), '%s', true" % (
                fqn, built.fresh_at, sql.instant_type, built.basis
            )) %}
        {% else %} {% do fqns[parent.table.is_source].append(fqn) %}
        {% endif %}
    {% endfor %}

    {% for are_sources, listed in fqns.items() if listed %}
        {% set columns, joins = "job.fresh_at, job.basis", "left join lateral (%s) as job on true"
            % dbt_freshness._newest_row(rows, "listed.fqn", "'job'", by_then) %}
        {% if are_sources %}
            {% set either = "case when %s then observation.{0} else job.{0} end"
                % dbt_freshness._observation_rules() %}
            {% set columns = either.format("fresh_at") ~ ", " ~ either.format("basis") %}
            {% set joins = "%s left join lateral (%s) as observation on true" % (
                joins,
                dbt_freshness._newest_row(
                    rows, "listed.fqn", dbt_freshness._literal(run.environment), by_then
                ),
            ) %}
        {% endif %}
        {% do queries.append("select listed.fqn, %s, true from (values (%s)) as listed (fqn) %s" % (
            columns, listed | join("), ("), joins
        )) %}
    {% endfor %}

    {{ return("select
        min(case when drags then fresh_at end) as oldest_fresh_at,
        count(fresh_at) as known,
        %s as unknown_parents
    from (%s) as parents (fqn, fresh_at, basis, drags)
    where basis is distinct from 'static'" % (
        sql.joined.format("distinct case when fresh_at is null then fqn end", "','"),
        queries | join(" union all ")
        or "select '', cast(null as %s), 'static', false" % sql.instant_type,
    )) }}
{% endmacro %}


{# A parent's state, judged by the limits of the `when_late` table through which it is read. #}
{% macro _gated_state(parent, fqn, held, rows, by_then) %}
    {% set environment = dbt_freshness._literal(dbt_freshness._run().environment) %}
    {% set query %}
        select {{ dbt_freshness._table_state() }}, limits.*
        from (
            {{ dbt_freshness._values(
                [parent.gate.settings.limits], dbt_freshness._limit_columns()
            ) }}
        ) as limits
        {% for name, stream in {
            "job": "'job'", "undated": "'undated'", "observation": environment
        }.items() %}
            left join (
                {{ dbt_freshness._unwritten_rows([held.row]) if held and name == "job"
                    else dbt_freshness._newest_row(rows, fqn, stream, by_then) }}
            ) as {{ name }} on true
        {% endfor %}
    {% endset %}
    {{ dbt_freshness._with_deadlines(query, "fresh_at, basis") }}
{% endmacro %}
