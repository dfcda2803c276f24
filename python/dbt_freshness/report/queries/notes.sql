-- Each table's notes on the period and on the future: those that hold now, then the latest.
with
    numbered as (
        select
            *,
            count(*) over (partition by fqn) as total,
            row_number() over (
                partition by fqn order by state <> 'active', starts_at desc, note_id desc
            ) as position
        from {{ view("notes") }}
        where
            {{ sql.local_time.format("ends_at", literal(timezone)) }}
            > date {{ literal(first_day) }}
    )

select fqn, note_id, starts_at, ends_at, reason, excuses, state, author, total
from numbered
where position <= {{ most.notes }}
order by position, fqn
limit {{ most.rows }}
