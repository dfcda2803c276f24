-- Each table's usual arrivals, as lists by weekday.
select
    fqn,
    {%- for column in ("weekday", "days", "days_with_loads", "load_hours", "usual_gap_seconds") %}
        array_agg({{ column }} order by weekday) as arrival_{{ column }},
    {%- endfor %}
    max(usual_gap_seconds) as usual_gap_seconds
from {{ view("arrivals") }}
group by fqn
