{# The rows of a statement, or none if it fails. Jinja has no `try`, but `is sequence` swallows
   whatever taking a length raises, and a loop finds its length by running its filter to the end. #}
{% macro _rows_or_none(statement) %}
    {% set results = [] %}
    {% for is_run in [false, true]
        if not is_run or results.append(dbt_freshness._fetch(statement)) %}
        {% do loop is sequence %}
    {% endfor %}
    {{ return(results[0] if results else none) }}
{% endmacro %}


{# Trino only. `{rows}` of one statement, or else the `{code, error}` with which it failed. #}
{% macro _caught(statement) %}
    {% set tag = "dbt_freshness " ~ local_md5(statement ~ modules.datetime.datetime.now()) %}
    {% set rows = dbt_freshness._rows_or_none("/* %s */ %s" % (tag, statement)) %}
    {% if rows is not none %} {{ return({"rows": rows, "error": none}) }} {% endif %}

    {% set failures = dbt_freshness._rows_or_none(
        "select error_code from system.runtime.queries
        where error_code is not null and strpos(query, '%s') > 0" % tag
    ) %}
    {% set code = failures[0][0] if failures else "NO_ANSWER" %}
    {{ return({"code": code, "error": "Trino said %s; logs/dbt.log has more" % code}) }}
{% endmacro %}
