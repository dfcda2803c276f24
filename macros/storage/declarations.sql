{# By fqn, the `{row, edges, limits}` to store of these tables. Of two nodes that name one table,
   the stronger claim wins. The row's fingerprint covers all three. #}
{% macro _declarations(tables) %}
    {% set declared = {} %}
    {% for table in tables if not table.is_ephemeral %}
        {% set row = dbt_freshness._declaration(table) %}
        {% set rival = declared[table.fqn].row if table.fqn in declared else none %}
        {% if not rival or row.claim > rival.claim
            or (row.claim == rival.claim and row.unique_id < rival.unique_id) %}
            {% set whole = {
                "row": row,
                "edges": dbt_freshness._declared_edges(table),
                "limits": dict(table.settings.limits, fqn=table.fqn),
            } %}
            {% do row.update(fingerprint=local_md5(whole | string)[:16]) %}
            {% do declared.update({table.fqn: whole}) %}
        {% endif %}
    {% endfor %}
    {{ return(declared) }}
{% endmacro %}


{# Statements that store some `_declarations`. Until the last one each fingerprint starts with a
   question mark, so that a registration that stops half-way is repeated. #}
{% macro _store_declarations(changed, is_whole_project) %}
    {% set stored = dbt_freshness._state("declarations") %}
    {# Two projects may declare one table. It keeps one row, with the stronger claim. #}
    {% set is_accepted %}
        stored.project is null
        or stored.claim < excluded.claim
        or stored.project = excluded.project
        {% if not is_whole_project %}
            and (stored.unique_id = excluded.unique_id or stored.claim = excluded.claim)
        {% endif %}
    {% endset %}
    {% for batch in changed | batch(500) %}
        {% set rows, edges = [], [] %}
        {% for each in batch %}
            {% set mark = "?" ~ each.row.fingerprint %}
            {% do rows.append(dict(each.row, fingerprint=mark, retired_at=none)) %}
            {% do edges.extend(each.edges) %}
        {% endfor %}
        {% set limits = batch | map(attribute="limits") | selectattr("limits_key") | list %}
        {% set marks = dbt_freshness._literals(rows | map(attribute="fingerprint")) %}
        {% set accepted %}
            select fqn from {{ stored }} where fingerprint in ({{ marks }})
        {% endset %}
        {{ dbt_freshness._store("declarations", rows, condition=is_accepted) }}
        {{ dbt_freshness._store_edges(edges, accepted) }}
        {{ dbt_freshness._store_limits(limits, accepted) }}
        update {{ stored }} set
            fingerprint = substr(fingerprint, 2),
            registered_at = coalesce(registered_at, {{ dbt_freshness._now() }})
        where fingerprint in ({{ marks }});
    {% endfor %}
{% endmacro %}


{# Statements that retire the project's other tables. Their history is kept, and ends at
   `retired_at`, so their limits must not end before. #}
{% macro _retire_all_but(fqns, unique_ids) %}
    {% set stored = dbt_freshness._state("declarations") %}
    {% set is_gone %}
        project = {{ dbt_freshness._literal(project_name) }}
        and fqn not in ({{ dbt_freshness._literals([""] + fqns) }})
        and unique_id not in ({{ dbt_freshness._literals([""] + unique_ids) }})
    {% endset %}
    update {{ stored }}
    set fingerprint = '?', retired_at = coalesce(retired_at, {{ dbt_freshness._now() }})
    where {{ is_gone }};
    {{ dbt_freshness._store_limits([], "select fqn from %s where %s" % (stored, is_gone)) }}
    update {{ stored }}
    set project = null, fingerprint = null, resource_type = 'external', claim = 0
    where {{ is_gone }};
{% endmacro %}


{# One table's row. What it reads of the node is also in `_project_fingerprint`. #}
{% macro _declaration(table) %}
    {% set node, settings = table.node, table.settings %}
    {% set meta = node.config.get("meta") or {} %}
    {% set group = graph.groups.values() | selectattr("name", "eq", node.group) | first
        if node.get("group") %}
    {% set owner = meta.get("owner") or node.get("source_meta", {}).get("owner")
        or (group.owner if group) %}
    {% set tags = node.get("tags", []) | list + node.config.get("tags", []) | list %}
    {{ return(dict({
        "fqn": table.fqn,
        "table_catalog": table.table_catalog,
        "table_schema": table.table_schema,
        "table_name": table.table_name,
        "project": project_name,
        "environment": dbt_freshness._run().context.environment,
        "unique_id": node.unique_id,
        "resource_type": node.resource_type | string,
        "materialized": node.config.get("materialized"),
        "owner": dbt_freshness._owner_text(owner) if owner else none,
        "tags": tags | unique | sort | join(",") or none,
        "layer": node.fqn[1] if node.resource_type == "model" and node.fqn[1] != node.name
            else node.resource_type | string,
        "group_by": settings.group_by,
        "retired_groups": settings.retired_groups,
        "missing_partition": settings.partitions.if_missing if settings.partitions else none,
        "time_column": (settings.basis != "loader" and (
            settings.ingestion_time or settings.loaded_at_query and "its loaded_at_query"
        )) or (settings.event_time if table.is_source else none),
        "is_view": table.is_view,
        "is_listed": not table.is_deferred,
        "propagate": settings.propagate,
        "depth": table.depth,
        "claim": 0 if table.is_deferred
            else 1 + (2 if settings.has_limit else 0) + (0 if table.is_source else 1),
    }, **dbt_freshness._declared_window(node, settings))) }}
{% endmacro %}


{% macro _owner_text(owner) %}
    {% set owner = owner.get("name") or owner.get("email") if owner is mapping else owner %}
    {{ return(
        owner | join(",") if owner is sequence and owner is not string else owner and owner | string
    ) }}
{% endmacro %}
