-- As of: the averages that a report showed at an earlier moment.
{{ config(materialized="view", meta={"freshness_event_time": "bucket"}) }}
select
    {{ five_minute_bucket("measured_at") }} as bucket,
    avg(quality) as quality,
    max(received_at) as received_at
from {{ ref("stg_readings") }}
where {{ dbt_freshness.as_of(var("reported_at", "2026-01-02 12:00")) }}
group by 1
