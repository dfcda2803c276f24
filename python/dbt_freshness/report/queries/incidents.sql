-- The period's incidents: all the open ones, then the newest.
with
    numbered as (
        select
            *,
            count(*) over () as total,
            row_number() over (order by ended_at is not null, started_at desc, fqn) as position
        from {{ view("incidents") }}
        where
            ended_at is null
            or {{ sql.local_time.format("ended_at", literal(timezone)) }}
            > date {{ literal(first_day) }}
    )

select *
from numbered
where ended_at is null or position <= {{ most.incidents }}
order by position
