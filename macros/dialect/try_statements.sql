{# Run statements, each ended by a semicolon, all or nothing. Returns the error's text, or none.
   Inside a model's transaction they become part of it; otherwise `commit` them. An engine with no
   transactions stops at the first error, so order them to leave a right state after each. #}
{% macro _try_statements(statements, commit=false) %}
    {{ return(adapter.dispatch("_try_statements", "dbt_freshness")(statements, commit)) }}
{% endmacro %}


{% macro postgres___try_statements(statements, commit) %}
    {% set block = "
        begin
            perform set_config('dbt_freshness.error', '', false);
            %s
        exception when others or query_canceled then
            perform set_config('dbt_freshness.error', sqlerrm, false);
        end
    " % statements %}
    {{ return(dbt_freshness._fetch("%s; %s select current_setting('dbt_freshness.error')" % (
        dbt_freshness._do_block(block), "commit;" if commit else ""
    ))[0][0] or none) }}
{% endmacro %}


{# DuckDB cannot catch an error, so callers first check with `_attempt` what can be checked. #}
{% macro duckdb___try_statements(statements, commit) %}
    {% do adapter.execute("begin; %s commit" % statements if commit else statements) %}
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
