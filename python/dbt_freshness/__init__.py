"""The Python companion of the dbt_freshness package."""
