{# Statements that claim the views' schema for this target, and store the project's `exposures`
   unless those are none. Both only where they differ from what is `stored`. #}
{% macro _store_project(stored, exposures) %}
    {% set fingerprint = stored.exposures if exposures is none else local_md5(exposures | string) %}
    {% if fingerprint != stored.exposures %}
        {{ dbt_freshness._store("exposures", exposures, replacing=(
            "select " ~ dbt_freshness._literal(project_name),
            ["project"],
            "stored.project = doomed.project",
        )) }}
    {% endif %}
    {% if fingerprint != stored.exposures or not stored.target_schema %}
        {{ dbt_freshness._store(
            "projects",
            [{
                "project": project_name,
                "environment": dbt_freshness._run().context.environment,
                "target_schema": target.schema,
                "exposures_fingerprint": fingerprint,
            }],
            condition="stored.target_schema = excluded.target_schema",
        ) }}
    {% endif %}
{% endmacro %}


{# A hash of which tables and exposures the project has, and of their names. Unlike the next, it
   reads no settings, so a run of one model can afford it. #}
{% macro _project_outline() %}
    {% set lines = dbt_freshness._disabled_nodes() | list %}
    {% for node in graph.sources.values() | list + graph.nodes.values()
        | selectattr("resource_type", "in", ("model", "seed", "snapshot")) | list %}
        {% set meta = node.config.get("meta") or node.get("meta") or {} %}
        {% do lines.append(
            node.unique_id ~ " " ~ node.relation_name ~ " " ~ meta.get("freshness_previously")
        ) %}
    {% endfor %}
    {% for each in graph.exposures.values() %}
        {% do lines.append([
            each.unique_id, each.label, each.type | string, each.url,
            dbt_freshness._owner_text(each.owner), each.depends_on.nodes | sort,
        ] | string) %}
    {% endfor %}
    {{ return(local_md5(lines | sort | join(" "))[:16]) }}
{% endmacro %}


{# A statement that notes the `_project_outline` of a project that is now registered whole. #}
{% macro _store_outline(outline) %}
    update {{ dbt_freshness._state("projects") }} set outline_fingerprint = '{{ outline }}'
    where project = {{ dbt_freshness._literal(project_name) }};
{% endmacro %}


{# One hash of all that installing and registering these tables depend on: the package's code, the
   project, and what `_look_at_storage` has `seen`. So a fingerprint that once had nothing to do
   never has, and nothing needs to withdraw it. It is none where the code cannot be read. #}
{% macro _project_fingerprint(tables, is_whole_project, seen) %}
    {% set code, stored = dbt_freshness._package_fingerprint(), seen.stored %}
    {% if not code or not stored %} {{ return(none) }} {% endif %}
    {% set parts = [
        code,
        tojson(seen.survey, sort_keys=true),
        seen.errors,
        dict(
            stored, now=none, settled_id=none, unsettled_seconds=none, views=none, unchanged=none,
            has_checks=none, unsettled_rows=stored.unsettled_rows >= 0,
        ),
        dbt_freshness._run().context.environment,
        var("dbt_freshness_reporting_timezone", none),
        graph.groups | list,
        graph.groups.values() | map(attribute="owner") | list,
        is_whole_project,
    ] %}
    {% for table in tables | sort(attribute="node.unique_id") %}
        {% set node = table.node %}
        {% do parts.append([
            dict(table, node=none, parents=none),
            table.parents | map(attribute="fqn") | list,
            node.unique_id, node.fqn, node.config, node.tags, node.group, node.source_meta,
            node.depends_on, node.config.get("incremental_strategy") and node.raw_code,
        ]) %}
    {% endfor %}
    {% for exposure in graph.exposures.values() if is_whole_project %}
        {% do parts.append(dict(exposure, created_at=none)) %}
    {% endfor %}
    {{ return(local_md5(parts | string)[:16]) }}
{% endmacro %}


{# Note a `_project_fingerprint` that had nothing to do. A few are kept, since each selection
   has its own. If this fails, the next run only takes longer. #}
{% macro _note_unchanged(fingerprint, stored) %}
    {% set kept = [fingerprint] + (stored.unchanged or "").split()[:15] | list %}
    {% set statement %}
        update {{ dbt_freshness._state("projects") }}
        set unchanged_fingerprints = '{{ kept | join(" ") }}'
        where project = {{ dbt_freshness._literal(project_name) }};
    {% endset %}
    {% do dbt_freshness._try_statements(statement, commit=true) %}
{% endmacro %}
