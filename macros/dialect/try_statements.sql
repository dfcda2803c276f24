{# Run statements, each ended by a semicolon, all or nothing. Returns the error's text, or none.
   Inside a model's transaction they become part of it; otherwise `commit` them. An engine with no
   transactions stops at the first error, so order them to leave a right state after each. #}
{% macro _try_statements(statements, commit=false) %}
    {{ return(adapter.dispatch("_try_statements", "dbt_freshness")(statements, commit)) }}
{% endmacro %}


{# Postgres only. SQL that tries the statements and then selects the code of their error, if any.
   It travels in a setting that ends with the transaction: a pooler shares the connection. #}
{% macro _try_block(statements) %}
    {% set block = "
        begin
            perform set_config('dbt_freshness.error', '', true);
            %s
        exception when others or query_canceled then
            perform set_config('dbt_freshness.error', sqlstate, true);
        end
    " % statements %}
    {{ return(dbt_freshness._do_block(block) ~ "; select current_setting('dbt_freshness.error')") }}
{% endmacro %}


{% macro default___try_statements(statements, commit) %}
    {% set code = dbt_freshness._fetch(dbt_freshness._try_block(statements))[0][0] %}
    {% if commit %} {% do adapter.execute("commit") %} {% endif %}
    {% if code == "42501" and "create temporary table" in statements and not dbt_freshness._fetch(
        "select 1 where has_database_privilege(current_database(), 'temporary')"
    ) %}
        {{ return("this role may not create temporary tables") }}
    {% endif %}
    {{ return(dbt_freshness._error_kind(code) if code else none) }}
{% endmacro %}


{# Any error ends a DuckDB transaction, so in a model's, give only what cannot fail. #}
{% macro duckdb___try_statements(statements, commit) %}
    {% if not commit %} {% do adapter.execute(statements) %}
    {% elif dbt_freshness._rows_or_none("begin; %s commit" % statements) is none %}
        {% do dbt_freshness._rows_or_none("rollback") %}
        {{ return("DuckDB refused a statement; logs/dbt.log has its reason") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# A commit that loses to another writer's has changed nothing, and is tried again. After any other
   failed commit it is not known whether it did, which matters only to an insert. #}
{% macro trino___try_statements(statements, commit) %}
    {% set piece = "(?s)(?:'[^']*'|\"[^\"]*\"|--[^\n]*|/\\*.*?\\*/|[^;])+" %}
    {% for statement in modules.re.findall(piece, statements) | map("trim") | select %}
        {% set repeatable = ["HIVE_CONCURRENT_MODIFICATION_DETECTED"]
            + ([] if statement.startswith("insert") else ["ICEBERG_COMMIT_ERROR"]) %}
        {% for _ in range(20) %}
            {% set outcome = dbt_freshness._caught(statement) %}
            {% if not outcome.error %} {% break %}
            {% elif outcome.code not in repeatable or loop.last %} {{ return(outcome.error) }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
