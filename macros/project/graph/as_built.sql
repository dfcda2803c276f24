{# A view, plain or materialized, reads what it was built to read, whatever its code says today.
   `repointed` notes each of these tables that differs from its code, and each view behind them that
   is not among them, such as another target's. #}
{% macro _look_at_views(tables) %}
    {% set run = dbt_freshness._run() %}
    {% set declared = set(tables | rejectattr("is_ephemeral") | map(attribute="fqn")) %}
    {% set models = tables | rejectattr("is_source") | rejectattr("is_ephemeral") | list %}
    {% set rounds = [models | map(attribute="fqn") | list] %}
    {% set seen = set(declared) %}
    {% for fqns in rounds if fqns %}
        {% do dbt_freshness._look_at(fqns) %}
        {% set behind = set([]) %}
        {% for fqn in fqns if fqn in declared and run.cache.found[fqn].refreshes_from %}
            {% do behind.update(run.cache.found[fqn].refreshes_from) %}
        {% endfor %}
        {% for fqn in fqns if run.cache.found[fqn].reads %}
            {% do behind.update(run.cache.found[fqn].reads) %}
            {% if fqn not in declared %}
                {% do run.cache.repointed.update({fqn: none}) %}
            {% endif %}
        {% endfor %}
        {% do rounds.append(behind.difference(seen) | list) %}
        {% do seen.update(behind) %}
    {% endfor %}

    {% for table in models %}
        {% set state = run.cache.found[table.fqn] %}
        {% if (state.holds_rows and table.is_view)
            or (state.refreshes_from is defined
                and dbt_freshness._refreshes_from(table) not in (none, table.reads))
            or (state.reads is not none and not (table.is_view and state.reads == table.reads)) %}
            {% do run.cache.repointed.update({table.fqn: table.node.unique_id}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# `table.parents`, but through each view as it was built, or as this run builds it. dbt builds
   first only what the code names, so a table that is reached otherwise is not `is_awaited`.
   A view that cannot be dated is an input itself. #}
{% macro _inputs(table) %}
    {% set run = dbt_freshness._run() %}
    {% if not (run.cache.repointed or table.has_undated_view) %}
        {{ return(table.parents) }}
    {% endif %}

    {% set inputs, seen, detours = [], {}, [] %}
    {% set queue = [
        {"table": table, "fqn": table.fqn, "gate": none, "propagates": true, "is_awaited": true}
    ] %}
    {% for step in queue %}
        {# Only a built view names a model that is now ephemeral. It reads what was left behind. #}
        {% set is_own = step.table and step.table.fqn == step.fqn
            and (loop.first or not step.table.is_ephemeral) %}
        {% set own = step.table if is_own else {"reads": {}} %}
        {% set is_building = own.node and own.node.unique_id in run.context.building %}
        {% set is_repointed = step.fqn in run.cache.repointed and not (is_building and step.is_awaited) %}
        {% set kept = dbt_freshness._refreshes_from(table)
            if loop.first and step.fqn in run.cache.repointed else none %}
        {% set follows_code = kept is none and (own.is_view or loop.first)
            and (is_building or not is_repointed) %}
        {% set built_reads = run.cache.found[step.fqn].reads if is_repointed and kept is none else kept %}
        {% set is_undated = (follows_code and own.is_undated_view) or (
            is_repointed and run.cache.found[step.fqn].basis == "unknown"
            and not run.cache.found[step.fqn].unknown_parents
        ) %}
        {% if is_repointed or is_undated or kept is not none %}
            {% do detours.append(step.fqn) %}
        {% endif %}
        {% if not loop.first
            and (is_undated or (built_reads is none and (is_repointed or not follows_code))) %}
            {% do inputs.append(step) %}
        {% endif %}

        {% for fqn, id in dict(built_reads or {}, **(own.reads if follows_code else {})).items() %}
            {% set node = graph.nodes.get(id) or graph.sources.get(id) %}
            {% set parent = node and dbt_freshness._table(node) %}
            {% set next = dict(
                dbt_freshness._read_through(parent, {"gate": none, "propagates": true})
                    if parent else {"gate": none, "propagates": true},
                table=parent,
                fqn=fqn,
                is_seed=id.startswith("seed."),
                is_awaited=step.is_awaited and fqn in own.reads and not id.startswith("source."),
            ) %}
            {% do next.update(
                gate=step.gate or next.gate, propagates=step.propagates and next.propagates
            ) %}
            {% set key = (fqn, next.gate and next.gate.fqn, next.propagates, next.is_awaited) %}
            {% if key not in seen %}
                {% do seen.update({key: true}) %} {% do queue.append(next) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(inputs if detours else table.parents) }}
{% endmacro %}


{# The ids of the registered views that read these nodes, directly or through other views, by their
   code or as they were built. #}
{% macro _views_on(unique_ids) %}
    {% set run = dbt_freshness._run() %}
    {% set registered = dbt_freshness._rows_or_none(
        "select unique_id, fqn from %s where is_listed and project = %s"
        % (dbt_freshness._state("declarations"), dbt_freshness._literal(project_name))
    ) or [] %}
    {% do dbt_freshness._look_at(registered | map("last")) %}

    {% set readers = {} %}
    {% for id, fqn in registered if id in graph.nodes %}
        {% for parent_id in (run.cache.found[fqn].reads or {}).values() %}
            {% do readers.setdefault(parent_id, []).append(id) %}
        {% endfor %}
    {% endfor %}
    {% for id, node in graph.nodes.items() if node.resource_type == "model"
        and dbt_freshness._is_view(node) %}
        {% for parent_id in node.depends_on.nodes %}
            {% do readers.setdefault(parent_id, []).append(id) %}
        {% endfor %}
    {% endfor %}

    {% set reached = unique_ids | list %}
    {% for id in reached %} {% do reached.extend(readers.pop(id, [])) %} {% endfor %}
    {{ return(registered | map("first") | select("in", set(reached)) | list) }}
{% endmacro %}
