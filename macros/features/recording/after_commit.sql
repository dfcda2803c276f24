{# What could fail a model, were it read in the model's transaction, is read afterwards. This has
   dbt record the build after its commit, and so still before its children start. #}
{% macro _postpone_record() %}
    {% do dbt_freshness._run().cache.is_committed.update({model.unique_id: false}) %}
    {% do post_hooks.append(
        {"sql": "{{ dbt_freshness._record_after_commit() }}", "transaction": false}
    ) %}
{% endmacro %}


{% macro _record_after_commit() %}
    {% set run = dbt_freshness._run() %}
    {% do run.cache.is_committed.update({model.unique_id: true}) %}
    {% do run.cache.recorded.pop(model.unique_id) %}
    {{ return(dbt_freshness.record()) }}
{% endmacro %}


{# At the end of a run: the groups of what it built, and the future times that it came across. #}
{% macro _measure_after_run(results) %}
    {% set run, grouped = dbt_freshness._run(), [] %}
    {% for id in results | selectattr("status", "eq", "success") | map(attribute="node.unique_id")
        if id in run.cache.recorded %}
        {% set table = run.cache.tables[id] %}
        {% if run.cache.is_committed.get(id) is false %}
            {% do run.outbox.warnings.append(
                "the build of %s was not recorded, because its materialization" % table.fqn
                ~ " does not end with run_hooks(post_hooks, inside_transaction=false). Add that."
            ) %}
        {% elif table.settings.group_by and not table.is_view %} {% do grouped.append(table) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._store_future_times() %}
    {% for reading in dbt_freshness._readings(grouped, dbt_freshness._now()) if reading.clock %}
        {% do dbt_freshness._measure_groups(reading) %}
    {% endfor %}
{% endmacro %}
