from dbt_freshness.cli import main

main()
