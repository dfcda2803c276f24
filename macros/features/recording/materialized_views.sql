{# dbt only refreshes a materialized view that exists, whatever its code now says. So its ledger
   rows carry on what it was created to read. This gives that, or none for any other table. #}
{% macro _refreshes_from(table) %}
    {{ return(
        dbt_freshness._run().cache.found.get(table.fqn, {}).get("refreshes_from")
        if table.node.config.get("materialized") == "materialized_view" else none
    ) }}
{% endmacro %}


{# The ledger's `reads` for a new row of this table. #}
{% macro _reads_to_store(table) %}
    {% if table.node.config.get("materialized") != "materialized_view" %}
        {{ return(tojson(table.reads) if table.is_view else none) }}
    {% endif %}
    {% set kept = dbt_freshness._refreshes_from(table) %}
    {{ return(tojson({"refreshes_from": table.reads if kept is none else kept})) }}
{% endmacro %}


{# In a model's hook: one that has just been created reads what its code says. #}
{% macro _note_new_definition(table) %}
    {% set kept = dbt_freshness._refreshes_from(table) %}
    {% if kept is none or kept == table.reads %} {{ return(none) }} {% endif %}
    {% if dbt_freshness._keeps_definition() %}
        {% do log(
            "dbt_freshness: %s still reads what it was created to read." % table.fqn
            ~ " To apply its new code, build it with --full-refresh.",
            info=true,
        ) %}
    {% else %} {% do dbt_freshness._run().cache.found[table.fqn].update(refreshes_from=none) %}
    {% endif %}
{% endmacro %}


{% macro _keeps_definition() %}
    {% set existing = load_cached_relation(this) %}
    {{ return(existing and existing.is_materialized_view and not should_full_refresh()) }}
{% endmacro %}


{# When a materialized view's config has changed, dbt alters it and does not refresh it. #}
{% macro _was_only_altered() %}
    {% set main = load_result("main") %}
    {{ return(
        dbt_freshness._keeps_definition()
        and "REFRESH" not in (main.response if main else "") | string | upper
    ) }}
{% endmacro %}
