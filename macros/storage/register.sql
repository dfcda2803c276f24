{# Statements that tell the views about the tables whose declaration has changed. With
   `is_whole_project`, tables that are no longer declared are retired, with their history kept. #}
{% macro _register_tables(tables, is_whole_project) %}
    {% set stored = dbt_freshness._state("declarations") %}
    {% set project = dbt_freshness._literal(project_name) %}
    {% set registered = set((dbt_freshness._run().context.stored.tables or "").split(",")) %}
    {% set declared, fingerprints, changed, edges = {}, [""], [], {} %}
    {% do dbt_freshness._look_at_views(tables) %}
    {% for table in tables if not table.is_ephemeral %}
        {% set row = dbt_freshness._declaration(table) %}
        {% set rival = declared.get(table.fqn, (row,))[0] %}
        {% if (-row.claim, row.unique_id) <= (-rival.claim, rival.unique_id) %}
            {% do declared.update({table.fqn: (row, table)}) %}
        {% endif %}
    {% endfor %}
    {% for row, table in declared.values() %}
        {% set own_edges = dbt_freshness._declared_edges(table) %}
        {% do row.update(fingerprint=local_md5(
            (row, own_edges, table.settings.limits) | string
        )[:16]) %}
        {% do fingerprints.append(row.fingerprint) %}
        {% if row.fingerprint not in registered %}
            {# The mark goes last of all, so that a registration that stops half-way is repeated. #}
            {% do changed.append(dict(row, fingerprint="?" ~ row.fingerprint, retired_at=none)) %}
            {% do edges.update({table.fqn: own_edges}) %}
        {% endif %}
    {% endfor %}

    {# A view that was not selected follows a change of what it reads. #}
    {% set ids = tables | map(attribute="node.unique_id") | list %}
    {% set followers = changed and not is_whole_project
        and dbt_freshness._views_on(changed | map(attribute="unique_id"))
        | reject("in", ids) | list %}
    {% if followers %}
        {{ return(dbt_freshness._register_tables(dbt_freshness._plan(ids + followers), false)) }}
    {% endif %}

    {# In batches, since an engine may limit a statement's length. #}
    {% for batch in changed | batch(500) %}
        {# Two projects may declare one table. It keeps one row, with the stronger claim. #}
        {{ dbt_freshness._store("declarations", batch, condition="
            stored.project is null or stored.claim < excluded.claim
            or (stored.project = excluded.project and %s)" % (
                "true" if is_whole_project
                else "(stored.unique_id = excluded.unique_id or stored.claim = excluded.claim)"
            )
        ) }}
        {% set marks = dbt_freshness._literals(batch | map(attribute="fingerprint")) %}
        {% set accepted = "select fqn from %s where fingerprint in (%s)" % (stored, marks) %}
        {% set its_edges, its_limits = [], [] %}
        {% for row in batch %}
            {% do its_edges.extend(edges[row.fqn]) %}
            {% do its_limits.append(dict(declared[row.fqn][1].settings.limits, fqn=row.fqn)) %}
        {% endfor %}
        {{ dbt_freshness._store_edges(its_edges, accepted) }}
        {{ dbt_freshness._store_limits(its_limits | selectattr("limits_key") | list, accepted) }}
        update {{ stored }} set fingerprint = substr(fingerprint, 2),
            registered_at = coalesce(registered_at, {{ dbt_freshness._now() }})
        where fingerprint in ({{ marks }});
    {% endfor %}

    {% if is_whole_project and registered.difference(fingerprints) %}
        {% set still_declared = [""] + declared | list %}
        {% for table in tables if table.is_deferred %}
            {% do still_declared.append(dbt_freshness._names(table.node).fqn) %}
        {% endfor %}
        {% set is_gone %}
            project = {{ project }} and fqn not in ({{ dbt_freshness._literals(still_declared) }})
        {% endset %}
        {{ dbt_freshness._store_limits([], "select fqn from %s where %s" % (stored, is_gone)) }}
        update {{ stored }} set
            project = null, fingerprint = null, resource_type = 'external', claim = 0,
            retired_at = {{ dbt_freshness._now() }}
        where {{ is_gone }};
    {% endif %}
{% endmacro %}


{% macro _declaration(table) %}
    {% set node, settings = table.node, table.settings %}
    {% set meta = node.config.get("meta") or {} %}
    {% set group = graph.groups.values() | selectattr("name", "eq", node.group) | first
        if node.get("group") %}
    {% set owner = meta.get("owner") or node.get("source_meta", {}).get("owner")
        or (group.owner if group) %}
    {% set tags = node.get("tags", []) + node.config.get("tags", []) %}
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
        "time_column": (settings.basis != "loader" and (
            settings.ingestion_time or settings.loaded_at_query and "its loaded_at_query"
        )) or (settings.event_time if table.is_source else none),
        "is_view": table.is_view,
        "is_listed": not table.is_deferred,
        "propagate": settings.propagate,
        "depth": table.depth,
        "claim": 0 if table.is_deferred else 1 + 2 * settings.has_limit + (not table.is_source),
    }, **dbt_freshness._declared_window(node, settings))) }}
{% endmacro %}


{% macro _owner_text(owner) %}
    {% set owner = owner.get("name") or owner.get("email") if owner is mapping else owner %}
    {{ return(
        owner | join(",") if owner is sequence and owner is not string else owner and owner | string
    ) }}
{% endmacro %}
