{# The CTE `due_times`: for each schedule in `states`, and each local day on which a state is
   `needed_by`, the due times of the next two due days. One of them is that state's deadline. #}
{% macro _due_times(states, needed_by) -%}
    {%- set sql = dbt_freshness._sql() %}
    schedule_days as (
        select distinct
            limits_key as schedule_key,
            due_days,
            due_times,
            due_except,
            due_timezone,
            {{ sql.local_date.format(needed_by, "due_timezone") }} as from_day
        from {{ states }}
        where due_times is not null
    ),

    -- The next due day is at most 62 days away, unless exceptions intervene.
    candidate_days as (
        select schedule_days.*, from_day + cast(ahead as integer) as day
        from schedule_days
        cross join
            {{ sql.series.format("0", "case when due_except = '' then 63 else 800 end") }} as days(
                ahead
            )
    ),

    due_days as (
        select *, row_number() over (partition by schedule_key, from_day order by day) as position
        from candidate_days
        where {{ dbt_freshness._is_due_day() }}
    ),

    due_times as (
        select
            *,
            lag(due_at) over (
                partition by schedule_key, from_day order by due_at
            ) as previous_due_at
        from
            (
                select
                    schedule_key,
                    from_day,
                    {{ sql.from_local.format(
                        sql.plus_seconds.format(
                            "cast(day as timestamp)", "cast(seconds as integer)"
                        ),
                        "due_timezone",
                    ) }} as due_at
                from due_days
                cross join {{ sql.split_rows.format("due_days.due_times") }} as times(seconds)
                where position <= 2
            ) as times
    )
{%- endmacro %}


{# Whether a schedule, in the columns `due_days` and `due_except`, wants data on `day`. #}
{% macro _is_due_day() -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set listed = "strpos({0}, ',' || {1} || ',') > 0".format %}
    {%- set month_end = (
        "cast(date_trunc('month', cast(day as timestamp)) + interval '1' month as date) - 1"
    ) %}
    (
        {{ listed("due_days", "'w' || cast(extract(isodow from day) as integer)") }}
        or {{ listed("due_days", "'d' || cast(extract(day from day) as integer)") }}
        or {{ listed("due_days", "'d-' || (%s - day + 1)" % month_end) }}
    )
    and not {{ listed("due_except", sql.iso_date.format("day")) }}
    and not {{ listed("due_except", "substr(%s, 6)" % sql.iso_date.format("day")) }}
{%- endmacro %}
