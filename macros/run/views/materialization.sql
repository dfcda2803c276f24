{# dbt's own view materialization swaps relations, which on Postgres drops the views on them and
   their grants. This one replaces a view in place, and only when its definition has changed. #}
{% materialization freshness_view, default %}
    {% set run, relation = dbt_freshness._run(), this.incorporate(type="view") %}
    {% set existing = load_cached_relation(this) %}
    {% if not (run.context.can_write_state or (run.context.can_add_views and not existing)) %}
        {% do store_raw_result("main", message="left as it is", code="NO-OP", rows_affected=0) %}
        {{ return({"relations": []}) }}
    {% endif %}

    {% set state = dbt_freshness._view_state(sql) %}
    {% set is_current, fingerprint = state.is_current, state.fingerprint %}
    {% set hooks = (pre_hooks + post_hooks) | map(attribute="sql") | map("replace", " ", "") %}
    {% if (
        is_current
        and not config.get("grants")
        and not hooks | reject("eq", "{{dbt_freshness.record()}}") | list
    ) %}
        {% do store_raw_result("main", message="up to date", code="NO-OP", rows_affected=0) %}
        {{ return({"relations": [relation]}) }}
    {% endif %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% if is_current %} {% call statement("main") %} select 1 {% endcall %}
    {% else %}
        {% if existing and not existing.is_view %} {% do adapter.drop_relation(existing) %}
        {% endif %}
        {% call statement("main") %}
            {{ dbt_freshness._replace_view(relation, sql, model.config.meta.get("is_heavy")) }}
        {% endcall %}
        {% do persist_docs(relation, model) %}
    {% endif %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {# Grants that were given by hand stay. #}
    {% do apply_grants(relation, config.get("grants"), should_revoke=false) %}
    {% do adapter.commit() %}
    {% if not is_current %}
        {% do run.outbox.new_views.append({"name": model.name, "fingerprint": fingerprint}) %}
    {% endif %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}
