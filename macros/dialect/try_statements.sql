{# Run statements, each ended by a semicolon, all or nothing. Returns the error's text, or none.
   Inside a model's transaction they become part of it; otherwise `commit` them. #}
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
