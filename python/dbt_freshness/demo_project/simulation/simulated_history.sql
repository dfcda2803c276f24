-- The ledger as sixty days of runs would have left it. Its rows say `system = 'simulated'`.
set timezone = 'UTC'
;

-- The pipeline got faster four weeks ago: it runs every hour, and a job takes a few minutes.
create temporary table runs as
select
    age,
    raw.hours_ago(age + 0.25) as started_at,
    to_minutes(case when age > 28 * 24 then 30 + age % 17 else 3 + age % 5 end) as job_time
from range(1, 60 * 24) as hours(age)
where age <= 28 * 24 or age % 3 = 0
;

create temporary table loads as
with
    deliveries as (
        select 'readings' as table_name, ingested_at, measured_at as event_at
        from raw.readings
        union all
        select 'vendor_prices', ingested_at, null
        from raw.vendor_prices
        union all
        select 'work_orders', ingested_at, null
        from raw.work_orders
    )
select
    table_name,
    'arrival' as kind,
    ingested_at as started_at,
    ingested_at as ended_at,
    ingested_at as fresh_at,
    max(event_at) as newest_event_at
from deliveries
group by table_name, ingested_at
;

-- A model's build in each run, after `step` other jobs. It inherits its oldest parent's age.
create temporary macro builds(model, step, parents) as table
with
    jobs as (
        select started_at + job_time * step as job_start, job_time, unnest(parents) as parent
        from runs
        -- Twelve days ago, site_usage failed for 30 hours, and what follows it was skipped.
        where not (model in ('site_usage', 'site_costs') and age between 270 and 299)
    )
select
    model,
    'build',
    job_start,
    job_start + job_time,
    min(fresh_at),
    case when model in ('fct_readings', 'site_readings') then min(newest_event_at) end
from jobs
asof join loads on table_name = parent and ended_at <= job_start
group by job_start, job_time
;

insert into loads
from builds('fct_readings', 0, ['readings'])
;

insert into loads
from builds('site_readings', 1, ['fct_readings'])
;

insert into loads
from builds('site_usage', 2, ['site_readings'])
;

insert into loads
from builds('site_costs', 3, ['site_usage', 'vendor_prices'])
;

insert into loads
from builds('site_repairs', 0, ['work_orders'])
;

-- The real build that came before this script lends each table's names.
insert into freshness.tbl_freshness by name
select
    names.*,
    kind,
    'simulated' as system,
    case when kind = 'build' then 'inherited' else 'ingestion_time' end as basis,
    started_at as job_started_at,
    ended_at as job_ended_at,
    ended_at as recorded_at,
    fresh_at,
    newest_event_at,
    case when kind = 'arrival' or newest_event_at is not null then fresh_at end as newest_ingested_at,
    newest_ingested_at as highwater_end,
    false as is_empty,
    kind = 'arrival' as is_append_only
from loads
inner join
    (
        select distinct fqn, table_catalog, table_schema, table_name, environment
        from freshness.tbl_freshness
    ) as names using (table_name)
where ended_at < (select min(job_started_at) from freshness.tbl_freshness)
order by ended_at
;
