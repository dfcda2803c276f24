-- Each table's usual arrivals, as lists by weekday.
select
    fqn,
    {%- for column in ("weekday", "days", "days_with_loads", "days_by_hour") %}
        array_agg({{ column }} order by weekday) as {{ column }},
    {%- endfor %}
    array_agg(cast(usual_gap_seconds as bigint) order by weekday) as gaps,
    -- That of the quietest weekday. A day or two of loads is no habit yet.
    case when sum(days_with_loads) >= 3 then max(usual_gap_seconds) end as usual_gap_seconds
from {{ view("arrivals") }}
group by fqn
