-- The demo's simulated sources. Times are UTC, and count back from now.
create schema raw
;

create macro raw.hours_ago(hours) as timezone('UTC', now()) - to_minutes(cast(hours * 60 as int))
;

-- Sixty days of readings, delivered every hour. Sensor 3 was offline from six to five days ago.
create table raw.readings as
select
    sensor_id,
    raw.hours_ago(age) as measured_at,
    raw.hours_ago(
        case
            -- The outage: 34 hours of readings were held up, and then came all at once.
            when age between 1001 and 1034
            then 1000
            -- Now and then a sensor misses a few deliveries.
            when age > 24 and (age + sensor_id) % 17 = 0
            then age - age % 11
            else age
        end
        - 0.5
    ) as ingested_at,
    round(2 + sensor_id / 4 + sin(age / 4), 2) as kwh
from range(1, 5) as sensors(sensor_id), range(1, 60 * 24 + 1) as hours(age)
where not (sensor_id = 3 and age between 121 and 144)
;

-- Daily prices, until the vendor stopped three days ago.
create table raw.vendor_prices as
select
    cast(raw.hours_ago(24 * age) as date) as day,
    raw.hours_ago(24 * age) as ingested_at,
    0.2 + age % 10 / 100 as price_per_kwh
from range(3, 61) as days(age)
;

-- A feed that comes on weekday mornings, and for a while came hours late.
create table raw.work_orders as
select
    age as order_id,
    1 + age % 4 as sensor_id,
    date_trunc('day', raw.hours_ago(24 * age))
    + to_minutes(case when age between 16 and 18 then 540 else 310 + age * 37 % 80 end) as ingested_at
from range(0, 61) as days(age)
where isodow(ingested_at) <= 5 and ingested_at between raw.hours_ago(60 * 24) and raw.hours_ago(0)
;
