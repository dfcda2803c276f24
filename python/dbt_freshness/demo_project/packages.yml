packages:
  - local: vendor/dbt_freshness
