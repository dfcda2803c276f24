{# What is stored of an `environment`:

     rows, row_count   a query for its ledger rows. Those of a table that others build too must stay
     standing          a table that it was the last to build and that still exists, or none
     relations         its views and state tables, unless another project shares them
     schemas           those that hold nothing else #}
{% macro _find_environment(environment) %}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._ledger() %}
    {% set name, catalog = dbt_freshness._literal(environment), dbt_freshness._ledger_names()[0] %}
    {% set is_build = "kind not in ('observation', 'arrival', 'prune')" %}
    {% set rows %}
        select *
        from {{ ledger }}
        where environment = {{ name }} and kind <> 'prune' and not ({{ is_build }} and fqn in (
            select fqn from {{ ledger }} where environment <> {{ name }} and {{ is_build }}
        ))
    {% endset %}
    {% set summary %}
        select (select count(*) from ({{ rows }}) as own), min(fqn)
        from (
            select *, row_number() over (partition by fqn order by job_ended_at desc, id desc) as n
            from {{ ledger }}
            where environment is not null and {{ is_build }}
        ) as builds
        where n = 1 and environment = {{ name }}
            and not ({{ sql.is_dropped.format("builds", catalog | replace("'", "''")) }})
    {% endset %}
    {% set row_count, standing = dbt_freshness._fetch(summary)[0] %}

    {% set ours, relations, schemas = [], [], [] %}
    {% for view in graph.nodes.values() if view.package_name == "dbt_freshness" and view.alias %}
        {% do ours.extend([view.alias, "_" ~ view.alias]) %}
    {% endfor %}
    {% for row in dbt_freshness._fetch(sql.schemas_with_table.format(
        catalog | replace("'", "''"), "freshness_state_projects"
    )) %}
        {% set is_its_own %}
            select count(*)
            from {{ dbt_freshness._quoted([catalog, row[0], "freshness_state_projects"]) }}
            having bool_and(environment = {{ name }})
        {% endset %}
        {% if dbt_freshness._attempt([is_its_own])[0].value %}
            {% set schema = api.Relation.create(catalog, row[0]) %}
            {% set others = [] %}
            {% for _, table, _, type in list_relations_without_caching(schema) %}
                {% set is_ours = table in ours or table.startswith("freshness_state_") %}
                {% do (relations if is_ours else others).append(
                    api.Relation.create(catalog, row[0], table, type)
                ) %}
            {% endfor %}
            {% do schemas.append(schema) if not others %}
        {% endif %}
    {% endfor %}
    {{ return({
        "rows": rows, "row_count": row_count, "standing": standing, "relations": relations,
        "schemas": schemas,
    }) }}
{% endmacro %}


{# Remove what `_find_environment` has `found`. Returns an error's text, or none. The table that
   tells whose the schema is goes last, so that a removal which is killed can be repeated. #}
{% macro _remove_environment(found) %}
    {% set error = found.row_count and dbt_freshness._prune_ledger(found.rows) %}
    {% if error %} {{ return(error) }} {% endif %}
    {% set last = found.relations | selectattr("identifier", "eq", "freshness_state_projects")
        | list %}
    {% for relation in found.relations | reject("in", last) | list + last %}
        {% do adapter.drop_relation(relation) %}
    {% endfor %}
    {% for schema in found.schemas %} {% do adapter.drop_schema(schema) %} {% endfor %}
    {{ return(dbt_freshness._try_statements("", commit=true)) }}
{% endmacro %}
