{# The views' catalog and schema, where one environment keeps its state. #}
{% macro _state_schema() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.state_schema is none %}
        {% set view = execute and graph.nodes.get("model.dbt_freshness.freshness_current") %}
        {% set names = view and dbt_freshness._names(view) %}
        {% do run.cache.update(
            state_schema=[names.table_catalog, names.table_schema] if view else []
        ) %}
    {% endif %}
    {{ return(run.cache.state_schema) }}
{% endmacro %}


{% macro _state(name) %}
    {{ return(dbt_freshness._quoted(dbt_freshness._state_schema() + ["freshness_state_" ~ name])) }}
{% endmacro %}


{# Statements that write to a state table. `rows` is a list of dicts, or a query for `columns`, by
   default all. In a table with a key, a row that is there already is updated where `condition`
   holds, which may refer to `stored` and `excluded`.

   With `replacing`, other rows go in the same commit. It is `(query, its columns, match)`, as
   `_swap_rows` takes them. #}
{% macro _store(name, rows, columns=none, condition="true", replacing=none) %}
    {% set table = dbt_freshness._state_tables()[name] %}
    {% set relation, is_query = dbt_freshness._state(name), rows is string %}
    {% set columns = (columns or (rows[0] if rows and not is_query else table.columns)) | list %}
    {# In batches, since an engine may limit a statement's length. #}
    {% for batch in ([rows] if is_query or replacing else rows | batch(1000)) %}
        {% set query = batch if is_query else dbt_freshness._values(batch, table.columns) %}
        {% if replacing %}
            {{ dbt_freshness._swap_rows(relation, columns, query, replacing[:2], replacing[2]) }}
        {% elif table.key %}
            {{ dbt_freshness._upsert(relation, table.key.split(", "), columns, query, condition) }}
        {% else %}
            insert into {{ relation }} ({{ columns | join(", ") }}) {{ query }};
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Change the state in a transaction of its own, one process at a time.
   Returns an error's text, or none. #}
{% macro _change_state(statements) %}
    {{ return(dbt_freshness._try_statements(
        dbt_freshness._sql().lock_state.format(dbt_freshness._state("environment")) ~ statements,
        commit=true,
    )) }}
{% endmacro %}


{# The condition for ledger rows that the state does not know yet. #}
{% macro _is_unsettled(settled_id=none) %}
    {{ return(dbt_freshness._sql().is_unsettled.format(
        settled_id or "(select settled_id from %s)" % dbt_freshness._state("environment")
    )) }}
{% endmacro %}
