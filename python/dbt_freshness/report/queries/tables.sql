-- Each table as it is now.
select *, cast({{ sql.local_time.format("checked_at", "reporting_timezone") }} as date) as today
from {{ view("current") }}
order by fqn
