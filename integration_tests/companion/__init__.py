"""The companion, driven against real dbt projects on real warehouses."""
