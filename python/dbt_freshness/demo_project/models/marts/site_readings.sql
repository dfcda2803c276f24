-- Each run replaces the last seven days by event time, so late readings restate the past.
{{
    config(
        materialized="incremental",
        incremental_strategy="insert_overwrite_window",
        meta={
            "freshness_event_time": "measured_at",
            "freshness_ingestion_time": "ingested_at",
            "freshness_window": {"column": "measured_at", "lookback": "7d"},
            "freshness_partitions": {"column": "measured_at", "lookback": "60d"},
        },
    )
}}

select sensors.site, readings.*
from {{ ref("fct_readings") }} as readings
inner join {{ ref("sensors") }} as sensors on sensors.sensor_id = readings.sensor_id
where {{ dbt_freshness.in_window() }}
