{# Find out what this run may read and write, and note it in `_run()`. With `install`, first create
   what is missing. When all is in place this is one look at the catalog and one at the tables. #}
{% macro _open_storage(install) %}
    {% set run, schema = dbt_freshness._run(), dbt_freshness._state_schema() %}
    {% set tables = dbt_freshness._state_tables() if schema else {} %}
    {% do run.context.update(state_tables=tables) %}
    {% set before = dbt_freshness._look_at_storage(tables) %}
    {% if before.obstacle %}
        {% do run.context.update(
            stored={},
            ledger_error=before.obstacle[0],
            ledger_remedy=before.obstacle[1],
            state_error=before.obstacle[0],
        ) %}
        {{ return("") }}
    {% endif %}

    {# Of two processes that install at once, one fails here and then finds the other's work. #}
    {% set must_install = install and (before.ledger_error or before.state_error) %}
    {% set ledger_failure = install and before.ledger_error
        and dbt_freshness._install_ledger(before.too_strict) %}
    {% set state_failure = install and before.state_error
        and dbt_freshness._install_state(tables) %}
    {% set found = dbt_freshness._look_at_storage(tables) if must_install else before %}
    {% for repair in found.repairs if install %}
        {# If this fails, so does the write that needs it, and that is warned of. #}
        {% do dbt_freshness._try_statements(repair, commit=true) %}
    {% endfor %}

    {% set stored = found.stored %}
    {% set is_ours = stored.target_schema in (none, target.schema) %}
    {% set is_known_format = stored.format_version | int <= dbt_freshness._format_version() %}
    {% set can_read_state = true
        if stored.format_version and not found.state_error and is_ours and is_known_format
        else false %}
    {% do run.context.update(
        stored=stored,
        is_known_format=is_known_format,
        can_write_ledger=found.may_write_ledger and not found.ledger_error,
        can_read_state=can_read_state,
        can_write_state=can_read_state and found.may_write_state,
        ledger_catalog=none if found.can_refuse else dbt_freshness._ledger_names()[0],
        ledger_error=ledger_failure or found.ledger_error
            or "this role may not insert into it, or its connection is read-only",
        ledger_remedy="Run dbt once as its owner" if found.too_strict else none,
        state_error=(
            "it belongs to this project's target schema '%s'" % stored.target_schema if not is_ours
            else "a later release of the package wrote it" if not is_known_format
            else state_failure or found.state_error or found.summary_error
            or "this role may not write to it"
        ),
    ) %}
{% endmacro %}


{# The engine's `_survey`, and what reading the ledger and the state `tables` shows. #}
{% macro _look_at_storage(tables) %}
    {% set ledger = dbt_freshness._ledger_names() %}
    {% set schema = dbt_freshness._state_schema() %}
    {% set survey = adapter.dispatch("_survey", "dbt_freshness")(ledger, schema) %}
    {% set differences = dbt_freshness._compare_ledger(survey.get("columns", [])) %}
    {% set obstacle = survey.get("obstacle") or differences.obstacle %}
    {% if obstacle %} {{ return({"obstacle": obstacle}) }} {% endif %}

    {% set queries = [dbt_freshness._probe_table(ledger, dbt_freshness._ledger_columns())] %}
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
    {% set state, too_strict = answers[1:-1], differences.too_strict %}
    {# The summary has no value if an installation stopped before its last step. #}
    {% set is_incomplete = tables and not answers[-1].error and not answers[-1].value %}
    {{ return({
        "repairs": survey.get("repairs", []),
        "can_refuse": survey.get("can_refuse"),
        "too_strict": too_strict,
        "may_write_ledger": answers[0].value == "true",
        "may_write_state": not state | rejectattr("value", "eq", "true") | list,
        "ledger_error": answers[0].error
            or (too_strict and "its column %s refuses nulls" % too_strict[0]),
        "state_error": state | map(attribute="error") | select | first
            or (is_incomplete and "it is incomplete"),
        "summary_error": answers[-1].error,
        "stored": dbt_freshness._unpacked(answers[-1].value, summary | list),
    }) }}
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
            % (fingerprints, state("declarations"), project),
            "exposures": "(select exposures_fingerprint %s)" % of_project,
            "target_schema": "(select target_schema %s)" % of_project,
        }
    ) }}
{% endmacro %}
