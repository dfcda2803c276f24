-- What both formats add to the ledger on Trino.
alter table freshness.tbl_freshness add column sequence_number bigint;
update freshness.tbl_freshness set sequence_number = id;
