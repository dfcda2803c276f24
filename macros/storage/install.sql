{# A query that succeeds only if the table is there, readable and complete. It says whether this
   role may write to it. #}
{% macro _probe_table(names, columns) %}
    {% set relation = dbt_freshness._quoted(names) %}
    {{ return("select %s from (select %s from %s limit 0) as no_rows having count(*) = 0" % (
        dbt_freshness._sql().can_write.format(
            relation=dbt_freshness._literal(relation), catalog=dbt_freshness._literal(names[0])
        ),
        columns | join(", "),
        relation,
    )) }}
{% endmacro %}


{# Statements that create a table or add what it lacks. They look before they act: on Postgres
   even a statement with nothing to do needs privileges and waits for writers. #}
{% macro _complete_table(names, table) %}
    {% set sql, relation = dbt_freshness._sql(), dbt_freshness._quoted(names) %}
    {% set catalog, schema, name = names | map("replace", "'", "''") %}
    {% set present = dbt_freshness._fetch(sql.list_columns.format(catalog, schema, name))
        | map("first") | list %}
    {% if not dbt_freshness._fetch(sql.find_schema.format(catalog, schema)) %}
        create schema if not exists
        {{ dbt_freshness._quoted(names[:2] if sql.has_catalogs else names[1:2]) }}
        ;
    {% endif %}
    {% if not present %}
        create table {{ "if not exists" if not sql.has_transactions }} {{ relation }} (
        {% for column, type in table.columns.items() -%}
            {{ column }} {{ type }}{{ "," if not loop.last }}
        {% endfor %}
        {% if table.key and sql.has_transactions %}, primary key ({{ table.key }}){% endif %}
        );
        {% for columns in table.indexes %}
            {{ sql.create_index.format(relation, columns) }}
        {% endfor %}
    {% endif %}
    {% for column, type in table.columns.items() if present and column not in present %}
        alter table {{ relation }} add column {{ column }} {{ type }};
    {% endfor %}
{% endmacro %}


{# Create, adopt or upgrade the ledger, and let the columns in `too_strict` hold nulls.
   Returns an error's text, or none. #}
{% macro _install_ledger(too_strict) %}
    {% set ledger = dbt_freshness._ledger() %}
    {# Where a ledger was dropped, a target would skip new rows with ids that it has settled. #}
    {% set sql, catalog = dbt_freshness._sql(), dbt_freshness._ledger_names()[0] %}
    {% set queries = ["select max(%s) from %s" % (sql.position_column, ledger)] %}
    {% for (schema,) in dbt_freshness._rows_or_none(sql.schemas_with_table.format(
        catalog | replace("'", "''"), "freshness_state_environment"
    )) or [] %}
        {% do queries.append("select max(settled_id) from "
            ~ dbt_freshness._quoted([catalog, schema, "freshness_state_environment"])) %}
    {% endfor %}
    {% set highest = dbt_freshness._attempt(queries) | map(attribute="value") | map("int") | max %}
    {% set statements %}
        {{ dbt_freshness._complete_table(
            dbt_freshness._ledger_names(),
            {"columns": dict({"id": "bigint"}, **dbt_freshness._ledger_columns())},
        ) }}
        {% for column in too_strict %}
            alter table {{ ledger }} alter {{ column }} drop not null;
        {% endfor %}
    {% endset %}
    {{ return(dbt_freshness._try_statements(
        adapter.dispatch("_finish_ledger", "dbt_freshness")(
            dbt_freshness._ledger_names(),
            dbt_freshness._stream_expressions(),
            statements,
            highest + 1,
        ),
        commit=true,
    )) }}
{% endmacro %}


{% macro _install_state(tables) %}
    {% set environment = dbt_freshness._state("environment") %}
    {% set statements %}
        {% for name, table in tables.items() %}
            {{ dbt_freshness._complete_table(
                dbt_freshness._state_schema() + ["freshness_state_" ~ name], table
            ) }}
        {% endfor %}
        {{ dbt_freshness._upsert(
            environment,
            ["format_version"],
            ["format_version", "timezone", "settled_id"],
            "select %d, 'UTC', 0 where not exists (select 1 from %s)"
            % (dbt_freshness._format_version(), environment),
            condition="false",
        ) }}
    {% endset %}
    {% set error = dbt_freshness._try_statements(statements, commit=true) %}
    {% if not error %} {% do dbt_freshness._clean_problems() %} {% endif %}
    {{ return(error) }}
{% endmacro %}
