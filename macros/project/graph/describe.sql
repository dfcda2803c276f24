{# What the package needs to know of one node. `known` already describes its parents. #}
{% macro _describe(node, known) %}
    {% set is_deferred = node.get("defer_relation") and dbt_freshness._is_deferred(node) %}
    {% set parents, reads, depths, named_parents = {}, {}, [0], [] %}
    {% for id in node.get("depends_on", {}).get("nodes", []) if id in known %}
        {% set parent = known[id] %}
        {% do named_parents.append(parent) %}
        {% do depths.append(parent.depth + 1) %}
        {% set itself = {
            "table": parent, "fqn": parent.fqn, "gate": none, "propagates": true,
            "is_seed": id.startswith("seed."), "is_awaited": not parent.is_source,
        } %}
        {% for stored in (parent.parents if parent.is_view else [itself]) %}
            {# A deferred view reads the other environment's tables, even where we have our own. #}
            {% set elsewhere = is_deferred and stored.table.node.get("defer_relation") %}
            {% set fqn = dbt_freshness._names(elsewhere).fqn if elsewhere else stored.fqn %}
            {% set read = dict(stored, fqn=fqn) if parent.settings.propagate == "always"
                else dict(stored, fqn=fqn, **dbt_freshness._read_through(parent, stored)) %}
            {% do parents.update({(fqn, read.gate and read.gate.fqn, read.propagates): read}) %}
        {% endfor %}
        {% set named = parent.reads if parent.is_ephemeral else {parent.fqn: id} %}
        {% for own_fqn, read_id in named.items() %}
            {% set elsewhere = is_deferred and known[read_id].node.get("defer_relation") %}
            {% set fqn = dbt_freshness._names(elsewhere).fqn if elsewhere else own_fqn %}
            {% do reads.update({fqn: read_id}) %}
        {% endfor %}
    {% endfor %}

    {% set materialized = node.config.get("materialized") %}
    {% set settings, is_view = dbt_freshness._settings(node), dbt_freshness._is_view(node) %}
    {{ return(dict(
        dbt_freshness._names(node.defer_relation if is_deferred else node),
        node=node,
        settings=settings,
        is_source=node.resource_type == "source",
        is_view=is_view,
        is_ephemeral=materialized == "ephemeral",
        is_deferred=true if is_deferred else false,
        parents=parents.values() | list,
        reads=reads,
        depth=depths | max,
        **dbt_freshness._dating(node, settings, is_view, named_parents)
    )) }}
{% endmacro %}


{# How a table's `freshness_propagate` changes the `gate` and `propagates` of what it passes on.
   One with no limit is never late. #}
{% macro _read_through(table, read) %}
    {% set propagate = table.settings.propagate %}
    {% set is_gate = propagate == "when_late" and not table.is_ephemeral %}
    {{ return({
        "gate": table if is_gate else read.gate,
        "propagates": read.propagates and propagate != "never"
            and (table.settings.has_limit or not is_gate),
    }) }}
{% endmacro %}


{% macro _is_view(node) %}
    {{ return(node.config.get("materialized") in ("view", "ephemeral", "table_function")) }}
{% endmacro %}


{# dbt's own rule for when `ref` points to the other environment. #}
{% macro _is_deferred(node) %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.selected is none %}
        {% do run.cache.update(selected=set(selected_resources)) %}
    {% endif %}
    {{ return(
        invocation_args_dict.get("defer")
        and node.unique_id not in run.cache.selected and node.unique_id not in run.context.building and (
            invocation_args_dict.get("favor_state")
            or not adapter.get_relation(node.database, node.schema, node.alias)
        )
    ) }}
{% endmacro %}


{# A relation's names as the warehouse holds them: the engine may fold what dbt does not quote. #}
{% macro _names(node) %}
    {% set relation, parts = node.get("relation_name") or "", [] %}
    {% set folds = dbt_freshness._sql().folds_names %}
    {% for part in [
        node.database or target.database,
        node.schema,
        node.get("identifier") or node.alias,
    ] %}
        {% set is_folded = folds == "all" or (folds and '"%s"' % part not in relation) %}
        {# In an unquoted name only ASCII letters are folded, as they are in bytes. #}
        {% do parts.append(
            part if not is_folded else part.lower() if folds == "all"
            else part.encode().lower().decode()
        ) %}
    {% endfor %}
    {% if node.resource_type == "source" %}
        {% set resolve = adapter.dispatch("_resolve_source", "dbt_freshness") %}
        {% set parts, relation = resolve(parts, relation) %}
    {% endif %}
    {% set fqn = parts | join(".")
        ~ (dbt_freshness._sharing(node).suffix if node.resource_type == "source" else "") %}
    {{ return({
        "fqn": fqn,
        "fqn_literal": "'%s'" % fqn | replace("'", "''"),
        "table_catalog": parts[0],
        "table_schema": parts[1],
        "table_name": parts[2],
        "relation": relation,
    }) }}
{% endmacro %}
