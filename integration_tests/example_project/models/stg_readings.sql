-- Stands in for a loader: the simulated readings that have been received by now.
{{ config(materialized="table", meta={"freshness_late_after": "1h"}) }}
select *
from {{ ref("simulated_readings") }}
where {{ dbt_freshness.as_of(var("dbt_freshness_now", none)) }}
