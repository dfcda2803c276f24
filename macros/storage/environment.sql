{# Store this run's clock, time zone and ledger, where they differ from what is `stored`. Returns

     statements    which do that
     is_outdated   all history has to be scored again
     is_restarted  the whole ledger counts as unsettled again #}
{% macro _store_environment(stored) %}
    {% set timezone = dbt_freshness._project_var(
        "dbt_freshness_reporting_timezone", dbt_freshness._parse_timezone, "UTC",
        fallback=stored.timezone,
    ) %}
    {% set state = dbt_freshness._state %}
    {% set has_moved = stored.timezone != timezone or stored.same_clock != "true" %}
    {# With other days, or a fixed clock turned back, the stored history no longer holds. #}
    {% set is_outdated = has_moved and stored.unsettled_seconds is not none
        and (stored.timezone != timezone or stored.unsettled_seconds | float < 0) %}
    {# Ids that have gone back mean that the ledger was made anew. #}
    {% set is_restarted = is_outdated or stored.same_ledger != "true"
        or stored.unsettled_rows < 0 %}
    {% set statements %}
        {% if is_outdated %}
            {{ dbt_freshness._rewind(
                "select fqn, %s from %s" % (dbt_freshness._sql().far_past, state("cursors"))
            ) }}
        {% endif %}
        {% if is_restarted %}
            update {{ state("environment") }} set
                ledger = {{ dbt_freshness._literal(dbt_freshness._ledger()) }},
                settled_id = 0,
                settled_until = {{ dbt_freshness._now() }};
            {{ dbt_freshness._store_head(0) }}
        {% endif %}
        {% if has_moved %}
            update {{ state("environment") }}
            set fixed_now = {{ dbt_freshness._fixed_now() or "null" }}, timezone = '{{ timezone }}';
        {% endif %}
    {% endset %}
    {{ return(
        {"statements": statements, "is_outdated": is_outdated, "is_restarted": is_restarted}
    ) }}
{% endmacro %}


{# Statements after which the ledger rows up to `final_id` are no longer new. #}
{% macro _mark_settled_id(final_id, scope) %}
    {{ dbt_freshness._store_head(final_id) }}
    update {{ dbt_freshness._state("environment") }} set
        settled_id = greatest(settled_id, {{ final_id }}),
        pruned_before = (select max(pruned_before) from {{ scope }});
{% endmacro %}


{# Statements that note that all tables are scored `until` a moment. #}
{% macro _mark_settled_until(until, final_id) %}
    update {{ dbt_freshness._state("environment") }}
    set settled_until = {{ dbt_freshness._sql().greatest.format("settled_until, " ~ until) }};
    {{ dbt_freshness._store_head(final_id) }}
{% endmacro %}
