{# Whether one of the package's models has to work its query out. That is most of what it costs, so
   a run that will leave the view as it is does not. `dbt compile` always does. #}
{% macro _needs_query() %}
    {{ return(execute and not (
        dbt_freshness._run().context.can_write_state and dbt_freshness._view_state().is_current
    )) }}
{% endmacro %}


{# `{fingerprint, is_current}` of the view that is being built. The fingerprint is of all that its
   query is made from, or where the package's code cannot be read, of that `query`. #}
{% macro _view_state(query=none) %}
    {% set parts = [
        dbt_freshness._package_fingerprint() or query,
        model.raw_code,
        model.description,
        model.columns,
        dbt_freshness._ledger(),
        dbt_freshness._state_schema(),
        model.relation_name,
    ] %}
    {% for id in model.depends_on.nodes %}
        {% do parts.append(graph.nodes[id].relation_name) %}
    {% endfor %}
    {% set fingerprint, existing = local_md5(parts | string), load_cached_relation(this) %}
    {{ return({
        "fingerprint": fingerprint,
        "is_current": existing and existing.is_view
            and fingerprint in (dbt_freshness._run().context.stored.views or ""),
    }) }}
{% endmacro %}
