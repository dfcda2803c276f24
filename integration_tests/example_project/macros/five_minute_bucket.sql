{% macro five_minute_bucket(time) -%}
    date_trunc('hour', {{ time }})
    + cast(floor(extract(minute from {{ time }}) / 5) as integer) * interval '5' minute
{%- endmacro %}
