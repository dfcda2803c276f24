{# What the package needs to know of one node. `known` already describes its parents.

     parents               the stored tables that it reads, through views and ephemeral models, as
                           `{table, fqn, gate, propagates, is_seed, is_awaited}`. `gate` is the
                           `when_late` table on the way. dbt does not wait for a source
     reads                 the fqn of each relation that its SQL names, with that node's id
     is_reference          it is, or descends from, a table whose times may rightly be old
     reads_deferred_view   it reads another target's view, directly or through views #}
{% macro _describe(node, known) %}
    {% set is_deferred = node.get("defer_relation") and dbt_freshness._is_deferred(node) %}
    {% set parents, reads, named = {}, {}, [] %}
    {% for id in node.get("depends_on", {}).get("nodes", []) if id in known %}
        {% set parent = known[id] %}
        {% do named.append(parent) %}
        {% set itself = {
            "table": parent, "fqn": parent.fqn, "gate": none, "propagates": true,
            "is_seed": id.startswith("seed."), "is_awaited": not parent.is_source,
        } %}
        {# A deferred view reads the other environment's tables, even where we have our own. #}
        {% for stored in (parent.parents if parent.is_view else [itself]) %}
            {% set fqn = is_deferred and stored.table.deferred_fqn or stored.fqn %}
            {% set read = dict(stored, fqn=fqn) if parent.settings.propagate == "always"
                else dict(stored, fqn=fqn, **dbt_freshness._read_through(parent, stored)) %}
            {% do parents.update({(fqn, read.gate and read.gate.fqn, read.propagates): read}) %}
        {% endfor %}
        {% set relations = parent.reads if parent.is_ephemeral else {parent.fqn: id} %}
        {% for fqn, read_id in relations.items() %}
            {% do reads.update({is_deferred and known[read_id].deferred_fqn or fqn: read_id}) %}
        {% endfor %}
    {% endfor %}

    {% set materialized = node.config.get("materialized") %}
    {# Only these checks read a view's own times. #}
    {% set node = dbt_freshness._with_passed_times(node) if materialized == "view"
        and modules.re.search(
            "freshness_(group_by|partitions)|['\"](freshness|ingestion_delay)['\"]",
            node.config.get("meta") | string,
        ) else node %}
    {% set settings = dbt_freshness._settings(node) %}
    {% set is_view = materialized in ("view", "ephemeral", "table_function") %}
    {% set views = named | selectattr("is_view") | list %}
    {% set elsewhere = node.get("defer_relation") and dbt_freshness._names(node.defer_relation) %}
    {{ return(dict(
        elsewhere if is_deferred else dbt_freshness._names(node),
        node=node,
        settings=settings,
        materialized=materialized,
        is_source=node.resource_type == "source",
        is_view=is_view,
        is_ephemeral=materialized == "ephemeral",
        is_deferred=true if is_deferred else false,
        deferred_fqn=elsewhere and elsewhere.fqn,
        parents=parents.values() | list,
        reads=reads,
        depth=named | map(attribute="depth") | max + 1 if named else 0,
        is_reference=node.resource_type == "seed" or settings.propagate == "never"
            or settings.basis == "inherited" or true in named | map(attribute="is_reference"),
        reads_deferred_view=true in views | map(attribute="is_deferred")
            or true in views | map(attribute="reads_deferred_view"),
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


{# dbt's own rule for when `ref` points to the other environment. dbt 2 has applied it already, to
   all of a node's names but its `relation_name`. #}
{% macro _is_deferred(node) %}
    {% set run, other = dbt_freshness._run(), node.defer_relation %}
    {% set has_moved = node.relation_name != other.relation_name
        and [node.database, node.schema, node.alias]
        == [other.database, other.schema, other.alias] %}
    {% if run.cache.selected is none %}
        {% do run.cache.update(selected=set(selected_resources)) %}
    {% endif %}
    {{ return(
        invocation_args_dict.get("defer") and node.unique_id not in run.cache.selected
        and node.unique_id not in run.context.building and (
            has_moved or invocation_args_dict.get("favor_state")
            or not adapter.get_relation(node.database, node.schema, node.alias)
        )
    ) }}
{% endmacro %}


{# A relation's names as the warehouse holds them. #}
{% macro _names(node) %}
    {% set is_source = node.get("resource_type") == "source" %}
    {% set parts, relation = adapter.dispatch("_stored_names", "dbt_freshness")(
        [node.database or target.database, node.schema, node.get("identifier") or node.alias],
        node.get("relation_name") or "",
        is_source,
    ) %}
    {% set fqn = parts | join(".") ~ (dbt_freshness._sharing(node).suffix if is_source else "") %}
    {{ return({
        "fqn": fqn,
        "fqn_literal": "'" ~ fqn | replace("'", "''") ~ "'",
        "table_catalog": parts[0],
        "table_schema": parts[1],
        "table_name": parts[2],
        "relation": relation,
    }) }}
{% endmacro %}
