-- Both sides of the quarantine. The late one is read only on a catch-up.
{{ config(
    materialized="incremental",
    incremental_strategy="insert_overwrite_window",
    unique_key="reading_id",
    meta={"freshness_window": {"catch_up": {"every": "saturday", "lookback": "30d"}}},
) }}
select *
from {{ ref("on_time_readings") }}
where {{ dbt_freshness.in_window() }}
{% if dbt_freshness.is_catch_up() %}
    union all
    select *
    from {{ ref("late_readings") }}
    where {{ dbt_freshness.in_window() }}
{% endif %}
