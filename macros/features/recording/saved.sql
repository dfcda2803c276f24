{# dbt skips our on-run-end when another fails before it, and held rows would go with the process.
   So each also goes to dbt's target folder, where `dbt-freshness run` looks for it then. #}
{% macro _save_held(held) %}
    {% if dbt_version[:2] == "1." %}
        {% do config.model.write_node(
            adapter.config.project_root,
            adapter.config.target_path ~ "/dbt_freshness_held/%s.json" % local_md5(model.unique_id),
            tojson(held),
        ) %}
    {% endif %}
{% endmacro %}
