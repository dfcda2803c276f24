{% macro five_minute_bucket(time) -%}
    date_trunc('hour', {{ time }})
    + cast(floor(date_part('minute', {{ time }}) / 5) as integer) * interval '5 minutes'
{%- endmacro %}
