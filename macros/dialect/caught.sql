{# What a macro returns for an argument, or none if it fails. Jinja has no `try`, but `is sequence`
   swallows whatever taking a length raises, and a loop finds its length by running its filter. #}
{% macro _result_or_none(function, argument) %}
    {% set results = [] %}
    {% for is_run in [false, true] if not is_run or results.append(function(argument)) %}
        {% do loop is sequence %}
    {% endfor %}
    {{ return(results[0] if results else none) }}
{% endmacro %}


{# The rows of a statement, or none if it fails. #}
{% macro _rows_or_none(statement) %}
    {{ return(dbt_freshness._result_or_none(dbt_freshness._fetch, statement)) }}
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
    {{ return({"code": code, "error": dbt_freshness._error_kind(code)}) }}
{% endmacro %}
