{# The views' catalog and schema, where one environment keeps its state. #}
{% macro _state_schema() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.state_schema is none %}
        {% set view = execute and graph.nodes.get("model.dbt_freshness.freshness_current") %}
        {% set names = view and dbt_freshness._names(view) %}
        {% do run.cache.update(state_schema=[names.table_catalog, names.table_schema] if view else []) %}
    {% endif %}
    {{ return(run.cache.state_schema) }}
{% endmacro %}


{% macro _state(name) %}
    {{ return(dbt_freshness._quoted(dbt_freshness._state_schema() + ["freshness_state_" ~ name])) }}
{% endmacro %}


{# Insert or update rows of a state table by its key. The options are `_upsert`'s. #}
{% macro _store(name, rows) %}
    {% set table = dbt_freshness._run().context.state_tables[name] %}
    {{ return(dbt_freshness._upsert(
        dbt_freshness._state(name),
        table.key.split(", "),
        rows[0] | list,
        dbt_freshness._values(rows, table.columns),
        **kwargs
    )) }}
{% endmacro %}


{# The condition for ledger rows that the state does not know yet. #}
{% macro _is_unsettled(settled_id=none) %}
    {{ return(dbt_freshness._sql().is_unsettled.format(
        settled_id or "(select settled_id from %s)" % dbt_freshness._state("environment")
    )) }}
{% endmacro %}
