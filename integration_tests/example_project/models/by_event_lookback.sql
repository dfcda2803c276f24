-- Final after a week: a reading that is later than that is missed, and a test says so.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    meta={"freshness_window": {"column": "measured_at", "lookback": "7d", "final_after": "7d"}},
) }}
select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }}
