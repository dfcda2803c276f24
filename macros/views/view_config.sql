{# The config of each of the package's models. `is_heavy` marks a query of many steps. #}
{% macro _view_config(is_heavy=false) %}
    {% do config(
        materialized="freshness_view",
        enabled=dbt_freshness._is_enabled() and dbt_freshness._sql().supported | default(false),
        database=var("dbt_freshness_database", none),
        persist_docs={"relation": true, "columns": true},
        meta={"is_heavy": is_heavy},
    ) %}
    {# A project-wide `+materialized` outranks the above, and a table would freeze the verdicts. #}
    {% if execute and model.config.materialized != "freshness_view" %}
        {% if not config.model %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: %s must stay a view. In dbt_project.yml, under models," % model.name
                ~ " add `dbt_freshness: {+materialized: freshness_view}`."
            ) %}
        {% endif %}
        {% do config.model.config.update({"materialized": "freshness_view"}) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}
