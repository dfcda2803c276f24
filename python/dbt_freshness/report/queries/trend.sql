-- Each day, for all tables together.
select
    day,
    sum(source_error_seconds) as source_error_seconds,
    sum(pipeline_error_seconds) as pipeline_error_seconds,
    -- Models only: a seed or a loader's report has no wait to speak of, and would hide theirs.
    {{ sql.median.format(
        "case when layer not in ('seed', 'source') then avg_time_to_insight_seconds end"
    ) }} as time_to_insight_seconds
from {{ view("daily") }}
where day between date {{ literal(first_day) }} and date {{ literal(today) }}
group by day
order by day
