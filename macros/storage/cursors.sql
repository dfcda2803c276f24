{# A statement that has tables scored again. `marks` is a query for each one's fqn and from when. #}
{% macro _rewind(marks) %}
    {{ dbt_freshness._store(
        "cursors",
        marks,
        ["fqn", "rescore_from"],
        condition="coalesce(stored.rescore_from > excluded.rescore_from, true)",
    ) }}
{% endmacro %}
