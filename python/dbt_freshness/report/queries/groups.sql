-- Each table's groups, the worst first.
with
    numbered as (
        select
            *,
            count(*) over (partition by fqn) as total,
            row_number() over (
                partition by fqn
                order by strpos({{ literal(statuses | join(" ")) }}, status), fresh_at, group_value
            ) as position
        from {{ view("groups") }}
    )

select fqn, group_value, status, fresh_at, data_age_seconds, problem, total
from numbered
where position <= {{ most.groups }}
order by position, fqn
limit {{ most.rows }}
