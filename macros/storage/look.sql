{# One look at the catalog and one at the tables. It judges nothing, and writes nothing.

     survey   what the catalog says, as `_survey` gives it
     stored   what a run compares itself with, so that it writes only what has changed
     errors   why the `ledger`, the `format` or the rest of the `state` could not be read #}
{% macro _look_at_storage() %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set survey = adapter.dispatch("_survey", "dbt_freshness")(
        dbt_freshness._ledger_names(), dbt_freshness._state_schema()
    ) %}
    {% if survey.obstacle %} {{ return({"survey": survey, "stored": {}}) }} {% endif %}

    {% set ledger, now = dbt_freshness._ledger(), dbt_freshness._now() %}
    {% set of_project = "where project = " ~ dbt_freshness._literal(project_name) %}
    {% set environment, projects = state("environment"), state("projects") %}
    {% set fingerprints = sql.joined_in_order.format("fingerprint", "','") %}
    {% set summary = {
        "now": now,
        "timezone": "timezone",
        "settled_id": "settled_id",
        "unsettled_seconds": sql.seconds_between.format("settled_until", now),
        "same_ledger": "ledger = " ~ dbt_freshness._literal(ledger),
        "same_clock": "fixed_now is not distinct from " ~ (dbt_freshness._fixed_now() or "null"),
        "views": "(select %s from %s)" % (fingerprints, state("views")),
        "tables": "(select %s from %s %s)" % (fingerprints, state("declarations"), of_project),
        "has_checks": "(select count(*) > 0 from %s)" % state("checks"),
        "exposures": "(select exposures_fingerprint from %s %s)" % (projects, of_project),
        "has_failures": "(select max(1) from %s where ended_at is null)" % state("failures"),
        "outline": "(select outline_fingerprint from %s %s)" % (projects, of_project),
        "unchanged": "(select unchanged_fingerprints from %s %s)" % (projects, of_project),
    } %}
    {# The format and the owner are asked for apart, since every format can answer that. #}
    {% set length, format, owner, rest = dbt_freshness._attempt([
        "select %s from %s" % (sql.ledger_length, ledger),
        "select format_version from " ~ environment,
        "select target_schema from %s %s" % (projects, of_project),
        "select %s from %s" % (dbt_freshness._packed(summary.values()), environment),
    ]) %}
    {% set stored = dbt_freshness._unpacked(rest.value, summary | list) %}
    {% do stored.update(
        format=(format.value or 0) | int,
        target_schema=owner.value,
        unsettled_rows=(length.value or 0) | int - (stored.settled_id or 0) | int,
    ) %}
    {{ return({
        "survey": survey,
        "stored": stored,
        "errors": {
            "ledger": length.error, "format": format.error, "state": owner.error or rest.error
        },
    }) }}
{% endmacro %}
