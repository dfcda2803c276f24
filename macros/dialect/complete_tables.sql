{# Statements that create a schema and its `tables`, or add the columns that those lack. They hold
   only what the `survey` shows to be missing: on Postgres even a statement with nothing to do
   needs privileges and waits for writers. #}
{% macro _complete_tables(schema, tables, survey) %}
    {% set sql = dbt_freshness._sql() %}
    {% if schema[1] not in survey.schemas %}
        create schema if not exists
        {{ dbt_freshness._quoted(schema if sql.has_catalogs else schema[1:]) }}
        ;
    {% endif %}
    {% for name, table in tables.items() %}
        {% set relation = dbt_freshness._quoted([schema[0], schema[1], name]) %}
        {% set present = (survey.tables or {}).get(name) %}
        {% if not present %}
            create table {{ "if not exists" if not sql.has_transactions }} {{ relation }} (
            {% for column, type in table.columns.items() -%}
                {{ column }} {{ type }}{{ "," if not loop.last }}
            {% endfor %}
            {% if table.key and sql.has_transactions %}, primary key ({{ table.key }}){% endif %}
            );
            {% for columns in table.get("indexes", []) %}
                {{ sql.create_index.format(relation, columns) }}
            {% endfor %}
        {% endif %}
        {% for column, type in table.columns.items() if present and column not in present %}
            alter table {{ relation }} add column if not exists {{ column }} {{ type }};
        {% endfor %}
    {% endfor %}
{% endmacro %}
