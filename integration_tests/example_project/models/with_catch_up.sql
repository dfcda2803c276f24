-- Catch-up: two days on most runs, and thirty on the first run of each Saturday.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    meta={"freshness_window": {
        "column": "measured_at",
        "final_after": "2d",
        "catch_up": {"every": "saturday", "lookback": "30d"},
    }},
) }}
select *
from {{ ref("stg_readings") }}
where {{ dbt_freshness.in_window() }}
