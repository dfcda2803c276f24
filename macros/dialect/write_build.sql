{# Insert a row in its model's transaction, and run the `further` statements. The row has `texts`,
   and columns that are `computed` by SQL. Returns the `error`'s text or none. An engine that cannot
   write there returns nothing. This is Postgres's way: only a failure has a result to fetch. #}
{% macro default___write_build(ledger, row, further) %}
    {% set code = "current_setting('dbt_freshness.error')" %}
    {% set tried = dbt_freshness._try_block(dbt_freshness._insert_row(ledger, row) ~ further) %}
    {% set has_failed = adapter.execute(tried ~ " where " ~ code ~ " <> ''")[0].rows_affected %}
    {{ return({
        "error": dbt_freshness._error_kind(dbt_freshness._fetch("select " ~ code)[0][0])
        if has_failed else none
    }) }}
{% endmacro %}


{% macro duckdb___write_build(ledger, row, further) %}
    {% do adapter.execute(dbt_freshness._insert_row(ledger, row) ~ further) %}
    {{ return({"error": none}) }}
{% endmacro %}


{# Inserts from several threads would collide. #}
{% macro trino___write_build(ledger, row, further) %} {{ return(none) }} {% endmacro %}


{% macro _insert_row(relation, row) -%}
    insert into {{ relation }} ({{ row.texts | join(", ") }}, {{ row.computed | join(", ") }})
    values (
    {{ dbt_freshness._literals(row.texts.values()) }}, {{ row.computed.values() | join(", ") }}
    );
{%- endmacro %}


{# Commit an insert once, and return the error's text or none. On Trino a write that reports an
   error may have committed, so the query `is_written` is asked before it is tried again. One that
   got no answer may still be running. #}
{% macro _insert_once(insert, is_written) %}
    {% if adapter.type() != "trino" %}
        {{ return(dbt_freshness._try_statements(insert, commit=true)) }}
    {% endif %}
    {% for _ in range(20) %}
        {% set outcome = dbt_freshness._caught(insert.strip().rstrip(";")) %}
        {% set written = outcome.error and dbt_freshness._attempt([is_written])[0].value %}
        {% set has_lost = outcome.code
            in ("HIVE_CONCURRENT_MODIFICATION_DETECTED", "ICEBERG_COMMIT_ERROR") %}
        {% if not outcome.error or written == "true" %} {{ return(none) }}
        {% elif not written or outcome.code == "NO_ANSWER"
            or loop.index >= (20 if has_lost else 3) %}
            {{ return(outcome.error) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
