{# Insert a `_build_row` in its model's transaction, and run the `further` statements. Returns the
   columns that the model's children inherit from, as texts, and an error's text or none.
   This is Postgres's way. Trino holds its rows instead, but dbt's parser needs a default. #}
{% macro default___write_build(ledger, row, further) %}
    {% set statements = "
        declare written text;
        begin
            insert into %s (%s) select %s %s returning %s into written;
            perform set_config('dbt_freshness.written', written, true);
        end;
        %s" % (
        ledger, row.columns | join(", "), row.columns.values() | join(", "), row.source,
        dbt_freshness._packed(row.passed_on), further,
    ) %}
    {% set code, written = dbt_freshness._fetch(
        dbt_freshness._try_block(statements) ~ ", current_setting('dbt_freshness.written', true)"
    )[0] %}
    {{ return(
        ({}, dbt_freshness._error_kind(code)) if code
        else (dbt_freshness._unpacked(written, row.passed_on), none)
    ) }}
{% endmacro %}


{% macro duckdb___write_build(ledger, row, further) %}
    {% set written = dbt_freshness._fetch("insert into %s (%s) select %s %s returning %s" % (
        ledger, row.columns | join(", "), row.columns.values() | join(", "), row.source,
        dbt_freshness._packed(row.passed_on) ~ " as written",
    ))[0][0] %}
    {{ return((
        dbt_freshness._unpacked(written, row.passed_on),
        further | trim and dbt_freshness._try_statements(further),
    )) }}
{% endmacro %}
