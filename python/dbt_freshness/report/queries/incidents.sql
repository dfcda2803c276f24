-- The period's incidents: the open ones, then the newest.
select
    fqn,
    started_at,
    ended_at,
    duration_seconds,
    severity,
    cause,
    root_cause_fqn,
    count(*) over () as total
from {{ view("incidents") }}
where
    ended_at is null
    or {{ sql.local_time.format("ended_at", literal(timezone)) }} > date {{ literal(first_day) }}
order by ended_at is not null, started_at desc, fqn
limit {{ most_incidents }}
