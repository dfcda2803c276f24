{# Trino only. `{rows}` of one statement, or else the `{error}` with which it failed. #}
{% macro _caught(statement) %}
    {% set results = [] %}
    {% set tag = "dbt_freshness " ~ local_md5([statement, modules.datetime.datetime.now()] | string) %}
    {# Jinja has no `try`, but `is sequence` swallows whatever taking a length raises, and the
       length of a loop is found by running its filter to the end. #}
    {% for is_run in [false, true]
        if not is_run or results.append(dbt_freshness._fetch("/* %s */ %s" % (tag, statement))) %}
        {% do loop is sequence %}
    {% endfor %}
    {% if results %} {{ return({"rows": results[0], "error": none}) }} {% endif %}

    {% for is_run in [false, true] if not is_run or results.append(dbt_freshness._fetch(
        "select error_code from system.runtime.queries
        where error_code is not null and strpos(query, '%s') > 0" % tag
    )) %}
        {% do loop is sequence %}
    {% endfor %}
    {% set code = results[0][0][0] if results and results[0] else "NO_ANSWER" %}
    {{ return({"code": code, "error": "Trino said %s; logs/dbt.log has more" % code}) }}
{% endmacro %}
