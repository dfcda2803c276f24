{# Keep a row that cannot be written in its model's transaction: a microbatch model may still have
   failed, and a DuckDB transaction writes one database. Its children in this run read it here. #}
{% macro _hold_row(table, row, statements) %}
    {% set texts = [] %}
    {% for expression in row.columns.values() %}
        {% do texts.append("cast(%s as text) as value_%d" % (expression, loop.index)) %}
    {% endfor %}
    {% set values = dict(zip(
        row.columns, dbt_freshness._fetch("select %s %s" % (texts | join(", "), row.source))[0]
    )) %}
    {% do values.pop("recorded_at") %}
    {% do dbt_freshness._run().pending.update({table.fqn: {
        "row": values,
        "statements": statements,
        "query": dbt_freshness._unwritten_row(values),
    }}) %}
    {{ return("") }}
{% endmacro %}


{% macro _write_pending(results) %}
    {% set run = dbt_freshness._run() %}
    {% for result in results if run.pending and result.node.unique_id in run.tables %}
        {% set fqn = run.tables[result.node.unique_id].fqn %}
        {% set held = run.pending.get(fqn) %}
        {% if held %}
            {% set statements %}
                {% if result.status == "success" %}
                    {{ dbt_freshness._insert(dbt_freshness._ledger(), [held.row]) }};
                    {{ held.statements }}
                {% endif %}
                {% if run.can_write_state %}
                    update {{ dbt_freshness._state("tables") }}
                    set unfinished_fresh_at = {{ dbt_freshness._literal(
                        none if result.status == "success" else held.row.fresh_at
                    ) }}
                    where fqn = {{ dbt_freshness._literal(fqn) }};
                {% endif %}
            {% endset %}
            {% set error = dbt_freshness._try_statements(statements, commit=true) %}
            {% if error %}
                {% do run.warnings.append(
                    "the build of %s was not recorded (%s)." % (fqn, error)
                ) %}
            {% endif %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A retry builds only the batches that failed, so the table is no fresher than the first try made
   it. A backfill builds nothing after its end, so it is no fresher than that, or than before. #}
{% macro _cap_microbatch(table, fresh_at, measure) %}
    {% set caps, backfill_end = [fresh_at], invocation_args_dict.get("event_time_end") %}
    {% if (
        config.model and config.model.previous_batch_results and dbt_freshness._run().can_read_state
    ) %}
        {% do caps.append("(select unfinished_fresh_at from %s where fqn = %s)" % (
            dbt_freshness._state("tables"), dbt_freshness._literal(table.fqn)
        )) %}
    {% endif %}
    {% if backfill_end %}
        {% do caps.append(
            "greatest(%s, %s)"
            % (
                dbt_freshness._moment(backfill_end, "--event-time-end"),
                dbt_freshness._literal(
                    measure and not measure.is_full and measure.previous.fresh_at or none
                ),
            )
        ) %}
    {% endif %}
    {{ return("least(%s)" % caps | join(", ")) }}
{% endmacro %}
