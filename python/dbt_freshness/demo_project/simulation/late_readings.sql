-- Sensor 3 is back, and sends the simulated day that it missed.
insert into raw.readings
select 3, raw.hours_ago(age), raw.hours_ago(0), round(2.75 + sin(age / 4), 2)
from range(121, 145) as hours(age)
;
