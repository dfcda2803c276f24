-- Quarantine: the readings that came within the freshness_late_after of stg_readings.
{{ config(materialized="incremental", incremental_strategy="insert_overwrite_window") }}
select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }} and {{ dbt_freshness.is_on_time() }}
