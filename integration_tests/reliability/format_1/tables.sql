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
    format_version integer
);
insert into freshness.tbl_freshness values ('7', '2026-02-27 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', null, '2026-02-26 11:00:00+00', '2026-02-27 11:00:00+00', '2027-01-02 17:39:46.277708+00', 'observation', 'shop.warehouse.analytics', 'efa710a2-3391-4cb2-b04c-5b6a6d056976', 'source.shop.raw.orders', 'ingestion_time', '2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00', 'false', 'false', null, null, '2026-02-26 12:00:00+00', null, null, '1');
insert into freshness.tbl_freshness values ('8', '2026-02-27 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.078722', null, null, '2027-01-02 17:39:46.503571+00', 'build', 'shop.warehouse.analytics', 'efa710a2-3391-4cb2-b04c-5b6a6d056976', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('9', '2026-02-27 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.381123', '2026-02-26 11:00:00+00', '2026-02-27 11:00:00+00', '2027-01-02 17:39:47.011058+00', 'build', 'shop.warehouse.analytics', 'efa710a2-3391-4cb2-b04c-5b6a6d056976', 'model.shop.windowed', 'inherited', '2026-02-27 09:00:00+00', '2026-02-27 11:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('10', '2026-02-27 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.054819', null, null, '2027-01-02 17:39:47.131008+00', 'build', 'shop.warehouse.analytics', 'efa710a2-3391-4cb2-b04c-5b6a6d056976', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('11', '2026-02-27 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-02-27 12:00:00+00', '2026-02-27 12:00:00+00', '0.0', null, null, '2027-01-02 17:39:48.08521+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('12', '2026-03-02 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-02 11:00:00+00', '2026-03-02 11:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-02 17:39:49.463786+00', 'arrival', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'source.shop.raw.orders', 'ingestion_time', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', null, null, null, '2026-02-27 12:00:00+00', 'true', null, '1');
insert into freshness.tbl_freshness values ('13', '2026-03-02 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', null, '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-02 17:39:49.463786+00', 'observation', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'source.shop.raw.orders', 'ingestion_time', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, '2026-02-27 12:00:00+00', null, null, '1');
insert into freshness.tbl_freshness values ('14', '2026-03-02 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.066037', null, null, '2027-01-02 17:39:49.72317+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('15', '2026-03-02 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.162598', '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-02 17:39:49.991995+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.windowed', 'inherited', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('16', '2026-03-02 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.036552', null, null, '2027-01-02 17:39:50.075725+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('17', '2026-03-02 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.0', null, null, '2027-01-02 17:39:50.849194+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('18', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:51.974672+00', 'arrival', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', null, null, null, '2026-03-02 12:00:00+00', 'true', null, '1');
insert into freshness.tbl_freshness values ('19', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:51.974672+00', 'observation', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, '2026-03-02 12:00:00+00', null, null, '1');
insert into freshness.tbl_freshness values ('20', '2026-03-04 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.081072', null, null, '2027-01-02 17:39:52.259719+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('21', '2026-03-04 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.308793', '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:52.756715+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.windowed', 'inherited', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('22', '2026-03-04 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.079728', null, null, '2027-01-02 17:39:52.911425+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('23', '2026-03-04 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.0', null, null, '2027-01-02 17:39:54.433423+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('24', '2026-03-02 00:00:00+00', 'warehouse.freshness.tbl_freshness', null, null, null, 'dbt', null, '2026-03-04 12:00:00+00', null, null, null, '2027-01-02 17:39:55.61543+00', 'prune', 'shop.warehouse.analytics', null, null, null, null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('25', '2026-03-04 17:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', null, '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', '2027-01-02 17:39:57.045735+00', 'arrival', 'shop.warehouse.analytics', '759bd4cd-14b4-4ca4-a21d-e296a18cb646', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', null, null, null, '2026-03-04 12:00:00+00', 'true', null, '1');
insert into freshness.tbl_freshness values ('26', '2026-03-04 17:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 17:00:00+00', '2027-01-02 17:39:57.045735+00', 'observation', 'shop.warehouse.analytics', '759bd4cd-14b4-4ca4-a21d-e296a18cb646', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', 'false', null, null, '2026-03-04 12:00:00+00', null, null, '1');
insert into freshness.tbl_freshness values ('27', '2026-03-04 17:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.094317', null, null, '2027-01-02 17:39:57.372785+00', 'build', 'shop.warehouse.analytics', '759bd4cd-14b4-4ca4-a21d-e296a18cb646', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('28', '2026-03-04 17:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.320418', '2026-03-04 11:00:00+00', '2026-03-04 17:00:00+00', '2027-01-02 17:39:57.905157+00', 'build', 'shop.warehouse.analytics', '759bd4cd-14b4-4ca4-a21d-e296a18cb646', 'model.shop.windowed', 'inherited', '2026-03-04 17:00:00+00', '2026-03-04 17:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into freshness.tbl_freshness values ('29', '2026-03-04 17:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 18:00:00+00', '2026-03-04 18:00:00+00', '0.057949', null, null, '2027-01-02 17:39:58.034976+00', 'build', 'shop.warehouse.analytics', '759bd4cd-14b4-4ca4-a21d-e296a18cb646', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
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
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-27 11:00:00+00', '2026-02-27 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.mart', '2026-02-27 11:00:00+00', '2026-02-27 12:00:00+00', 'error', 'pipeline', 'warehouse.analytics.windowed');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-28 11:00:00+00', '2026-03-02 11:00:00+00', 'error', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.raw.orders', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
insert into analytics_freshness.freshness_state_breaches values ('warehouse.analytics.windowed', '2026-02-27 17:00:00+00', '2026-02-28 11:00:00+00', 'warn', 'source', 'warehouse.raw.orders');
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
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '3600.0', '46800.0', '1088640000.0', '43200.0', '10800.0', '54000.0', '1399680000.0', '43200.0', '0.0', '43200.0', '933120000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772125200000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '3600.0', '46800.0', '1088640000.0', '43200.0', '10800.0', '54000.0', '1399680000.0', '43200.0', '3600.0', '46800.0', '1088640000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772125200000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-26', '18000.0', '25200.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '0.0', null, '43200.0', '43200.0', '4096', '3600.0', '46800.0', '1088640000.0', '43200.0', null, null, null, null, '0.0', '43200.0', '933120000.0', '43200.0', null, null, null, null, '11772125200000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-02-27', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772193600000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-02-27', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772193600000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-27', '21600.0', '64800.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '86400.0', '39600.0', '39600.0', '2048', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '93600.0', '4354560000.0', '86400.0', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772211600000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-27', '18000.0', '64800.0', '3600.0', '0.0', '0.0', '0.0', '3600.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '90000.0', '4043520000.0', '86400.0', null, null, null, null, '0.0', '86400.0', '3732480000.0', '86400.0', null, null, null, null, '11772211600000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-27', '18000.0', '64800.0', '3600.0', '0.0', '0.0', '0.0', '3600.0', '1.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '90000.0', '4043520000.0', '86400.0', '10800.0', '97200.0', '4665600000.0', '86400.0', '0.0', '86400.0', '3732480000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772211600000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-02-28', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772236800000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-02-28', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '11772236800000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '43200.0', '129600.0', '7464960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-02-28', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '46800.0', '133200.0', '7776000000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', '140400.0', '226800.0', '15863040000.0', '86400.0', '129600.0', '216000.0', '14929920000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-01', '0.0', '0.0', '86400.0', '0.0', '0.0', '86400.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', '140400.0', '226800.0', '15863040000.0', '86400.0', '133200.0', '219600.0', '15240960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772323200000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '129600.0', '216000.0', '14929920000.0', '86400.0', null, null, null, null, '11772323200000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '133200.0', '219600.0', '15240960000.0', '86400.0', null, null, null, null, '11772323200000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-02', '21600.0', '25200.0', '39600.0', '0.0', '0.0', '39600.0', '0.0', '1.0', '1.0', '259200.0', '39600.0', '39600.0', '2048', '0.0', '259200.0', '10575360000.0', '86400.0', '7200.0', '266400.0', '11197440000.0', '86400.0', '0.0', '259200.0', '10575360000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772470800000000warn', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-02', '18000.0', '25200.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '11508480000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '11772470800000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-02', '18000.0', '25200.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '11508480000.0', '86400.0', '10800.0', '270000.0', '12130560000.0', '86400.0', '0.0', '259200.0', '11197440000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772470800000000warn', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-02', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '11197440000.0', '86400.0', null, null, null, null, '11772452800000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-02', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '10575360000.0', '86400.0', null, null, null, null, '0.0', '259200.0', '10575360000.0', '86400.0', null, null, null, null, '11772452800000000no_limit', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '43200.0', '129600.0', '7464960000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-03', '0.0', '39600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', '54000.0', '140400.0', '8398080000.0', '86400.0', '46800.0', '133200.0', '7776000000.0', '86400.0', '7200.0', '7200.0', '622080000.0', '86400.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-03', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '43200.0', '129600.0', '7464960000.0', '86400.0', null, null, null, null, '11772496000000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-03', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '46800.0', '133200.0', '7776000000.0', '86400.0', null, null, null, null, '11772496000000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.mart', '2026-03-04', '0.0', '0.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '0.0', '0.0', null, null, null, null, '133200.0', '176400.0', '6687360000.0', '43200.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '11772622000000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.windowed', '2026-03-04', '0.0', '0.0', '43200.0', '0.0', '0.0', '39600.0', '3600.0', '0.0', '0.0', null, null, null, null, '133200.0', '176400.0', '6687360000.0', '43200.0', '140400.0', '183600.0', '6998400000.0', '43200.0', '129600.0', '172800.0', '6531840000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772622000000000error', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.orders', '2026-03-04', '3600.0', '0.0', '39600.0', '0.0', '0.0', '39600.0', '0.0', '1.0', '1.0', '172800.0', '39600.0', '39600.0', '2048', '0.0', '172800.0', '6065280000.0', '43200.0', '7200.0', '180000.0', '6376320000.0', '43200.0', '0.0', '172800.0', '6065280000.0', '43200.0', '7200.0', '7200.0', '311040000.0', '43200.0', '11772622000000000pass', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.raw.prices', '2026-03-04', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '129600.0', '172800.0', '6531840000.0', '43200.0', null, null, null, null, '11772582400000000no_limit', '0.0', null);
insert into analytics_freshness.freshness_state_days values ('warehouse.analytics.staged', '2026-03-04', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', null, null, null, null, '0.0', '172800.0', '6065280000.0', '43200.0', null, null, null, null, '0.0', '172800.0', '6065280000.0', '43200.0', null, null, null, null, '11772622000000000no_limit', '0.0', null);
create table analytics_freshness.freshness_state_edges (
    fqn text,
    parent_fqn text,
    gate_fqn text
);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.staged', 'warehouse.raw.orders', null);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.windowed', 'warehouse.raw.orders', null);
insert into analytics_freshness.freshness_state_edges values ('warehouse.analytics.mart', 'warehouse.analytics.windowed', null);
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
insert into analytics_freshness.freshness_state_environment values ('1', '"warehouse"."freshness"."tbl_freshness"', '2026-03-04 18:00:00+00', 'UTC', '23', '2026-03-04 12:00:00+00', null);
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
    format_version integer
);
insert into analytics_freshness.freshness_state_head values ('16', '2026-03-02 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.036552', null, null, '2027-01-02 17:39:50.075725+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('22', '2026-03-04 11:00:00+00', 'warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.079728', null, null, '2027-01-02 17:39:52.911425+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.mart', 'inherited', null, null, 'false', null, null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('14', '2026-03-02 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.066037', null, null, '2027-01-02 17:39:49.72317+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('20', '2026-03-04 11:00:00+00', 'warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.081072', null, null, '2027-01-02 17:39:52.259719+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.staged', 'inherited', null, null, null, null, null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('15', '2026-03-02 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.162598', '2026-02-27 11:00:00+00', '2026-03-02 11:00:00+00', '2027-01-02 17:39:49.991995+00', 'build', 'shop.warehouse.analytics', '0801285c-9847-494f-b919-a591912926bd', 'model.shop.windowed', 'inherited', '2026-03-02 09:00:00+00', '2026-03-02 11:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('21', '2026-03-04 11:00:00+00', 'warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.308793', '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:52.756715+00', 'build', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'model.shop.windowed', 'inherited', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('18', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', null, '2026-03-04 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:51.974672+00', 'arrival', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', null, null, null, '2026-03-02 12:00:00+00', 'true', null, '1');
insert into analytics_freshness.freshness_state_head values ('19', '2026-03-04 11:00:00+00', 'warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'dbt', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', null, '2026-03-02 11:00:00+00', '2026-03-04 11:00:00+00', '2027-01-02 17:39:51.974672+00', 'observation', 'shop.warehouse.analytics', '56646fc0-83ed-4f5f-be88-9f4003efdfc0', 'source.shop.raw.orders', 'ingestion_time', '2026-03-04 09:00:00+00', '2026-03-04 11:00:00+00', 'false', 'false', null, null, '2026-03-02 12:00:00+00', null, null, '1');
insert into analytics_freshness.freshness_state_head values ('17', '2026-03-02 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-02 12:00:00+00', '2026-03-02 12:00:00+00', '0.0', null, null, '2027-01-02 17:39:50.849194+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1');
insert into analytics_freshness.freshness_state_head values ('23', '2026-03-04 12:00:00+00', 'warehouse.raw.prices', 'warehouse', 'raw', 'prices', 'airflow', '2026-03-04 12:00:00+00', '2026-03-04 12:00:00+00', '0.0', null, null, '2027-01-02 17:39:54.433423+00', 'report', null, null, null, null, null, null, null, null, null, null, null, null, null, '1');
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
    due_grace double precision
);
insert into analytics_freshness.freshness_state_limits values ('warehouse.analytics.windowed', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_limits values ('warehouse.analytics.mart', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_limits values ('warehouse.raw.orders', '1000-01-01 00:00:00+00', '9000-01-01 00:00:00+00', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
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
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.windowed', '2026-02-01', '2.0', '3.0', '36000.0', '129600.0', '50400.0', '0.0', '0.0', '46800.0', '3600.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '133200.0', '12908160000.0', '216000.0', '10800.0', '140400.0', '14463360000.0', '216000.0', '0.0', '129600.0', '12130560000.0', '216000.0', '7200.0', '7200.0', '1555200000.0', '216000.0', '11772276400000000error', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.orders', '2026-02-01', '2.0', '3.0', '39600.0', '129600.0', '46800.0', '0.0', '0.0', '46800.0', '0.0', '1.0', '1.0', '86400.0', '39600.0', '39600.0', '2048', '0.0', '133200.0', '12597120000.0', '216000.0', '7200.0', '140400.0', '14152320000.0', '216000.0', '0.0', '133200.0', '12597120000.0', '216000.0', '7200.0', '7200.0', '1555200000.0', '216000.0', '11772276400000000error', '0.0', null);
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.mart', '2026-02-01', '2.0', '3.0', '36000.0', '129600.0', '50400.0', '0.0', '0.0', '46800.0', '3600.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '3600.0', '133200.0', '12908160000.0', '216000.0', null, null, null, null, '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '11772276400000000error', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.prices', '2026-02-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '0.0', '129600.0', '12130560000.0', '216000.0', null, null, null, null, '11772236800000000no_limit', '2.0', '0.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.staged', '2026-02-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '2.0', '1.0', '86400.0', '43200.0', '43200.0', '4096', '0.0', '133200.0', '12597120000.0', '216000.0', null, null, null, null, '0.0', '133200.0', '12597120000.0', '216000.0', null, null, null, null, '11772236800000000no_limit', '2.0', '7200.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.mart', '2026-03-01', '1.0', '3.0', '18000.0', '64800.0', '176400.0', '0.0', '0.0', '172800.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '34525440000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772535600000000error', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.windowed', '2026-03-01', '1.0', '3.0', '18000.0', '64800.0', '176400.0', '0.0', '0.0', '172800.0', '3600.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '3600.0', '262800.0', '34525440000.0', '259200.0', '10800.0', '270000.0', '36391680000.0', '259200.0', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '7200.0', '1866240000.0', '259200.0', '11772535600000000error', '1.0', '3600.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.orders', '2026-03-01', '1.0', '3.0', '21600.0', '64800.0', '172800.0', '0.0', '0.0', '172800.0', '0.0', '1.0', '1.0', '259200.0', '39600.0', '39600.0', '2048', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '266400.0', '35458560000.0', '259200.0', '0.0', '259200.0', '33592320000.0', '259200.0', '7200.0', '7200.0', '1866240000.0', '259200.0', '11772535600000000error', '0.0', null);
insert into analytics_freshness.freshness_state_months values ('warehouse.raw.prices', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772496000000000no_limit', '1.0', '0.0');
insert into analytics_freshness.freshness_state_months values ('warehouse.analytics.staged', '2026-03-01', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '0.0', '1.0', '1.0', '259200.0', '43200.0', '43200.0', '4096', '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '0.0', '259200.0', '33592320000.0', '259200.0', null, null, null, null, '11772496000000000no_limit', '1.0', '3600.0');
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
    primary key (project)
);
insert into analytics_freshness.freshness_state_projects values ('shop', 'shop.warehouse.analytics', 'analytics', '6aded55c7fa300df2aacffe81bce1c38');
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
create table analytics_freshness.freshness_state_tables (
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
    is_view boolean,
    is_listed boolean,
    propagate text,
    depth integer,
    claim integer,
    fingerprint text,
    retired_at timestamptz,
    scored_until timestamptz,
    rescore_from timestamptz,
    unfinished_fresh_at timestamptz,
    lookback_seconds double precision,
    lookback_basis text,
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
    primary key (fqn)
);
insert into analytics_freshness.freshness_state_tables values ('warehouse.analytics.windowed', 'warehouse', 'analytics', 'windowed', 'shop', 'shop.warehouse.analytics', 'model.shop.windowed', 'model', 'incremental', null, null, 'model', 'ingested_at > event_at', 'false', 'true', 'always', '2', '4', 'bb6fbc6e67cb353b', null, '2026-03-04 12:00:00+00', null, null, '172800.0', 'ingestion_time', 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_tables values ('warehouse.analytics.mart', 'warehouse', 'analytics', 'mart', 'shop', 'shop.warehouse.analytics', 'model.shop.mart', 'model', 'table', null, null, 'model', null, 'false', 'true', 'always', '3', '4', '054c02efa7f831c6', null, '2026-03-04 12:00:00+00', null, null, null, null, 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_tables values ('warehouse.raw.orders', 'warehouse', 'raw', 'orders', 'shop', 'shop.warehouse.analytics', 'source.shop.raw.orders', 'source', null, null, null, 'source', null, 'false', 'true', 'always', '0', '3', '751d55ff0bf94e59', null, '2026-03-04 12:00:00+00', null, null, null, null, 'f177bd4fac8b1adb', '21600.0', '86400.0', null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_tables values ('warehouse.analytics.staged', 'warehouse', 'analytics', 'staged', 'shop', 'shop.warehouse.analytics', 'model.shop.staged', 'model', 'view', null, null, 'model', null, 'true', 'true', 'always', '1', '2', '141b73bd9d880a09', null, '2026-03-04 12:00:00+00', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null);
insert into analytics_freshness.freshness_state_tables values ('warehouse.raw.prices', 'warehouse', 'raw', 'prices', null, null, null, 'external', null, null, null, null, null, 'false', 'true', null, '0', '0', null, null, '2026-03-04 12:00:00+00', null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null);
create table analytics_freshness.freshness_state_views (
    name text,
    fingerprint text,
    primary key (name)
);
insert into analytics_freshness.freshness_state_views values ('freshness_incidents', '899b2709d1fcd08d7eb3ec67e19bad9c');
insert into analytics_freshness.freshness_state_views values ('freshness_current', 'acbc746ee28f884aac67efda1137ba41');
insert into analytics_freshness.freshness_state_views values ('freshness_jobs', '4c1d3ad15426911f77b44e9ff145b5ee');
insert into analytics_freshness.freshness_state_views values ('freshness_partitions', '25b2fe216bc86f1d99c50833895783eb');
insert into analytics_freshness.freshness_state_views values ('freshness_daily', 'b07157cc40276208c11e6bc61514542c');
insert into analytics_freshness.freshness_state_views values ('freshness_open_days', '10e19e0a6daefe0f74fc81a71e8b868e');
insert into analytics_freshness.freshness_state_views values ('freshness_restatements', '84bfe63d93172795d1a3a7792f7d2e4e');
insert into analytics_freshness.freshness_state_views values ('freshness_exposures', 'c2b1c3f22a0d025fb9923df2781e08eb');
insert into analytics_freshness.freshness_state_views values ('freshness_groups', 'fff52d4a9e06a98567db5b5a6affb5d9');
insert into analytics_freshness.freshness_state_views values ('freshness_hops', 'e66d92cf95ad244b35c8d152923c8b1c');
insert into analytics_freshness.freshness_state_views values ('freshness_arrivals', 'e481fb348fe15ac4cb0d276ecdd4ade0');
insert into analytics_freshness.freshness_state_views values ('freshness_monthly', 'fb9661e8c84b021986c1e619b48e7046');
create table analytics_freshness.freshness_state_windows (
    fqn text,
    built_at timestamptz,
    caught_up_at timestamptz,
    mark text,
    reached_at timestamptz,
    reached_at_catch_up timestamptz
);
insert into analytics_freshness.freshness_state_windows values ('warehouse.analytics.windowed', '2026-03-04 18:00:00+00', '2026-02-26 12:00:00+00', 'warehouse.raw.orders shop.warehouse.analytics fresh_at', '2026-03-04 17:00:00+00', '2026-02-26 11:00:00+00');
