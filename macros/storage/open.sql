{# What a run may read and write, from one look at the catalog and one at the tables.

     context        the answer, under the keys of the run's context
     survey         what the catalog said
     lacks_ledger   the ledger has to be created or adopted. Its `too_strict` columns refuse nulls
     lacks_state    the state tables have to be created, or migrated from their `format` #}
{% macro _look_at_storage() %}
    {% set ledger, schema = dbt_freshness._ledger_names(), dbt_freshness._state_schema() %}
    {% set survey = adapter.dispatch("_survey", "dbt_freshness")(ledger, schema) %}
    {% set differences = dbt_freshness._compare_ledger(survey.get("columns", [])) %}
    {% set obstacle = survey.get("obstacle") or differences.obstacle %}
    {% if obstacle %}
        {{ return({"context": {
            "ledger_error": obstacle[0], "ledger_remedy": obstacle[1], "state_error": obstacle[0],
            "can_write_ledger": false, "can_read_state": false, "can_write_state": false,
        }}) }}
    {% endif %}

    {% set tables = dbt_freshness._state_tables() if schema else {} %}
    {% set present, unwritable = survey.tables or {}, survey.get("unwritable", []) %}
    {% set incomplete, refused = [], [] %}
    {% for name, table in tables.items() %}
        {% set its_name = "freshness_state_" ~ name %}
        {% do incomplete.extend(table.columns | reject("in", present.get(its_name, []))) %}
        {% if its_name in unwritable %} {% do refused.append(name) %} {% endif %}
    {% endfor %}
    {% set lacks_ledger = differences.too_strict
        or (["id"] + dbt_freshness._ledger_columns() | list)
        | reject("in", present.get(ledger[2], [])) | list %}

    {% set read = dbt_freshness._read_storage(tables and not (lacks_ledger or incomplete)) %}
    {% set stored, format = read.stored, read.format | int %}
    {% set is_known_format = format <= dbt_freshness._format_version() %}
    {% set not_ours = "it belongs to this project's target schema '%s'" % stored.target_schema
        if stored.target_schema not in (none, target.schema)
        else "a later release of the package wrote it" if not is_known_format else none %}
    {# The format is stored last, so it is missing where an installation stopped half-way. #}
    {% set lacks_state = tables and not not_ours
        and (incomplete or (format < dbt_freshness._format_version() and not read.format_error)) %}
    {% set ledger_error = read.ledger_error or (
        "its column %s refuses nulls" % differences.too_strict[0] if differences.too_strict
        else "it lacks columns, which only its owner may add" if lacks_ledger else none
    ) %}
    {% set state_error = not_ours or (
        "no run of this release has set it up" if lacks_state or not tables
        else read.state_error or read.ledger_error
    ) %}
    {{ return({
        "survey": survey,
        "format": format,
        "too_strict": differences.too_strict,
        "lacks_ledger": lacks_ledger,
        "lacks_state": lacks_state,
        "context": {
            "stored": stored,
            "state_tables": tables,
            "is_known_format": is_known_format,
            "can_write_ledger": not ledger_error and ledger[2] not in unwritable,
            "can_read_state": not state_error,
            "can_write_state": not state_error and not refused,
            "ledger_catalog": none if survey.get("can_refuse") else ledger[0],
            "ledger_error": ledger_error
                or "this role may not insert into it, or its connection is read-only",
            "ledger_remedy": "Run dbt once as its owner" if differences.too_strict else none,
            "state_error": state_error or "this role may not write to it",
        },
    }) }}
{% endmacro %}


{# What a run compares itself with, so that it writes only what has changed: `stored`, as texts.
   The format and the owner are asked for apart, since every format can answer that. #}
{% macro _read_storage(are_complete) %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set ledger, now = dbt_freshness._ledger(), dbt_freshness._now() %}
    {% set of_project = "where project = " ~ dbt_freshness._literal(project_name) %}
    {% set project = "from %s %s" % (state("projects"), of_project) %}
    {% set fingerprints = sql.joined.format("fingerprint", "','") %}
    {% set summary = {
        "now": now,
        "timezone": "timezone",
        "settled_id": "settled_id",
        "unsettled_seconds": sql.seconds_between.format("settled_until", now),
        "same_ledger": "ledger = " ~ dbt_freshness._literal(ledger),
        "same_clock": "fixed_now is not distinct from " ~ (dbt_freshness._fixed_now() or "null"),
        "views": "(select %s from %s)" % (fingerprints, state("views")),
        "tables": "(select %s from %s %s)" % (fingerprints, state("declarations"), of_project),
        "exposures": "(select exposures_fingerprint %s)" % project,
        "unchanged": "(select unchanged_fingerprints %s)" % project,
    } %}
    {% set queries = [
        "select %s from %s" % (sql.ledger_length, ledger),
        "select format_version from " ~ state("environment"),
        "select target_schema " ~ project,
        "select %s from %s" % (dbt_freshness._packed(summary.values()), state("environment")),
    ] %}
    {% set answers = dbt_freshness._attempt(queries, are_sound=are_complete) %}
    {% set stored = dbt_freshness._unpacked(answers[3].value, summary | list) %}
    {{ return({
        "format": answers[1].value or 0,
        "stored": dict(
            stored,
            target_schema=answers[2].value,
            unsettled_rows=answers[0].value | int - (stored.settled_id or 0) | int,
        ),
        "ledger_error": answers[0].error,
        "format_error": answers[1].error,
        "state_error": answers[1].error or answers[2].error or answers[3].error,
    }) }}
{% endmacro %}
