{# Keep a row that cannot be written in its model's transaction: a microbatch model may still have
   failed, a DuckDB transaction writes one database, and on Trino inserts from several threads
   would collide. Its children in this run read it here. Returns an error's text, or none. #}
{% macro _hold_row(table, row, statements, is_microbatch) %}
    {% set texts = [] %}
    {% for expression in row.columns.values() %}
        {% do texts.append("cast(%s as varchar) as value_%d" % (expression, loop.index)) %}
    {% endfor %}
    {% set run, query = dbt_freshness._run(), "select %s %s" % (texts | join(", "), row.source) %}
    {% set answer = {"rows": dbt_freshness._fetch(query)} if run.cache.sql.has_transactions
        else dbt_freshness._caught(query) %}
    {% if answer.error %} {{ return(answer.error) }} {% endif %}
    {% set values = dict(zip(row.columns, answer.rows[0])) %}
    {% do values.pop("recorded_at") %}
    {% do run.outbox.pending.update({table.fqn: {
        "row": values,
        "statements": statements,
        "is_microbatch": is_microbatch,
    }}) %}
    {% do dbt_freshness._save_held(run.outbox.pending[table.fqn]) %}
    {{ return(none) }}
{% endmacro %}


{# Write the held rows of the models that succeeded, many to a statement. #}
{% macro _write_pending(results) %}
    {% set run, held_rows = dbt_freshness._run(), [] %}
    {% for result in results if result.node.unique_id in run.cache.tables %}
        {% set held = run.outbox.pending.get(run.cache.tables[result.node.unique_id].fqn) %}
        {% if held %}
            {% do held_rows.append(dict(held, is_built=result.status == "success")) %}
        {% endif %}
    {% endfor %}

    {% for batch in held_rows | batch(500) %}
        {% set built = batch | selectattr("is_built") | list %}
        {% set error = built and dbt_freshness._write_builds(built | map(attribute="row") | list) %}
        {% if error %}
            {% do run.outbox.unrecorded.setdefault(error, []).extend(built | map(attribute="row.fqn")) %}
        {% endif %}
    {% endfor %}

    {% for held in held_rows if held.is_microbatch or held.statements %}
        {% set statements %}
            {% if held.is_microbatch and run.context.can_write_state %}
                {{ dbt_freshness._store("unfinished", [
                    {"fqn": held.row.fqn, "fresh_at": none if held.is_built else held.row.fresh_at}
                ]) }}
            {% endif %}
            {{ held.statements if held.is_built }}
        {% endset %}
        {% set error = statements | trim
            and dbt_freshness._try_statements(statements, commit=true) %}
        {% if error %}
            {% do run.outbox.warnings.append(
                "the state or the groups of %s were not stored (%s)." % (held.row.fqn, error)
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A write that reports an error may have committed, so look before trying again. One that got no
   answer may still be running. #}
{% macro _write_builds(rows) %}
    {% set is_written = "select count(*) > 0 from %s
        where kind = 'build' and (invocation_id, fqn) = (%s)"
        % (dbt_freshness._ledger(), dbt_freshness._literals([rows[0].invocation_id, rows[0].fqn]))
    %}
    {% set insert = dbt_freshness._append_rows(rows) %}
    {% for _ in range(3) %}
        {% set error = dbt_freshness._try_statements(insert, commit=true) %}
        {% set written = error and dbt_freshness._attempt([is_written])[0].value %}
        {% if not error or written == "true" %} {{ return(none) }}
        {% elif not written or "NO_ANSWER" in error or loop.last %} {{ return(error) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A retry builds only the batches that failed, so the table is no fresher than the first try made
   it. A backfill builds nothing after its end, so it is no fresher than that, or than before. #}
{% macro _cap_microbatch(table, fresh_at, measure) %}
    {% set sql = dbt_freshness._sql() %}
    {% set caps, backfill_end = [fresh_at], invocation_args_dict.get("event_time_end") %}
    {% if (
        config.model and config.model.previous_batch_results and dbt_freshness._run().context.can_read_state
    ) %}
        {% do caps.append("(select fresh_at from %s where fqn = %s)" % (
            dbt_freshness._state("unfinished"), dbt_freshness._literal(table.fqn)
        )) %}
    {% endif %}
    {% if backfill_end %}
        {% set before = measure and not measure.is_full and measure.previous.fresh_at or none %}
        {% do caps.append(sql.greatest.format("%s, cast(%s as %s)") % (
            dbt_freshness._moment(backfill_end, "--event-time-end"),
            dbt_freshness._literal(before),
            sql.instant_type,
        )) %}
    {% endif %}
    {{ return(sql.least.format(caps | join(", "))) }}
{% endmacro %}
