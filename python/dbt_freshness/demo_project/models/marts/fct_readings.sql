-- Each run replaces the last two days of arrivals, so a late reading is never missed.
{{
    config(
        materialized="incremental",
        incremental_strategy="insert_overwrite_window",
        meta={"freshness_event_time": "measured_at", "freshness_ingestion_time": "ingested_at"},
    )
}}

select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }}
