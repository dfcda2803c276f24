"""How systems other than dbt record their loads."""
