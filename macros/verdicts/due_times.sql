{# The first due time of a schedule that is not before `needed_by`, which lies on `needed_day`.
   The next due day is at most 62 days away, unless exceptions intervene. #}
{% macro _next_due_time() %}
    {% set sql = dbt_freshness._sql() %}
    {% set day = sql.plus_days.format("needed_day", "ahead") %}
    {% set due_at = sql.from_local.format(
        sql.plus_seconds.format("cast(" ~ day ~ " as timestamp)", "cast(due_second as integer)"),
        "due_timezone",
    ) %}
    {% set if_in_time %} case when {{ due_at }} >= needed_by then {{ due_at }} end {% endset %}
    {% set on_that_day %}
        case
            when {{ dbt_freshness._is_due_day(day) }}
            then {{ sql.least_of.format("due_times", "due_second", if_in_time) }}
        end
    {% endset %}
    {% set days_to_try = "case when due_except = '' then 63 else 800 end" %}
    case
        when needed_day is not null
        then {{ sql.first_of.format(days_to_try, "ahead", on_that_day) }}
    end
{% endmacro %}


{# Whether a schedule, in the columns `due_days` and `due_except`, wants data on a date. #}
{% macro _is_due_day(day="day") %}
    {% set sql = dbt_freshness._sql() %}
    {% set next_month = "cast(" ~ sql.month.format(day) ~ " + interval '1' month as date)" %}
    {% set day_of_month = "cast(extract(day from " ~ day ~ ") as integer)" %}
    {% set days_left = sql.days_between.format(day, next_month) %}
    (
        strpos(due_days, ',w' || cast({{ sql.weekday.format(day) }} as varchar) || ',') > 0
        or strpos(due_days, ',d' || cast({{ day_of_month }} as varchar) || ',') > 0
        or strpos(due_days, ',d-' || cast({{ days_left }} as varchar) || ',') > 0
    )
    and (
        due_except = ''
        or strpos(due_except, ',' || {{ sql.iso_date.format(day) }} || ',') = 0
        and strpos(due_except, ',' || substr({{ sql.iso_date.format(day) }}, 6) || ',') = 0
    )
{% endmacro %}
