-- Simulated data, stored by reliability/write_sample.py.
create schema raw;
create table raw.orders (
    event_at timestamptz,
    ingested_at timestamptz
);
insert into raw.orders values ('2026-02-26 09:00:00+00', '2026-02-26 11:00:00+00');
insert into raw.orders values ('2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00');
insert into raw.orders values ('2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00');
insert into raw.orders values ('2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00');
insert into raw.orders values ('2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00');
create schema analytics;
create table analytics.mart (
    event_at timestamptz,
    ingested_at timestamptz
);
insert into analytics.mart values ('2026-02-26 09:00:00+00', '2026-02-26 11:00:00+00');
insert into analytics.mart values ('2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00');
insert into analytics.mart values ('2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00');
insert into analytics.mart values ('2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00');
insert into analytics.mart values ('2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00');
create table analytics.windowed (
    event_at timestamptz,
    ingested_at timestamptz
);
insert into analytics.windowed values ('2026-02-26 09:00:00+00', '2026-02-26 11:00:00+00');
insert into analytics.windowed values ('2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00');
insert into analytics.windowed values ('2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00');
insert into analytics.windowed values ('2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00');
insert into analytics.windowed values ('2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00');
create schema freshness;
create table freshness.tbl_freshness (
    id bigint,
    fresh_at timestamptz,
    fqn text,
    table_catalog text,
    table_schema text,
    table_name text,
    system text,
    job_started_at timestamptz,
    job_ended_at timestamptz,
    job_duration_seconds double precision,
    highwater_start timestamptz,
    highwater_end timestamptz,
    recorded_at timestamptz,
    kind text,
    environment text,
    invocation_id text,
    unique_id text,
    basis text,
    newest_event_at timestamptz,
    newest_ingested_at timestamptz,
    is_empty boolean,
    has_future_rows boolean,
    unknown_parents text,
    problem text,
    observed_since timestamptz,
    is_append_only boolean,
    report_key text,
    format_version integer,
    reads text
);
insert into freshness.tbl_freshness values ('7', '2026-02-27 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', null, '2026-02-26 11:00:00+00', '2026-02-27 11:00:00+00', '2027-01-06 07:08:03.830995+00', 'observation', 'shop.warehouse.analytics', '9856f3e0-922b-4ec2-9320-c7d93f2d240a', 'source.shop.raw.orders', 'ingestion_time', '2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00', 'false', 'false', null, null, '2026-02-26 12:00:00+00', null, null, '1', null);
insert into freshness.tbl_freshness values ('8', '2026-02-27 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.149921', null, null, '2027-01-06 07:08:04.400806+00', 'build', 'shop.warehouse.analytics', '9856f3e0-922b-4ec2-9320-c7d93f2d240a', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into freshness.tbl_freshness values ('9', '2026-02-27 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '1.084739', '2026-02-26 11:00:00+00', '2026-02-27 11:00:00+00', '2027-01-06 07:08:06.047336+00', 'build', 'shop.warehouse.analytics', '9856f3e0-922b-4ec2-9320-c7d93f2d240a', 'model.shop.windowed', 'inherited', '2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('10', '2026-02-27 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.177073', null, null, '2027-01-06 07:08:06.283098+00', 'build', 'shop.warehouse.analytics', '9856f3e0-922b-4ec2-9320-c7d93f2d240a', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('11', '2026-02-27 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.0', null, null, '2027-01-06 07:08:07.828197+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('12', '2026-03-02 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-02 11:00:00+00', '2026-03-02 11:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-06 07:08:09.184399+00', 'arrival', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'source.shop.raw.orders', 'ingestion_time', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', null, null, null, '2026-02-27 12:00:00+00', 'true', null, '1', null);
insert into freshness.tbl_freshness values ('13', '2026-03-02 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', null, '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-06 07:08:09.184399+00', 'observation', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'source.shop.raw.orders', 'ingestion_time', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, '2026-02-27 12:00:00+00', null, null, '1', null);
insert into freshness.tbl_freshness values ('14', '2026-03-02 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.13776', null, null, '2027-01-06 07:08:09.623674+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into freshness.tbl_freshness values ('15', '2026-03-02 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.364653', '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-06 07:08:10.227553+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.windowed', 'inherited', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('16', '2026-03-02 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.050945', null, null, '2027-01-06 07:08:10.304424+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('17', '2026-03-02 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.0', null, null, '2027-01-06 07:08:11.683525+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('18', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:13.234341+00', 'arrival', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', null, null, null, '2026-03-02 12:00:00+00', 'true', null, '1', null);
insert into freshness.tbl_freshness values ('19', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:13.234341+00', 'observation', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, '2026-03-02 12:00:00+00', null, null, '1', null);
insert into freshness.tbl_freshness values ('20', '2026-03-04 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.121775', null, null, '2027-01-06 07:08:13.63739+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into freshness.tbl_freshness values ('21', '2026-03-04 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.615692', '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:14.443419+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.windowed', 'inherited', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('22', '2026-03-04 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.08529', null, null, '2027-01-06 07:08:14.560639+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('23', '2026-03-04 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.0', null, null, '2027-01-06 07:08:16.138619+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('24', '2026-03-02 00:00:00+00', 'warehouse.freshness.tbl_freshness', 'warehouse', 'freshness', 'tbl_freshness', 'dbt', null, '2026-03-04 12:00:00+00', null, null, null, '2027-01-06 07:08:17.767731+00', 'prune', 'shop.warehouse.analytics', null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('25', '2026-03-04 17:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', null, '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', '2027-01-06 07:08:19.015516+00', 'arrival', 'shop.warehouse.analytics', 'f21f8dc5-78ef-44a4-a0b8-b70e1e6bc9dd', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', null, null, null, '2026-03-04 12:00:00+00', 'true', null, '1', null);
insert into freshness.tbl_freshness values ('26', '2026-03-04 17:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 17:00:00+00', '2027-01-06 07:08:19.015516+00', 'observation', 'shop.warehouse.analytics', 'f21f8dc5-78ef-44a4-a0b8-b70e1e6bc9dd', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', 'false', null, null, '2026-03-04 12:00:00+00', null, null, '1', null);
insert into freshness.tbl_freshness values ('27', '2026-03-04 17:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.128591', null, null, '2027-01-06 07:08:19.856476+00', 'build', 'shop.warehouse.analytics', 'f21f8dc5-78ef-44a4-a0b8-b70e1e6bc9dd', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into freshness.tbl_freshness values ('28', '2026-03-04 17:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.4044', '2026-03-04 11:00:00+00', '2026-03-04 17:00:00+00', '2027-01-06 07:08:20.420422+00', 'build', 'shop.warehouse.analytics', 'f21f8dc5-78ef-44a4-a0b8-b70e1e6bc9dd', 'model.shop.windowed', 'inherited', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into freshness.tbl_freshness values ('29', '2026-03-04 17:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.061363', null, null, '2027-01-06 07:08:20.518959+00', 'build', 'shop.warehouse.analytics', 'f21f8dc5-78ef-44a4-a0b8-b70e1e6bc9dd', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
create schema analytics_freshness;
create table analytics_freshness.freshness_state_breaches (
    fqn text,
    started_at timestamptz,
    ended_at timestamptz,
    status text,
    cause text,
    root_cause_fqn text
);
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-26 17:00:00+00', '2026-02-27 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-02-26 17:00:00+00', '2026-02-27 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-26 17:00:00+00', '2026-02-27 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-27 11:00:00+00', '2026-02-27 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-27 11:00:00+00', '2026-02-27 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-03-02 11:00:00+00', '2026-03-02 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-03-04 11:00:00+00', '2026-03-04 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-03-03 11:00:00+00', '2026-03-04 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-03-03 11:00:00+00', '2026-03-04 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-03-02 17:00:00+00', '2026-03-03 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-03-04 11:00:00+00', '2026-03-04 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-03-02 11:00:00+00', '2026-03-02 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-03-03 11:00:00+00', '2026-03-04 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-03-02 17:00:00+00', '2026-03-03 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-03-02 17:00:00+00', '2026-03-03 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
create table analytics_freshness.freshness_state_cursors (
    fqn text,
    table_catalog text,
    table_schema text,
    table_name text,
    revived_from timestamptz,
    scored_until timestamptz,
    rescore_from timestamptz,
    primary key (fqn)
);
insert into analytics_freshness.freshness_state_cursors values ('warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', null, '2026-03-04 12:00:00+00', null);
insert into analytics_freshness.freshness_state_cursors values ('warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', null, '2026-03-04 12:00:00+00', null);
insert into analytics_freshness.freshness_state_cursors values ('warehouse.raw.prices', 'warehouse', 'raw', 'prices', null, '2026-03-04 12:00:00+00', null);
insert into analytics_freshness.freshness_state_cursors values ('warehouse.raw.orders', 'warehouse', 'raw', 'orders', null, '2026-03-04 12:00:00+00', null);
insert into analytics_freshness.freshness_state_cursors values ('warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', null, '2026-03-04 12:00:00+00', null);
create table analytics_freshness.freshness_state_days (
    fqn text,
    day date,
    pass_seconds double precision,
    warn_seconds double precision,
    error_seconds double precision,
    empty_seconds double precision,
    unchecked_seconds double precision,
    source_error_seconds double precision,
    pipeline_error_seconds double precision,
    loads double precision,
    gaps double precision,
    gap_seconds double precision,
    first_load_second double precision,
    last_load_second double precision,
    load_hours bigint,
    data_age_min double precision,
    data_age_max double precision,
    data_age_area double precision,
    data_age_seconds double precision,
    freshness_min double precision,
    freshness_max double precision,
    freshness_area double precision,
    freshness_seconds double precision,
    staleness_min double precision,
    staleness_max double precision,
    staleness_area double precision,
    staleness_seconds double precision,
    ingestion_delay_min double precision,
    ingestion_delay_max double precision,
    ingestion_delay_area double precision,
    ingestion_delay_seconds double precision,
    closing text,
    dated_jobs double precision,
    time_to_insight_seconds double precision
);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-02-26', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '0.0', '43200.0', '933120000.0', '43200.0', null, null, null, null, '0.0', '43200.0', '933120000.0', '43200.0', null, null, null, null, '11772107200000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-02-26', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '3600.0', '46800.0', '1088640000.0', '43200.0', null, null, null, null, '3600.0', '46800.0', '1088640000.0', '43200.0', null, null, null, null, '11772107200000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '3600.0', '46800.0', '1088640000.0', '43200.0', null, null, null, null, '0.0', '43200.0', '933120000.0', '43200.0', null, null, null, null, '11772125200000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '3600.0', '46800.0', '1088640000.0', '43200.0', '10800.0', '54000.0', '1399680000.0', '43200.0', '3600.0', '46800.0', '1088640000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772125200000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '3600.0', '46800.0', '1088640000.0', '43200.0', '10800.0', '54000.0', '1399680000.0', '43200.0', '0.0', '43200.0', '933120000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772125200000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-02-27', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772193600000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-02-27', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772193600000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-27', '21600.0', '64800.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '39600.0', '39600.0', '2048', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '93600.0', '4354560000.0', '86400.0', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772211600000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-27', '18000.0', '64800.0', '3600.0', '0.0', '0.0', '0.0', '3600.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '90000.0', '4043520000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772211600000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-27', '18000.0', '64800.0', '3600.0', '0.0', '0.0', '0.0', '3600.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '90000.0', '4043520000.0', '86400.0', '10800.0', '97200.0', '4665600000.0', '86400.0', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772211600000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-02-28', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772236800000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-02-28', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '11772236800000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '46800.0', '133200.0', '7776000000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '43200.0', '129600.0', '7464960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', '140400.0', '226800.0', '15863040000.0', '86400.0', '133200.0', '219600.0', '15240960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', '140400.0', '226800.0', '15863040000.0', '86400.0', '129600.0', '216000.0', '14929920000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '11772323200000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '11772323200000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-02', '18000.0', '25200.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '11508480000.0', '86400.0', '10800.0', '270000.0', '12130560000.0', '86400.0', '0.0', '259200.0', '11197440000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772470800000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-02', '18000.0', '25200.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '11508480000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '11772470800000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-02', '21600.0', '25200.0', '39600.0', '0.0', '0.0', '39600.0', '0.0', '1.0', '1.0', '259200.0', '39600.0', '39600.0', '2048', '0.0', '259200.0', '10575360000.0', '86400.0', '7200.0', '266400.0', '11197440000.0', '86400.0', '0.0', '259200.0', '10575360000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772470800000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-02', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '11772452800000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-02', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '10575360000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '10575360000.0', '86400.0', null, null, null, null, '11772452800000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '46800.0', '133200.0', '7776000000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '43200.0', '129600.0', '7464960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-03', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772496000000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-03', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '11772496000000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-04', '3600.0', '0.0', '39600.0', '0.0', '0.0', '39600.0', '0.0', '1.0', '1.0', '172800.0', '39600.0', '39600.0', '2048', '0.0', '172800.0', '6065280000.0', '43200.0', '7200.0', '180000.0', '6376320000.0', '43200.0', '0.0', '172800.0', '6065280000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772622000000000pass', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-04', '0.0', '0.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '0.0', '0.0', null, null, null, null, '133200.0', '176400.0', '6687360000.0', '43200.0', '140400.0', '183600.0', '6998400000.0', '43200.0', '129600.0', '172800.0', '6531840000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772622000000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-04', '0.0', '0.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '0.0', '0.0', null, null, null, null, '133200.0', '176400.0', '6687360000.0', '43200.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '11772622000000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-04', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '11772582400000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-04', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '0.0', '172800.0', '6065280000.0', '43200.0', null, null, null, null, '0.0', '172800.0', '6065280000.0', '43200.0', null, null, null, null, '11772622000000000no_limit', '0.0', null);
create table analytics_freshness.freshness_state_declarations (
    fqn text,
    table_catalog text,
    table_schema text,
    table_name text,
    project text,
    environment text,
    unique_id text,
    resource_type text,
    materialized text,
    owner text,
    tags text,
    layer text,
    group_by text,
    time_column text,
    is_view boolean,
    is_listed boolean,
    propagate text,
    depth integer,
    lookback_seconds double precision,
    lookback_basis text,
    claim integer,
    fingerprint text,
    registered_at timestamptz,
    retired_at timestamptz,
    primary key (fqn)
);
insert into analytics_freshness.freshness_state_declarations values ('warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'shop', 'shop.warehouse.analytics', 'model.shop.windowed', 'model', 'incremental', null, null, 'model', 'ingested_at > event_at', 'ingested_at', 'false', 'true', 'always', '2', '172800.0', 'ingestion_time', '4', 'e6d374067c252c71', '2026-02-26 12:00:00+00', null);
insert into analytics_freshness.freshness_state_declarations values ('warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'shop', 'shop.warehouse.analytics', 'model.shop.mart', 'model', 'table', null, null, 'model', null, null, 'false', 'true', 'always', '3', null, null, '4', 'a1fb9cb464b4e795', '2026-02-26 12:00:00+00', null);
insert into analytics_freshness.freshness_state_declarations values ('warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'shop', 'shop.warehouse.analytics', 'source.shop.raw.orders', 'source', null, null, null, 'source', null, 'ingested_at', 'false', 'true', 'always', '0', null, null, '3', '40419b28c5892fa0', '2026-02-26 12:00:00+00', null);
insert into analytics_freshness.freshness_state_declarations values ('warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'shop', 'shop.warehouse.analytics', 'model.shop.staged', 'model', 'view', null, null, 'model', null, null, 'true', 'true', 'always', '1', null, null, '2', '3b5f89d3cb06cfc7', '2026-02-26 12:00:00+00', null);
create table analytics_freshness.freshness_state_edges (
    fqn text,
    parent_fqn text,
    gate_fqn text,
    is_live boolean,
    skips_unknown boolean,
    edge_key text,
    valid_from timestamptz,
    valid_to timestamptz
);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.windowed', 'warehouse.raw.orders', null, 'false', null, 'f874335997eb31ed', null, null);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.mart', 'warehouse.analytics.windowed', null, 'false', null, '7a12038ff68ee816', null, null);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.staged', 'warehouse.raw.orders', null, 'true', null, 'e03a40d3c2fb1c5f', null, null);
create table analytics_freshness.freshness_state_environment (
    format_version integer,
    ledger text,
    fixed_now timestamptz,
    timezone text,
    settled_id bigint,
    settled_until timestamptz,
    pruned_before timestamptz,
    primary key (format_version)
);
insert into analytics_freshness.freshness_state_environment values ('2', '"warehouse"."freshness"."tbl_freshness"', '2026-03-04 18:00:00+00', 'UTC', '23', '2026-03-04 12:00:00+00', null);
create table analytics_freshness.freshness_state_exposures (
    project text,
    exposure_name text,
    label text,
    exposure_type text,
    owner text,
    url text,
    fqn text,
    is_direct boolean
);
insert into analytics_freshness.freshness_state_exposures values ('shop', 'sales', null, 'dashboard', 'finance', null, 'warehouse.analytics.mart', 'true');
create table analytics_freshness.freshness_state_fingerprints (
    fqn text,
    slice bigint,
    row_count bigint,
    narrow decimal(38,0),
    wide decimal(38,0)
);
create table analytics_freshness.freshness_state_future_times (
    reading text,
    fqn text,
    ranges text,
    primary key (reading)
);
create table analytics_freshness.freshness_state_group_futures (
    fqn text,
    group_by text,
    group_value text,
    time_role text,
    moment timestamptz,
    row_count bigint,
    primary key (fqn, group_by, group_value, time_role, moment)
);
create table analytics_freshness.freshness_state_groups (
    fqn text,
    group_by text,
    group_value text,
    newest_event_at timestamptz,
    newest_ingested_at timestamptz,
    measured_at timestamptz,
    primary key (fqn, group_by, group_value)
);
insert into analytics_freshness.freshness_state_groups values ('warehouse.analytics.windowed', 'ingested_at > event_at', 'true', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', '2026-03-04 18:00:00+00');
insert into analytics_freshness.freshness_state_groups values ('warehouse.analytics.windowed', 'ingested_at > event_at', 'false', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', '2026-03-04 18:00:00+00');
create table analytics_freshness.freshness_state_head (
    id bigint,
    fresh_at timestamptz,
    fqn text,
    table_catalog text,
    table_schema text,
    table_name text,
    system text,
    job_started_at timestamptz,
    job_ended_at timestamptz,
    job_duration_seconds double precision,
    highwater_start timestamptz,
    highwater_end timestamptz,
    recorded_at timestamptz,
    kind text,
    environment text,
    invocation_id text,
    unique_id text,
    basis text,
    newest_event_at timestamptz,
    newest_ingested_at timestamptz,
    is_empty boolean,
    has_future_rows boolean,
    unknown_parents text,
    problem text,
    observed_since timestamptz,
    is_append_only boolean,
    report_key text,
    format_version integer,
    reads text
);
insert into analytics_freshness.freshness_state_head values ('16', '2026-03-02 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.050945', null, null, '2027-01-06 07:08:10.304424+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('22', '2026-03-04 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.08529', null, null, '2027-01-06 07:08:14.560639+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('14', '2026-03-02 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.13776', null, null, '2027-01-06 07:08:09.623674+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into analytics_freshness.freshness_state_head values ('20', '2026-03-04 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.121775', null, null, '2027-01-06 07:08:13.63739+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1', '{"warehouse.raw.orders": "source.shop.raw.orders"}');
insert into analytics_freshness.freshness_state_head values ('15', '2026-03-02 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.364653', '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-06 07:08:10.227553+00', 'build', 'shop.warehouse.analytics', '74f33b70-682d-475f-87cd-f62a30d6084a', 'model.shop.windowed', 'inherited', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('21', '2026-03-04 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.615692', '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:14.443419+00', 'build', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'model.shop.windowed', 'inherited', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, null, null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('18', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:13.234341+00', 'arrival', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', null, null, null, '2026-03-02 12:00:00+00', 'true', null, '1', null);
insert into analytics_freshness.freshness_state_head values ('19', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-06 07:08:13.234341+00', 'observation', 'shop.warehouse.analytics', '7101afbf-6e35-4c6c-bced-d1771e06eced', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, '2026-03-02 12:00:00+00', null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('17', '2026-03-02 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.0', null, null, '2027-01-06 07:08:11.683525+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
insert into analytics_freshness.freshness_state_head values ('23', '2026-03-04 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.0', null, null, '2027-01-06 07:08:16.138619+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1', null);
create table analytics_freshness.freshness_state_limits (
    fqn text,
    valid_from timestamptz,
    valid_to timestamptz,
    limits_key text,
    warn_data_age double precision,
    error_data_age double precision,
    warn_freshness double precision,
    error_freshness double precision,
    warn_staleness double precision,
    error_staleness double precision,
    warn_ingestion_delay double precision,
    error_ingestion_delay double precision,
    due_days text,
    due_times text,
    due_except text,
    due_timezone text,
    due_max_age double precision,
    due_grace double precision,
    setting_problem text
);
insert into analytics_freshness.freshness_state_limits values ('warehouse.raw.orders', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_limits values ('warehouse.analytics.windowed', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_limits values ('warehouse.analytics.mart', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null, null);
create table analytics_freshness.freshness_state_months (
    fqn text,
    month date,
    days_met double precision,
    days_judged double precision,
    pass_seconds double precision,
    warn_seconds double precision,
    error_seconds double precision,
    empty_seconds double precision,
    unchecked_seconds double precision,
    source_error_seconds double precision,
    pipeline_error_seconds double precision,
    loads double precision,
    gaps double precision,
    gap_seconds double precision,
    first_load_second double precision,
    last_load_second double precision,
    load_hours bigint,
    data_age_min double precision,
    data_age_max double precision,
    data_age_area double precision,
    data_age_seconds double precision,
    freshness_min double precision,
    freshness_max double precision,
    freshness_area double precision,
    freshness_seconds double precision,
    staleness_min double precision,
    staleness_max double precision,
    staleness_area double precision,
    staleness_seconds double precision,
    ingestion_delay_min double precision,
    ingestion_delay_max double precision,
    ingestion_delay_area double precision,
    ingestion_delay_seconds double precision,
    closing text,
    dated_jobs double precision,
    time_to_insight_seconds double precision
);
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.mart', '2026-02-01', '2.0', '3.0', '36000.0', '129600.0', '50400.0', '0.0', '0.0', '46800.0', '3600.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '133200.0', '12908160000.0', '216000.0', null, null, null, null, '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '11772276400000000error', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.orders', '2026-02-01', '2.0', '3.0', '39600.0', '129600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '1.0', '1.0', '86400.0', '39600.0', '39600.0', '2048', '0.0', '133200.0', '12597120000.0', '216000.0', '7200.0', '140400.0', '14152320000.0', '216000.0', '0.0', '133200.0', '12597120000.0', '216000.0', '7200.0', '7200.0', '1555200000.0', '216000.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.windowed', '2026-02-01', '2.0', '3.0', '36000.0', '129600.0', '50400.0', '0.0', '0.0', '46800.0', '3600.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '133200.0', '12908160000.0', '216000.0', '10800.0', '140400.0', '14463360000.0', '216000.0', '0.0', '129600.0', '12130560000.0', '216000.0', '7200.0', '7200.0', '1555200000.0', '216000.0', '11772276400000000error', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.prices', '2026-02-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '11772236800000000no_limit', '2.0', '0.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.staged', '2026-02-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '133200.0', '12597120000.0', '216000.0', null, null, null, null, '0.0', '133200.0', '12597120000.0', '216000.0', null, null, null, null, '11772236800000000no_limit', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.prices', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772496000000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.staged', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772496000000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.mart', '2026-03-01', '1.0', '3.0', '18000.0', '64800.0', '176400.0', '0.0', '0.0', '172800.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '34525440000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772535600000000error', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.orders', '2026-03-01', '1.0', '3.0', '21600.0', '64800.0', '172800.0', '0.0', '0.0', '172800.0', '0.0', '1.0', '1.0', '259200.0', '39600.0', '39600.0', '2048', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '266400.0', '35458560000.0', '259200.0', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '7200.0', '1866240000.0', '259200.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.windowed', '2026-03-01', '1.0', '3.0', '18000.0', '64800.0', '176400.0', '0.0', '0.0', '172800.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '34525440000.0', '259200.0', '10800.0', '270000.0', '36391680000.0', '259200.0', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '7200.0', '1866240000.0', '259200.0', '11772535600000000error', '1.0', '3600.0');
create table analytics_freshness.freshness_state_partition_marks (
    fqn text,
    cut_by text,
    filled_at timestamptz,
    seen_until timestamptz,
    primary key (fqn)
);
insert into analytics_freshness.freshness_state_partition_marks values ('warehouse.analytics.windowed', 'day UTC event_at', '2026-03-04 18:00:00+00', '2026-03-04 17:00:00+00');
create table analytics_freshness.freshness_state_partitions (
    fqn text,
    grain text,
    partition_date date,
    month date,
    partition_start timestamptz,
    status text,
    failed_checks text,
    null_column text,
    null_percents text,
    measured_at timestamptz,
    row_count bigint,
    missed_rows bigint,
    ingestion_delay_seconds double precision,
    reload_lag_seconds double precision,
    late_percent double precision,
    lateness_p50_seconds double precision,
    lateness_p95_seconds double precision,
    lateness_p99_seconds double precision,
    producer_buffering_seconds double precision,
    write_lag_seconds double precision,
    read_lag_seconds double precision,
    end_to_end_seconds double precision,
    mean_gap_seconds double precision,
    null_percent double precision
);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-02-27', '2026-02-01', '2026-02-27 00:00:00+00', 'no_limit', null, null, null, '2026-03-04 18:00:00+00', '1', null, '7200.0', '7200.0', null, '7200.0', '7200.0', '7200.0', null, null, null, '7200.0', null, null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-03-02', '2026-03-01', '2026-03-02 00:00:00+00', 'no_limit', null, null, null, '2026-03-04 18:00:00+00', '1', null, '7200.0', '7200.0', null, '7200.0', '7200.0', '7200.0', null, null, null, '7200.0', null, null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-03-04', '2026-03-01', '2026-03-04 00:00:00+00', 'no_limit', null, null, null, '2026-03-04 18:00:00+00', '2', null, '0.0', '7200.0', null, '3600.0', '6840.0', '7128.0', null, null, null, '3600.0', '28800.0', null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-02-26', '2026-02-01', '2026-02-26 00:00:00+00', 'no_limit', null, null, null, '2026-03-04 18:00:00+00', '1', null, '7200.0', '7200.0', null, '7200.0', '7200.0', '7200.0', null, null, null, '7200.0', null, null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-03-01', '2026-03-01', '2026-03-01 00:00:00+00', 'missing', null, null, null, '2026-03-04 18:00:00+00', '0', null, null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-02-28', '2026-02-01', '2026-02-28 00:00:00+00', 'missing', null, null, null, '2026-03-04 18:00:00+00', '0', null, null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_partitions values ('warehouse.analytics.windowed', 'day', '2026-03-03', '2026-03-01', '2026-03-03 00:00:00+00', 'missing', null, null, null, '2026-03-04 18:00:00+00', '0', null, null, null, null, null, null, null, null, null, null, null, null, null);
create table analytics_freshness.freshness_state_projects (
    project text,
    environment text,
    target_schema text,
    exposures_fingerprint text,
    unchanged_fingerprints text,
    primary key (project)
);
insert into analytics_freshness.freshness_state_projects values ('shop', 'shop.warehouse.analytics', 'analytics', '6aded55c7fa300df2aacffe81bce1c38', 'a57b8a0694b89745');
create table analytics_freshness.freshness_state_restatements (
    fqn text,
    partition_start timestamptz,
    grain text,
    rows_before bigint,
    rows_after bigint,
    restated_at timestamptz,
    reason text,
    invocation_id text
);
create table analytics_freshness.freshness_state_unfinished (
    fqn text,
    fresh_at timestamptz,
    primary key (fqn)
);
create table analytics_freshness.freshness_state_views (
    name text,
    fingerprint text,
    primary key (name)
);
insert into analytics_freshness.freshness_state_views values ('freshness_incidents', 'd5e39efc9d67161080a69b59b2a1631e');
insert into analytics_freshness.freshness_state_views values ('freshness_current', '6f0618465036bd137bbe2ea238765a27');
insert into analytics_freshness.freshness_state_views values ('freshness_jobs', '294b87c43f9fde55cdd1eb557252b414');
insert into analytics_freshness.freshness_state_views values ('freshness_partitions', '0b033d7cacbb53b69c866535bb894036');
insert into analytics_freshness.freshness_state_views values ('freshness_daily', '31533296297f253dc4299662723bd0bb');
insert into analytics_freshness.freshness_state_views values ('freshness_restatements', 'd4c7ef80d6a50e2fa95457e76a0baabc');
insert into analytics_freshness.freshness_state_views values ('freshness_open_days', 'e8c9040bab2b03beb32b4e2399b15b8c');
insert into analytics_freshness.freshness_state_views values ('freshness_exposures', '10a76ad5e8a7fbc575bfc42bfc58cec4');
insert into analytics_freshness.freshness_state_views values ('freshness_groups', '2a866121cb5583e170f720e50f162cf1');
insert into analytics_freshness.freshness_state_views values ('freshness_hops', '4b7134aaee47484312474eadf78a0698');
insert into analytics_freshness.freshness_state_views values ('freshness_arrivals', 'ac78ccb9dd8211db54811e5c83d77f43');
insert into analytics_freshness.freshness_state_views values ('freshness_monthly', '40dde6a4fe9d8f808590f530309fa02a');
create table analytics_freshness.freshness_state_windows (
    fqn text,
    built_at timestamptz,
    caught_up_at timestamptz,
    mark text,
    reached_at timestamptz,
    reached_at_catch_up timestamptz,
    oldest_at timestamptz,
    dropped_until timestamptz,
    comparing_since timestamptz,
    has_failed boolean,
    was_advised boolean,
    table_version text,
    narrow_from bigint,
    wide_from bigint
);
insert into analytics_freshness.freshness_state_windows values ('warehouse.analytics.windowed', '2026-03-04 18:00:00+00', '2026-02-26 12:00:00+00', 'warehouse.raw.orders shop.warehouse.analytics fresh_at', '2026-03-04 17:00:00+00', '2026-02-26 11:00:00+00', null, null, '2026-02-26 12:00:00+00', null, null, null, null, null);
insert into analytics_freshness.freshness_state_windows values ('warehouse.analytics.windowed', '2026-03-04 18:00:00+00', '2026-02-26 12:00:00+00', 'warehouse.raw.orders oldest ingested_at', null, null, '2026-02-26 11:00:00+00', null, '2026-02-26 12:00:00+00', null, null, null, null, null);
insert into analytics_freshness.freshness_state_windows values ('warehouse.analytics.windowed', '2026-03-04 18:00:00+00', '2026-02-26 12:00:00+00', 'warehouse.raw.orders oldest event_at', null, null, '2026-02-26 09:00:00+00', null, '2026-02-26 12:00:00+00', null, null, null, null, null);
