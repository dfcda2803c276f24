-- How fresh each table is now, and whose fault it is if that is not fresh enough.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %} {{ dbt_freshness._current() }} {% endif %}
