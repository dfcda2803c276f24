{% macro prune(older_than=none, dry_run=false, force=false) %}
    {% set operation = {"unique_id": "prune"} %}
    {% set seconds = dbt_freshness._duration_seconds(older_than, operation, "older_than") %}
    {% for name, value in {"dry_run": dry_run, "force": force}.items()
        if value | string | lower not in ("true", "false") %}
        {% do dbt_freshness._setting_error(operation, name, value, "true or false") %}
    {% endfor %}
    {% set is_dry = dry_run | string | lower == "true" %}
    {% do dbt_freshness._begin_operation("prune") %}

    {% set old = dbt_freshness._find_old_rows(seconds) %}
    {% if old.row_count and not is_dry %}
        {% do dbt_freshness._settle_every_environment(force | string | lower == "true") %}
        {% set error = dbt_freshness._prune_ledger(old.query, old.horizon) %}
        {% if error %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: nothing was pruned (%s). Prune as the role that owns %s."
                % (error, dbt_freshness._ledger())
            ) %}
        {% endif %}
    {% endif %}
    {% do log("dbt_freshness: %s %d ledger rows from before %s." % (
        "would delete" if is_dry else "deleted", old.row_count, old.horizon
    ), info=true) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{# Environments share the ledger, so each must have stored its KPIs before rows go. #}
{% macro _settle_every_environment(force) %}
    {% do dbt_freshness._settle_or_fail() %}
    {% set cache, own = dbt_freshness._run().cache, dbt_freshness._state_schema() %}
    {% set schemas = dbt_freshness._fetch(dbt_freshness._sql().schemas_with_table.format(
        own[0] | replace("'", "''"), "freshness_state_environment"
    )) %}
    {% for schema in schemas | map("first") if schema != own[1] %}
        {% do cache.update(state_schema=[own[0], schema]) %}
        {% set its_format %}
            select format_version from {{ dbt_freshness._state("environment") }}
            where ledger = {{ dbt_freshness._literal(dbt_freshness._ledger()) }}
        {% endset %}
        {% set its = dbt_freshness._attempt([its_format])[0] %}
        {% set error = its.error or its.value and (
            "a later release of the package wrote it"
            if its.value | int > dbt_freshness._format_version()
            else "an earlier release wrote it, so run dbt once for that target"
            if its.value | int < dbt_freshness._format_version()
            else dbt_freshness._settle(in_slices=true).error
        ) %}
        {% if error and not force %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: nothing was pruned, because the history in %s could not be settled"
                " (%s). Prune as a role that may write there, or pass force: true to let that"
                " environment lose the KPIs that it has not stored yet." % (schema, error)
            ) %}
        {% endif %}
    {% endfor %}
    {% do cache.update(state_schema=own) %}
{% endmacro %}
