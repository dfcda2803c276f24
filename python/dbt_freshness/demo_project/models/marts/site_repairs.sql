select sensors.site, count(*) as repairs
from {{ source("raw", "work_orders") }} as orders
inner join {{ ref("sensors") }} as sensors on sensors.sensor_id = orders.sensor_id
group by 1
