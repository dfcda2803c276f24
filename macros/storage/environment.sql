{# Statements that store this run's clock, time zone and project, where they differ. #}
{% macro _store_environment() %}
    {% set run, state = dbt_freshness._run(), dbt_freshness._state %}
    {% set timezone = dbt_freshness._project_var(
        "dbt_freshness_reporting_timezone", dbt_freshness._parse_timezone, "UTC",
        fallback=run.context.stored.timezone,
    ) %}
    {# With other days, or a fixed clock turned back, the stored history no longer holds. #}
    {% set is_outdated = run.context.stored.unsettled_seconds and (
        run.context.stored.timezone != timezone
        or (run.context.stored.same_clock != "true" and run.context.stored.unsettled_seconds | float < 0)
    ) %}
    {% if is_outdated %}
        {{ dbt_freshness._rewind(
            "select fqn, %s from %s" % (dbt_freshness._sql().far_past, state("cursors"))
        ) }}
    {% endif %}
    {# Ids that have gone back mean that the ledger was made anew. #}
    {% if is_outdated or run.context.stored.same_ledger != "true" or run.context.stored.unsettled_rows | int < 0 %}
        {% do run.context.update(was_reset=is_outdated) %}
        {% do run.context.stored.update(settled_id="0") %}
        update {{ state("environment") }} set
            ledger = {{ dbt_freshness._literal(dbt_freshness._ledger()) }},
            settled_id = 0,
            settled_until = {{ dbt_freshness._now() }};
        delete from {{ state("head") }}
        ;
    {% endif %}
    {% if run.context.stored.same_clock != "true" or run.context.stored.timezone != timezone %}
        update {{ state("environment") }}
        set fixed_now = {{ dbt_freshness._fixed_now() or "null" }}, timezone = '{{ timezone }}';
    {% endif %}
    {% if not run.context.stored.target_schema %}
        {{ dbt_freshness._store(
            "projects",
            [{
                "project": project_name, "environment": run.context.environment,
                "target_schema": target.schema,
            }],
            condition="false",
        ) }}
    {% endif %}
{% endmacro %}
