-- What both formats add to the ledger on DuckDB.
create sequence freshness.tbl_freshness_ids start 100;
alter table freshness.tbl_freshness alter id set default nextval('freshness.tbl_freshness_ids');
alter table freshness.tbl_freshness alter recorded_at set default now();
alter table freshness.tbl_freshness alter kind set default 'report';
alter table freshness.tbl_freshness alter format_version set default 1;
