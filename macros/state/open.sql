{# Find out what this run may read and write, and note it in `_run()`. With `install`, first create
   what is missing. When all is in place this is one look at the warehouse. #}
{% macro _open_storage(install) %}
    {% set run, schema = dbt_freshness._run(), dbt_freshness._state_schema() %}
    {% set tables = dbt_freshness._state_tables() if schema else {} %}
    {% do run.update(state_tables=tables) %}
    {% set queries = [dbt_freshness._probe_table(
        dbt_freshness._ledger_schema() + ["tbl_freshness"], dbt_freshness._ledger_columns()
    )] %}
    {% for name, table in tables.items() %}
        {% do queries.append(
            dbt_freshness._probe_table(schema + ["freshness_state_" ~ name], table.columns)
        ) %}
    {% endfor %}
    {% set summary = dbt_freshness._state_summary() %}
    {% do queries.append("select %s from %s" % (
        dbt_freshness._packed(summary.values()), dbt_freshness._state("environment")
    )) %}
    {% set answers = dbt_freshness._attempt(queries) %}
    {% set ledger, state = answers[0], answers[1:-1] %}
    {# The summary has no value if an installation stopped before its last step. #}
    {% set state_error = state | map(attribute="error") | select | first
        or (tables and not answers[-1].error and not answers[-1].value and "it is incomplete") %}

    {% if install and (ledger.error or state_error) %}
        {# Of two processes that install at once, one fails here and then finds the other's work. #}
        {% set obstacle = dbt_freshness._attempt([dbt_freshness._sql().install_obstacle.format(
            dbt_freshness._literals(dbt_freshness._ledger_schema()[:1]),
            dbt_freshness._literals(dbt_freshness._ledger_schema()[1:]),
        )])[0].value %}
        {% do run.update(
            ledger_error=ledger.error and (obstacle or dbt_freshness._install_ledger()),
            state_error=state_error and (obstacle or dbt_freshness._install_state(tables)),
        ) %}
        {{ return(dbt_freshness._open_storage(install=false)) }}
    {% endif %}

    {% set stored = dbt_freshness._unpacked(answers[-1].value, summary | list) %}
    {% set is_ours = stored.target_schema in (none, target.schema) %}
    {% set is_known_format = (
        stored.format_version or 0
    ) | int <= dbt_freshness._format_version() %}
    {% set can_read_state = true
        if tables and not state_error and not answers[-1].error and is_ours and is_known_format
        else false %}
    {% do run.update(
        stored=stored,
        is_known_format=is_known_format,
        can_write_ledger=ledger.value == "true",
        can_read_state=can_read_state,
        can_write_state=can_read_state and not state | rejectattr("value", "eq", "true") | list,
        ledger_error=run.get("ledger_error") or ledger.error
            or "this role may not insert into it, or its connection is read-only",
        state_error=(
            "it belongs to this project's target schema '%s'" % stored.target_schema if not is_ours
            else "a later release of the package wrote it" if not is_known_format
            else run.get("state_error") or state_error or "this role may not write to it"
        ),
    ) %}
{% endmacro %}


{# What a run compares itself with, so that it writes only what has changed. #}
{% macro _state_summary() %}
    {% set state, project = dbt_freshness._state, dbt_freshness._literal(project_name) %}
    {% set sql = dbt_freshness._sql() %}
    {% set fingerprints = sql.joined.format("fingerprint", "','") %}
    {% set of_project = "from %s where project = %s" % (state("projects"), project) %}
    {{ return(
        {
            "format_version": "format_version",
            "timezone": "timezone",
            "settled_id": "settled_id",
            "same_ledger": "ledger = %s" % dbt_freshness._literal(dbt_freshness._ledger()),
            "same_clock": "fixed_now is not distinct from %s"
            % (dbt_freshness._fixed_now() or "null"),
            "unsettled_rows": "(select %s from %s) - settled_id"
            % (sql.ledger_length, dbt_freshness._ledger()),
            "unsettled_seconds": sql.seconds_between.format(
                "settled_until", dbt_freshness._now()
            ),
            "now": dbt_freshness._now(),
            "views": "(select %s from %s)" % (fingerprints, state("views")),
            "tables": "(select %s from %s where project = %s)"
            % (fingerprints, state("tables"), project),
            "exposures": "(select exposures_fingerprint %s)" % of_project,
            "target_schema": "(select target_schema %s)" % of_project,
        }
    ) }}
{% endmacro %}
