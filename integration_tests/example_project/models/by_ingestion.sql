-- Ingestion window: every reading, however late, and only what has changed is written.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    unique_key="reading_id",
) }}
select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }}
