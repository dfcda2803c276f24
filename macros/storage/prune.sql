{# Delete the ledger rows of the query `old_rows`, which lie before `horizon`. A row that came since
   the settling has not been counted yet, and stays. With no horizon the rows are nobody's history,
   and all go. Returns an error's text, or none.

   A marker tells every environment, later ones too, where the ledger has gaps. Where rows are
   sealed, it also keeps the highest number from being deleted and given again. #}
{% macro _prune_ledger(old_rows, horizon=none) %}
    {% set names, context = dbt_freshness._ledger_names(), dbt_freshness._run().context %}
    {% set now = dbt_freshness._fetch("select cast(%s as varchar)" % dbt_freshness._now())[0][0] %}
    {% set marker = {
        "kind": "prune",
        "system": "dbt",
        "fqn": names | join("."),
        "table_catalog": names[0],
        "table_schema": names[1],
        "table_name": names[2],
        "environment": context.environment if horizon else none,
        "fresh_at": horizon,
        "job_ended_at": now,
    } %}
    {% set statements %}
        {{ dbt_freshness._append_rows([marker]) }}
        {{ dbt_freshness._seal_ledger(names) }}
        delete from {{ dbt_freshness._ledger() }} where id in (
            select id from ({{ old_rows }}) as old
            {% if horizon %} where not ({{ dbt_freshness._is_unsettled() }}) {% endif %}
        );
    {% endset %}
    {{ return(dbt_freshness._try_statements(statements, commit=true)) }}
{% endmacro %}
