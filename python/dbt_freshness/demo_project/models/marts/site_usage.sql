select site, cast(measured_at as date) as day, sum(kwh) as kwh
from {{ ref("site_readings") }}
group by 1, 2
