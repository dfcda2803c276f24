{# The config of each of the package's models. `is_heavy` marks a query of many steps. #}
{% macro _view_config(is_heavy=false) %}
    {% set database = var("dbt_freshness_database", none) %}
    {% do config(
        materialized="freshness_view",
        enabled=dbt_freshness._is_enabled() and dbt_freshness._is_supported(),
        database=database and dbt_freshness._sql().other_database.format(database) or none,
        persist_docs={"relation": true, "columns": true},
        meta={"is_heavy": is_heavy},
    ) %}
    {# A project-wide `+materialized` outranks the above, and a table would freeze the verdicts. #}
    {% if (
        execute
        and flags.WHICH in ("run", "build")
        and model.config.materialized != "freshness_view"
    ) %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: a project-wide +materialized has reached %s." % model.name
            ~ " In dbt_project.yml, under models, add"
            " `dbt_freshness: {+materialized: freshness_view}`,"
            ~ " or run `dbt-freshness init`."
        ) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}
