{# The first due time of a schedule that is not before `needed_by`, which lies on `needed_day`.
   The next due day is at most 62 days away, unless exceptions intervene. #}
{% macro _next_due_time() %}
    {% set sql = dbt_freshness._sql() %}
    {% set day = sql.plus_days.format("needed_day", "ahead") %}
    {% set due_at = sql.from_local.format(
        sql.plus_seconds.format("cast(%s as timestamp)" % day, "cast(due_second as integer)"),
        "due_timezone",
    ) %}
    {% set on_that_day = sql.least_of.format(
        "due_times", "due_second", "case when {0} >= needed_by then {0} end".format(due_at)
    ) %}
    {{ return("case when needed_day is not null then %s end" % sql.first_of.format(
        "case when due_except = '' then 63 else 800 end",
        "ahead",
        "case when %s then %s end" % (dbt_freshness._is_due_day(day), on_that_day),
    )) }}
{% endmacro %}


{# Whether a schedule, in the columns `due_days` and `due_except`, wants data on a date. #}
{% macro _is_due_day(day="day") %}
    {% set sql = dbt_freshness._sql() %}
    {% set listed = "strpos({0}, ',{1}' || cast({2} as varchar) || ',') > 0".format %}
    {% set next_month = "cast(%s + interval '1' month as date)" % sql.month.format(day) %}
    {{ return("(%s or %s or %s) and (due_except = '' or not (%s or %s))" % (
        listed("due_days", "w", sql.weekday.format(day)),
        listed("due_days", "d", "cast(extract(day from %s) as integer)" % day),
        listed("due_days", "d-", sql.days_between.format(day, next_month)),
        listed("due_except", "", sql.iso_date.format(day)),
        listed("due_except", "", "substr(%s, 6)" % sql.iso_date.format(day)),
    )) }}
{% endmacro %}
