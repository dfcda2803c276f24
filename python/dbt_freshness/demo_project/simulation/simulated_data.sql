-- The demo's simulated sources. Times are UTC, and count back from now.
create schema raw
;

create macro raw.hours_ago(hours) as timezone('UTC', now()) - to_minutes(cast(hours * 60 as int))
;

-- Ten days of readings. Sensor 3 was offline from six to five days ago.
create table raw.readings as
select
    sensor_id,
    raw.hours_ago(age) as measured_at,
    raw.hours_ago(age - 0.5) as ingested_at,
    round(2 + sensor_id / 4 + sin(age / 4), 2) as kwh
from range(1, 5) as sensors(sensor_id), range(1, 241) as hours(age)
where not (sensor_id = 3 and age between 121 and 144)
;

create table raw.vendor_prices as
select
    cast(raw.hours_ago(24 * age) as date) as day,
    raw.hours_ago(24 * age) as ingested_at,
    0.2 + age / 100 as price_per_kwh
from range(3, 11) as days(age)
;
