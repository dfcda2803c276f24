-- How fresh each table is now, and whose fault it is if that is not fresh enough.
{{ dbt_freshness._view_config(is_heavy=true) }} {{ dbt_freshness._current() if execute }}
