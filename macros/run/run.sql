{# What one invocation's hooks share. `graph` is the only object that dbt hands to all of them. #}
{% macro _run() %}
    {% if not execute %} {{ return({"settings": {}}) }} {% endif %}
    {% if graph.get("dbt_freshness", {}).get("invocation_id") != invocation_id %}
        {% do graph.update(dbt_freshness={
            "invocation_id": invocation_id,
            "can_write_ledger": false,
            "can_read_state": false,
            "can_write_state": false,
            "environment": [project_name, target.database, target.schema] | join("."),
            "settings": {},
            "tables": {},
            "built": {},
            "pending": {},
            "recorded": {},
            "window_builds": {},
            "new_views": [],
            "warnings": [],
        }) %}
    {% endif %}
    {{ return(graph.dbt_freshness) }}
{% endmacro %}
