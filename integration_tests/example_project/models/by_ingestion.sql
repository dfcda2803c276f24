-- Ingestion window: every reading, however late, from a read of the last two days of arrivals.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    unique_key="reading_id",
) }}
select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }}
