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


{# One hash of all that a registration of these tables depends on, what is `stored` included. So a
   fingerprint that once had nothing to register never has, and nothing needs to withdraw it. #}
{% macro _project_fingerprint(tables, is_whole_project, stored) %}
    {% set parts = [
        dbt_freshness._format_version(),
        dbt_freshness._run().context.state_tables.declarations,
        dbt_freshness._run().context.environment,
        graph.groups.values() | map(attribute="name") | list,
        graph.groups.values() | map(attribute="owner") | list,
        (stored.tables or "").split(",") | sort,
        stored.exposures,
        is_whole_project,
    ] %}
    {% for table in tables | sort(attribute="node.unique_id") %}
        {% set node = table.node %}
        {% do parts.append([
            dict(table, node=none, parents=none, origins=none),
            table.parents | map(attribute="fqn") | list,
            node.unique_id, node.fqn, node.config,
            node.get("tags"), node.get("group"), node.get("source_meta"), node.get("depends_on"),
        ]) %}
    {% endfor %}
    {% for exposure in graph.exposures.values() if is_whole_project %}
        {% do parts.append(dict(exposure, created_at=none)) %}
    {% endfor %}
    {{ return(local_md5(parts | string)[:16]) }}
{% endmacro %}


{# Note a `_project_fingerprint` that had nothing to register. A few are kept, since each selection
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
