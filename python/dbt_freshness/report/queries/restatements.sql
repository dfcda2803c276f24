-- Each table's newest restatements.
with
    numbered as (
        select
            *,
            count(*) over (partition by fqn) as total,
            row_number() over (
                partition by fqn order by restated_at desc, partition_start desc
            ) as position
        from {{ view("restatements") }}
        where
            {{ sql.local_time.format("restated_at", literal(timezone)) }}
            >= date {{ literal(first_day) }}
    )

select
    fqn,
    partition_start,
    partition_date,
    grain,
    restated_at,
    rows_before,
    rows_after,
    row_change,
    reason,
    total
from numbered
where position <= {{ most.restatements }}
order by position, fqn
limit {{ most.rows }}
