{# `table.parents`, but through each view as it was built, or as this run builds it. #}
{% macro _inputs(table) %}
    {{ return(
        dbt_freshness._inputs_as_built(table)
        if table.reads_deferred_view or dbt_freshness._run().cache.repointed else table.parents
    ) }}
{% endmacro %}


{# dbt builds first only what the code names, so a table that is reached otherwise is not
   `is_awaited`. #}
{% macro _inputs_as_built(table) %}
    {% set inputs, seen, detours, plain = [], {}, [], {"gate": none, "propagates": true} %}
    {% set queue = [dict(plain, table=table, fqn=table.fqn, is_awaited=true)] %}
    {% for position in range(100000) %}
        {% if position == queue | length %} {% break %} {% endif %}
        {% set step = queue[position] %}
        {% set built = dbt_freshness._as_built(step, table, is_reader=position == 0) %}
        {% if built.is_detour %} {% do detours.append(step.fqn) %} {% endif %}
        {% if built.is_input and position > 0 %} {% do inputs.append(step) %} {% endif %}

        {% for fqn, id in built.reads.items() %}
            {% set node = graph.nodes.get(id) or graph.sources.get(id) %}
            {% set parent = node and dbt_freshness._table(node) %}
            {% set through = dbt_freshness._read_through(parent, plain) if parent else plain %}
            {% set next = {
                "table": parent,
                "fqn": fqn,
                "gate": step.gate or through.gate,
                "propagates": step.propagates and through.propagates,
                "is_seed": id.startswith("seed."),
                "is_awaited": step.is_awaited and fqn in built.by_code
                    and not id.startswith("source."),
            } %}
            {% set key = (fqn, next.gate and next.gate.fqn, next.propagates, next.is_awaited) %}
            {% if key not in seen %}
                {% do seen.update({key: true}) %} {% do queue.append(next) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(inputs if detours else table.parents) }}
{% endmacro %}


{# One relation on the way up from a `reader`: what it `reads`, what it would read `by_code`, and
   whether that `is_detour`. It `is_input` if its own ledger row counts. That of a view does when

   - it cannot be dated, since it names a hard-coded table or was built in a trial;
   - it is another target's and the reader is a view, whose edges that target never updates. #}
{% macro _as_built(step, reader, is_reader) %}
    {% set run = dbt_freshness._run() %}
    {% set found = run.cache.found.get(step.fqn, {}) %}
    {# Only a built view names a model that is now ephemeral. It reads what was left behind. #}
    {% set is_own = step.table and step.table.fqn == step.fqn
        and (is_reader or not step.table.is_ephemeral) %}
    {% set own = step.table if is_own else {"reads": {}} %}
    {% set is_building = is_own and own.node.unique_id in run.context.building %}
    {% set differs = step.fqn in run.cache.repointed %}
    {% set is_repointed = differs and not (is_building and step.is_awaited) %}

    {% set kept = dbt_freshness._refreshes_from(reader) if is_reader and differs else none %}
    {% set follows_code = kept is none and (own.is_view or is_reader)
        and (is_building or not is_repointed) %}
    {% set built_reads = found.reads if is_repointed and kept is none else kept %}
    {% set is_view = built_reads is not none or (follows_code and not is_repointed) %}

    {% set is_undated = run.cache.built.get(step.fqn, found).outside
        or (is_repointed and found.basis == "unknown" and not found.unknown_parents) %}
    {% set is_foreign = (own.is_deferred or not is_own)
        and (reader.is_view or run.cache.found.get(reader.fqn, {}).get("reads")) %}
    {% set view_counts = is_view and (is_undated or is_foreign) %}
    {{ return({
        "reads": dict(built_reads or {}, **(own.reads if follows_code else {})),
        "by_code": own.reads,
        "is_input": view_counts or not is_view,
        "is_detour": view_counts or is_repointed or kept is not none,
    }) }}
{% endmacro %}


{# dbt only refreshes a materialized view that exists, whatever its code now says. So its ledger
   rows carry on what it was created to read. This gives that, or none for any other table. #}
{% macro _refreshes_from(table) %}
    {{ return(
        dbt_freshness._run().cache.found.get(table.fqn, {}).get("refreshes_from")
        if table.materialized == "materialized_view" else none
    ) }}
{% endmacro %}
