"""The rights that other roles need, for an administrator to give. Needs no driver."""

from dbt_freshness.warehouse.base import quote

_POSTGRES = """\
-- After the first run, grant these, with your own roles' names.
-- Only if the role that runs dbt may not create schemas:
-- create schema {ledger} authorization dbt_role;
-- create schema {views} authorization dbt_role;
-- Writers: loaders, the webhook, and other roles that run dbt.
grant usage on schema {ledger} to writer_role;
grant select, insert on {ledger}.tbl_freshness to writer_role;
grant usage on all sequences in schema {ledger} to writer_role;
-- Readers: BI tools and `dbt-freshness status`.
grant usage on schema {views} to reader_role;
grant select on all tables in schema {views} to reader_role;
"""
_TRINO = """\
-- Iceberg catalogs keep no grants. If your cluster has an access control, allow this there.
-- The user that runs dbt: own the schemas {ledger} and {views},
--   and let others select through its views (GRANT_SELECT in a rules file).
-- Writers (loaders and the webhook): select and insert on {ledger}.tbl_freshness.
-- Readers (BI tools and `dbt-freshness status`): select on the views in {views}.
"""
_GRANTS = {"postgres": _POSTGRES, "trino": _TRINO}


def has_roles(adapter: str) -> bool:
    return adapter in _GRANTS


def grants(adapter: str, ledger_schema: str, views_schema: str) -> str:
    return _GRANTS[adapter].format(ledger=quote(ledger_schema), views=quote(views_schema))
