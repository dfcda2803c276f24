-- Touched partitions: the days that new readings belong to are averaged again, however old.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    meta={"freshness_event_time": "bucket"},
) }}
select
    {{ five_minute_bucket("measured_at") }} as bucket,
    avg(quality) as quality,
    count(*) as readings,
    max(received_at) as received_at
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window("measured_at", touched_by=ref("stg_readings")) }}
group by 1
