{# Record which tables this run could not build, and because of which node. Of a result only the
   status is read: its message may quote a row. #}
{% macro _record_failures(results) %}
    {% set run = dbt_freshness._run() %}
    {% set succeeded, built, unbuilt, needs = [], [], {}, {} %}
    {% for result in results %}
        {% set node = graph.nodes.get(result.node.unique_id) or result.node %}
        {% set kind = node.unique_id.split(".")[0] %}
        {% set is_table = kind in ("model", "seed", "snapshot")
            and node.package_name != "dbt_freshness" and node.config.materialized != "ephemeral" %}
        {% if result.status in ("success", "pass", "warn") %}
            {% do succeeded.append(node.unique_id) %}
            {% do built.append(dbt_freshness._names(node).fqn) if is_table %}
        {% elif result.status in ("error", "fail", "partial success", "skipped") %}
            {% do unbuilt.update({node.unique_id: dbt_freshness._names(node).fqn}) if is_table %}
            {# dbt skips what descends from a failed model, or from all that a failed test reads. #}
            {% do needs.update({
                node.unique_id: [node.tested_node_unique_id]
                if kind == "unit_test" and node.tested_node_unique_id
                else node.depends_on.nodes | list if kind in ("test", "unit_test")
                else [node.unique_id]
            }) if result.status != "skipped" %}
        {% endif %}
    {% endfor %}

    {% set watched, upstream, failures = set([]), {}, [] %}
    {% for ids in needs.values() %} {% do watched.update(ids) %} {% endfor %}
    {% for table in dbt_freshness._plan(unbuilt | list) %}
        {% set id = table.node.unique_id %}
        {% set above = set([id] if id in watched else []) %}
        {% for parent in table.node.get("depends_on", {}).get("nodes", []) %}
            {% do above.update(upstream.get(parent, [])) %}
        {% endfor %}
        {% do upstream.update({id: above | list}) %}
        {# A model that failed by itself was skipped for nobody's sake. #}
        {% for failed in ([] if id not in unbuilt else [id] if id in needs else needs | list)
            if needs[failed] and not needs[failed] | reject("in", above) | list %}
            {% set subject = graph.nodes.get(failed, {}).get("attached_node") %}
            {% do failures.append({
                "fqn": unbuilt[id],
                "failed_node": failed,
                "failed_fqn": run.cache.tables[
                    subject if subject in needs[failed] else needs[failed][0]
                ].fqn,
            }) %}
        {% endfor %}
    {% endfor %}

    {% set error = (failures or run.context.stored.has_failures) and dbt_freshness._try_statements(
        dbt_freshness._store_failures(failures, built, succeeded), commit=true
    ) %}
    {% if error %}
        {% do run.outbox.warnings.append("this run's failures were not stored (" ~ error ~ ").") %}
    {% endif %}
{% endmacro %}
