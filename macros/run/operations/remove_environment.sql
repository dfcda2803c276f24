{# It does not begin as other operations do: run from the target that has gone, that would install
   what it is to remove. #}
{% macro remove_environment(schema=none, dry_run=false) %}
    {% set operation, context = {"unique_id": "remove_environment"}, dbt_freshness._run().context %}
    {% if schema is none or not schema | string | trim %}
        {% do dbt_freshness._setting_error(
            operation, "schema", schema, "the target schema of the environment, such as pr_123"
        ) %}
    {% endif %}
    {% set is_dry = dbt_freshness._parse_choice(dry_run, operation, "dry_run", ["true", "false"])
        == "true" %}
    {% do dbt_freshness._open_storage(install=false) if dbt_freshness._is_supported() %}
    {% if not context.can_write_ledger %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: nothing was removed, because the ledger cannot be written (%s)."
            % (context.ledger_error or "this adapter is not supported")
        ) %}
    {% endif %}

    {% set environment = [project_name, target.database, schema | string | trim] | join(".") %}
    {% set found = dbt_freshness._find_environment(environment) %}
    {% if found.standing %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: nothing was removed, because %s has not gone: %s is still there."
            " Drop its tables first." % (environment, found.standing)
        ) %}
    {% endif %}
    {% set error = not is_dry and dbt_freshness._remove_environment(found) %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: %s was not removed (%s). Do it as the role that owns %s."
            % (environment, error, dbt_freshness._ledger())
        ) %}
    {% endif %}
    {% do log("dbt_freshness: %s %d ledger rows and %d views and state tables of %s." % (
        "would remove" if is_dry else "removed", found.row_count, found.relations | length,
        environment,
    ), info=true) %}
{% endmacro %}
