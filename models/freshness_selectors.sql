-- The words by which a note or a mute can select each table.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %} {{ dbt_freshness._selectors() }} {% endif %}
