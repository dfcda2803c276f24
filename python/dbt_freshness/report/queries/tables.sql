-- Each table as it is now, with its usual arrivals as lists by weekday.
with
    arrivals as (
        select
            fqn,
            max(usual_gap_seconds) as usual_gap_seconds,
            {%- for column in (
                "weekday", "days", "days_with_loads", "load_hours", "usual_gap_seconds"
            ) %}
                array_agg({{ column }} order by weekday) as arrival_{{ column }}
                {{ "," if not loop.last }}
            {%- endfor %}
        from {{ view("arrivals") }}
        group by fqn
    )

select
    *,
    cast(timezone(reporting_timezone, checked_at) as date) as today,
    -- The gap is that of the quietest weekday, so a weekend does not count as having stopped.
    staleness_seconds > greatest(86400, 2 * usual_gap_seconds) as has_stopped
from {{ view("current") }} as tables
left join arrivals using (fqn)
order by fqn
