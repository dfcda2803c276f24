{# A hash of the package's macros, and of any with which the project overrides a dispatched one.
   It is none on dbt 2, which does not give their text, and is fast without shortcuts. #}
{% macro _package_fingerprint() %}
    {% if dbt_version[:2] != "1." %} {{ return(none) }} {% endif %}
    {% set cache = dbt_freshness._run().cache %}
    {% if cache.package_fingerprint is none %}
        {% set macros = dbt_freshness.values() | list %}
        {% set own = context.get(project_name) %}
        {% for name in (own if own is mapping else []) if "___" in name %}
            {% do macros.append(own[name]) %}
        {% endfor %}
        {% do cache.update(package_fingerprint=local_md5(
            macros | map(attribute="macro.macro_sql") | sort(case_sensitive=true) | join
        )) %}
    {% endif %}
    {{ return(cache.package_fingerprint) }}
{% endmacro %}
