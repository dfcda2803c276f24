{# A view, plain or materialized, reads what it was built to read, whatever its code says today.
   `repointed` notes each of these tables that differs from its code, and each view behind them that
   is not among them, such as another target's. #}
{% macro _look_at_views(tables) %}
    {% set cache = dbt_freshness._run().cache %}
    {% set relations = tables | rejectattr("is_ephemeral") | list %}
    {% set models = relations | rejectattr("is_source") | list %}
    {% do dbt_freshness._look_at(models | map(attribute="fqn")) %}

    {% set declared, behind = set(relations | map(attribute="fqn")), set([]) %}
    {% for table in models %}
        {% set state = cache.found[table.fqn] %}
        {% set kept = state.refreshes_from if table.materialized == "materialized_view" else none %}
        {% do behind.update(state.reads or kept or []) %}
        {% if (table.is_view and (state.holds_rows or state.outside))
            or kept not in (none, table.reads)
            or (state.reads is not none and not (table.is_view and state.reads == table.reads)) %}
            {% do cache.repointed.update({table.fqn: table.node.unique_id}) %}
        {% endif %}
    {% endfor %}

    {% for _ in range(1000) %}
        {% set unseen = behind.difference(declared) | list %}
        {% if not unseen %} {% break %} {% endif %}
        {% do declared.update(unseen) %}
        {% do dbt_freshness._look_at(unseen) %}
        {% for fqn in unseen if cache.found[fqn].reads is not none %}
            {% do behind.update(cache.found[fqn].reads) %}
            {% do cache.repointed.update({fqn: none}) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The ids of the registered tables among these nodes and among the views that read them, directly
   or through other views, by their code or as they were built. #}
{% macro _views_on(unique_ids) %}
    {% set query %}
        select unique_id, fqn from {{ dbt_freshness._state("declarations") }}
        where is_listed and project = {{ dbt_freshness._literal(project_name) }}
    {% endset %}
    {% set registered = dbt_freshness._rows_or_none(query) or [] %}
    {% do dbt_freshness._look_at(registered | map(attribute="fqn")) %}

    {% set found, readers = dbt_freshness._run().cache.found, {} %}
    {% for row in registered if row.unique_id in graph.nodes %}
        {% for parent_id in (found[row.fqn].reads or {}).values() %}
            {% do readers.setdefault(parent_id, []).append(row.unique_id) %}
        {% endfor %}
    {% endfor %}
    {% for id, node in graph.nodes.items() if node.resource_type == "model"
        and node.config.materialized in ("view", "ephemeral", "table_function") %}
        {% for parent_id in node.depends_on.nodes %}
            {% do readers.setdefault(parent_id, []).append(id) %}
        {% endfor %}
    {% endfor %}

    {% set reached = unique_ids | list %}
    {% for position in range(100000) %}
        {% if position == reached | length %} {% break %} {% endif %}
        {% do reached.extend(readers.pop(reached[position], [])) %}
    {% endfor %}
    {{ return(registered | map(attribute="unique_id") | select("in", set(reached)) | list) }}
{% endmacro %}


{# The ledger's `reads` for a new row of this table: JSON, or none. #}
{% macro _reads_to_store(table, outside=none) %}
    {% set reads = dict(table.reads) if table.is_view else {} %}
    {% if table.materialized == "materialized_view" %}
        {% set kept = dbt_freshness._refreshes_from(table) %}
        {% do reads.update(refreshes_from=table.reads if kept is none else kept) %}
    {% endif %}
    {% if outside %} {% do reads.update(outside=outside) %} {% endif %}
    {{ return(tojson(reads) if reads or table.is_view else none) }}
{% endmacro %}
