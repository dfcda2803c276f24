{# Create, adopt or upgrade the ledger, and let the columns in `too_strict` hold nulls.
   Returns an error's text, or none. #}
{% macro _install_ledger(survey, too_strict) %}
    {% set sql, names = dbt_freshness._sql(), dbt_freshness._ledger_names() %}
    {% set ledger, environment = dbt_freshness._ledger(), "freshness_state_environment" %}
    {# Where a ledger was dropped, a target would skip new rows with ids that it has settled. #}
    {% set queries = ["select max(%s) from %s" % (sql.position_column, ledger)] %}
    {% for row in dbt_freshness._rows_or_none(
        sql.schemas_with_table.format(names[0] | replace("'", "''"), environment)
    ) or [] %}
        {% do queries.append(
            "select max(settled_id) from " ~ dbt_freshness._quoted([names[0], row[0], environment])
        ) %}
    {% endfor %}
    {% set highest = dbt_freshness._attempt(queries) | map(attribute="value") | select
        | map("int") | list %}
    {% set columns = dict({"id": "bigint"}, **dbt_freshness._ledger_columns()) %}
    {% set with_columns %}
        {{ dbt_freshness._complete_tables(names[:2], {names[2]: {"columns": columns}}, survey) }}
        {% for column in too_strict %}
            alter table {{ ledger }} alter {{ column }} drop not null;
        {% endfor %}
    {% endset %}
    {{ return(dbt_freshness._try_statements(
        adapter.dispatch("_finish_ledger", "dbt_freshness")(
            names, dbt_freshness._stream_expressions(), with_columns, (highest + [0]) | max + 1
        ),
        commit=true,
    )) }}
{% endmacro %}


{# Create or complete the state tables, or migrate them from an earlier `format`.
   Returns an error's text, or none. #}
{% macro _install_state(survey, format) %}
    {% set tables = {} %}
    {% for name, table in dbt_freshness._state_tables().items() %}
        {% do tables.update({"freshness_state_" ~ name: table}) %}
    {% endfor %}
    {% if format == 1 %} {{ return(dbt_freshness._migrate(tables, survey)) }} {% endif %}

    {% set first_row %}
        select {{ dbt_freshness._format_version() }}, 'UTC', 0
        where not exists (select 1 from {{ dbt_freshness._state("environment") }})
    {% endset %}
    {{ return(dbt_freshness._try_statements(
        dbt_freshness._complete_tables(dbt_freshness._state_schema(), tables, survey)
        ~ dbt_freshness._store(
            "environment", first_row, ["format_version", "timezone", "settled_id"], "false"
        ),
        commit=true,
    )) }}
{% endmacro %}
