{# The text of all the package's macros. dbt 2 does not give it, and needs no shortcut by it. #}
{% macro _package_code() %}
    {{ return(
        dbt_freshness.values() | map(attribute="macro.macro_sql") | sort(case_sensitive=true) | join
        if dbt_version[:2] == "1." else none
    ) }}
{% endmacro %}
