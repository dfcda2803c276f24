{# Starts each view's fingerprint. Change it when earlier views would misread what is now stored. #}
{% macro _views_edition() %} {{ return("2:") }} {% endmacro %}


{# A run that leaves out the package's models keeps the views of an earlier release. #}
{% macro _warn_of_old_views() %}
    {% set run, edition, names = dbt_freshness._run(), dbt_freshness._views_edition(), [] %}
    {% set stored = run.context.stored.views %}
    {% if not stored or stored.count(edition) == stored.split(",") | length %}
        {{ return(none) }}
    {% endif %}
    {% for (name,) in dbt_freshness._rows_or_none(
        "select name from %s where fingerprint not like '%s%%'"
        % (dbt_freshness._state("views"), edition)
    ) or [] if "model.dbt_freshness." ~ name in graph.nodes %}
        {% do names.append(name) %}
    {% endfor %}
    {% if names %}
        {% do run.outbox.warnings.append(
            "an earlier release made %d of the views in %s, and they can show pass for a table of"
            " unknown age. Replace them with `dbt run -s dbt_freshness`."
            % (names | length, dbt_freshness._quoted(run.cache.state_schema))
        ) %}
    {% endif %}
{% endmacro %}
