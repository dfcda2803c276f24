{# Keep a `_build_row` that cannot be written in its model's transaction, with the `statements` that
   go with it, for the end of the run. Returns the `error`'s text, or none. #}
{% macro _hold_row(row, statements, is_microbatch) %}
    {% set query = "select " ~ dbt_freshness._packed(row.computed.values()) %}
    {% set answer = dbt_freshness._attempt([query], are_sound=true)[0] %}
    {% if answer.error %} {{ return(answer) }} {% endif %}

    {# Rows that are written together need the same columns. #}
    {% set values = dict.fromkeys([
        "is_empty", "has_future_rows", "problem", "highwater_start", "highwater_end",
        "newest_event_at", "newest_ingested_at",
    ]) %}
    {% do values.update(row.texts) %}
    {% do values.update(dbt_freshness._unpacked(answer.value, row.computed | list)) %}
    {% do values.pop("recorded_at") %}
    {% set held = {"row": values, "statements": statements, "is_microbatch": is_microbatch} %}
    {% do dbt_freshness._run().outbox.pending.update({values.fqn: held}) %}
    {# dbt skips our on-run-end when another fails first. `dbt-freshness run` then looks here. #}
    {% do dbt_freshness._save_file(
        "dbt_freshness_held/" ~ local_md5(model.unique_id) ~ ".json", tojson(held)
    ) %}
    {{ return(answer) }}
{% endmacro %}


{# Write the held rows of the nodes that have `succeeded`, many to a statement. #}
{% macro _write_pending(succeeded) %}
    {% set run = dbt_freshness._run() %}
    {% set held_rows = run.outbox.pending.values() | list %}
    {% set built = held_rows | map(attribute="row") | selectattr("unique_id", "in", succeeded) %}
    {% for rows in built | batch(500) %}
        {% set is_written %}
            select count(*) > 0 from {{ dbt_freshness._ledger() }}
            where kind = 'build' and (invocation_id, fqn)
                = ({{ dbt_freshness._literals([rows[0].invocation_id, rows[0].fqn]) }})
        {% endset %}
        {% set error = dbt_freshness._insert_once(dbt_freshness._append_rows(rows), is_written) %}
        {% if error %}
            {% do run.outbox.unrecorded.setdefault(error, []).extend(rows | map(attribute="fqn")) %}
        {% endif %}
    {% endfor %}

    {% for held in held_rows if held.is_microbatch or held.statements %}
        {% set is_built = held.row.unique_id in succeeded %}
        {% set statements %}
            {% if held.is_microbatch and run.context.can_write_state %}
                {{ dbt_freshness._store("unfinished", [
                    {"fqn": held.row.fqn, "fresh_at": none if is_built else held.row.fresh_at}
                ]) }}
            {% endif %}
            {{ held.statements if is_built }}
        {% endset %}
        {% set error = statements | trim
            and dbt_freshness._try_statements(statements, commit=true) %}
        {% if error %}
            {% do run.outbox.warnings.append(
                "the state of " ~ held.row.fqn ~ " was not stored (" ~ error ~ ")."
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
