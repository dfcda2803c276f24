select sensors.site, cast(readings.measured_at as date) as day, sum(readings.kwh) as kwh
from {{ ref("fct_readings") }} as readings
inner join {{ ref("sensors") }} as sensors on sensors.sensor_id = readings.sensor_id
group by 1, 2
