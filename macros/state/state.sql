{# The views' catalog and schema, where one environment keeps its state. #}
{% macro _state_schema() %}
    {% set run = dbt_freshness._run() %}
    {% if "state_schema" not in run %}
        {% set view = execute and graph.nodes.get("model.dbt_freshness.freshness_current") %}
        {% set names = view and dbt_freshness._names(view) %}
        {% do run.update(state_schema=[names.table_catalog, names.table_schema] if view else []) %}
    {% endif %}
    {{ return(run.state_schema) }}
{% endmacro %}


{% macro _state(name) %}
    {{ return(dbt_freshness._quoted(dbt_freshness._state_schema() + ["freshness_state_" ~ name])) }}
{% endmacro %}


{# The condition for ledger rows that the state does not know yet. DuckDB skips the older rows
   only when the range has both ends. #}
{% macro _is_unsettled(settled_id=none) %}
    {{ return("id between %s + 1 and 9223372036854775807" % (
        settled_id or "(select settled_id from %s)" % dbt_freshness._state("environment")
    )) }}
{% endmacro %}
