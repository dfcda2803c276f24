{# What one invocation's hooks share. dbt has no place for that, and users' macros walk and
   serialise `graph`. So it is kept in this package's own `selectors`, which dbt never reads.
   dbt 2 has only `graph`. #}
{% macro _run() %}
    {% if not execute %} {{ return({"settings": {}}) }} {% endif %}
    {% set home = adapter.config.load_dependencies()["dbt_freshness"].manifest_selectors
        if dbt_version[:2] == "1." else graph %}
    {% if "dbt_freshness" not in home or home["dbt_freshness"]["invocation_id"] != invocation_id %}
        {% set run = {
            "invocation_id": invocation_id,
            "can_write_ledger": false,
            "can_read_state": false,
            "can_write_state": false,
            "environment": [project_name, target.database, target.schema] | join("."),
            "settings": {},
            "tables": {},
            "building": set([]),
            "found": {},
            "repointed": {},
            "built": {},
            "pending": {},
            "recorded": {},
            "window_builds": {},
            "new_views": [],
            "warnings": [],
            "unrecorded": {},
            "is_committed": {},
            "clocks": {},
            "new_future_times": {},
        } %}
        {# Under `dbt clone` several threads get here first at once, and must all keep one dict. #}
        {% if home.setdefault("dbt_freshness", run)["invocation_id"] != invocation_id %}
            {% do home.update(dbt_freshness=run) %}
        {% endif %}
    {% endif %}
    {{ return(home["dbt_freshness"]) }}
{% endmacro %}
