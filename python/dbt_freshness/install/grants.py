"""The grants that other roles need, for an administrator to run."""

from dbt_freshness.warehouse import quote


def grants(ledger_schema: str, views_schema: str) -> str:
    ledger, views = quote(ledger_schema), quote(views_schema)
    return f"""\
-- Only if the role that runs dbt may not create schemas:
-- create schema {views} authorization dbt_role;
-- Writers: loaders, the webhook, and other roles that run dbt.
grant usage on schema {ledger} to writer_role;
grant select, insert on {ledger}.tbl_freshness to writer_role;
grant usage on all sequences in schema {ledger} to writer_role;
-- Readers: BI tools and `dbt-freshness status`.
grant usage on schema {views} to reader_role;
grant select on all tables in schema {views} to reader_role;
"""
