{# Insert a `_build_row` in its model's transaction, and run the `further` statements. Returns the
   columns that the model's children inherit from, as texts, and an error's text or none.
   A statement that may fail can return nothing here, so those columns are worked out first. #}
{% macro default___write_build(ledger, row, further) %}
    {% set query %}
        select
            {% for name in row.passed_on %}
                cast({{ row.columns[name] }} as varchar) as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        {{ row.source }}
    {% endset %}
    {% set written = dict(zip(row.passed_on, dbt_freshness._fetch(query)[0])) %}
    {% set instant = dbt_freshness._sql().instant_type %}
    {% set insert %}
        insert into {{ ledger }} ({{ row.columns | join(", ") }})
        select {{ row.columns.values() | join(", ") }}
        from (
            select
                cast('{{ written.fresh_at }}' as {{ instant }}) as fresh_at,
                '{{ written.basis }}' as basis,
                {{ dbt_freshness._literal(written.unknown_parents) }} as unknown_parents
        ) as age;
    {% endset %}
    {{ return((written, dbt_freshness._try_statements(insert ~ further))) }}
{% endmacro %}


{% macro duckdb___write_build(ledger, row, further) %}
    {% set insert %}
        insert into {{ ledger }} ({{ row.columns | join(", ") }})
        select {{ row.columns.values() | join(", ") }} {{ row.source }}
        returning
            {% for name in row.passed_on %}
                cast({{ name }} as varchar) as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
    {% endset %}
    {% set written = dict(zip(row.passed_on, dbt_freshness._fetch(insert)[0])) %}
    {{ return((written, further | trim and dbt_freshness._try_statements(further))) }}
{% endmacro %}
