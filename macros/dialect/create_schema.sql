{# dbt calls this for each missing schema before any hook runs, and stops if it fails. Where the
   role may not create the views' schema, leave it out: the start of the run then warns. #}
{% macro create_schema(relation) %}
    {% set view = graph.nodes.get("model.dbt_freshness.freshness_current") %}
    {% if adapter.type() == "postgres" and view and view.schema == relation.schema %}
        {% call statement("may_create", fetch_result=true) %}
            select has_database_privilege(current_database(), 'create')
        {% endcall %}
        {% if not load_result("may_create").data[0][0] %} {{ return("") }} {% endif %}
    {% endif %}
    {{ adapter.dispatch("create_schema", "dbt")(relation) }}
{% endmacro %}
