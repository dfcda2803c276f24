{# When a state stops being good enough. `limited` has `_state_columns` and `_limit_columns`.
   The query adds:

     warn_at, error_at, due_at   when a limit runs out, and when the schedule next wants data
     late_at                     the earlier of the first two
     warn_from, error_from       the same as the first two, if the breach is certain
     unconfirmed_error_from      when an error limit runs out that no observation has confirmed
     unchecked_from              the same for a warning, or always if something cannot be measured
     lacks_measure               a setting is bad, or a limit is about a time that the table lacks
     lacks_rows                  it is empty, against its promise or because of `--empty`
     cannot_pass                 whether its age is limited, and unknown #}
{% macro _deadlines(limited) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set needed_by = sql.plus_seconds.format("fresh_at", "due_max_age") %}
    with
        needed as (
            select
                *,
                {{ needed_by }} as needed_by,
                {{ sql.local_date.format(needed_by, "due_timezone") }} as needed_day,
                {{ sql.seconds_between.format("newest_event_at", "newest_ingested_at") }} as delay,
                problem = '{{ dbt_freshness._unmatched_filter() }}' as is_unmatched,
                coalesce(warn_data_age, error_data_age, due_max_age) is not null as limits_age,
                is_empty and coalesce(may_be_empty, false) as is_rightly_empty
            from {{ limited }} as limited
        ),

        due as (
            select *, {{ dbt_freshness._next_due_time() }} as due_at
            from needed {{ sql.compute_once }}
        ),

        -- The age and the times in the rows may each have been checked up to another moment.
        run_out as (
            select
                *,
                {%- for level in ("warn", "error") %}
                    {%- for kind, ends in dbt_freshness._limit_ends(level).items() %}
                        {{ sql.least.format(ends.values() | join(", ")) }}
                        as {{ kind }}_{{ level }},
                    {%- endfor %}
                {%- endfor %}
                setting_problem is not null
                or (fresh_at is null and limits_age)
                or (
                    last_loaded_at is null and coalesce(warn_staleness, error_staleness) is not null
                )
                or (
                    newest_event_at is null
                    and not is_rightly_empty
                    and coalesce(warn_freshness, error_freshness) is not null
                )
                or (
                    delay is null
                    and not is_rightly_empty
                    and coalesce(warn_ingestion_delay, error_ingestion_delay) is not null
                ) as lacks_measure
            from due {{ sql.compute_once }}
        )

    select
        *,
        {%- for level in ("warn", "error") %}
            {%- set on_age, on_times = "age_" ~ level, "times_" ~ level %}
            {%- set certain %}
                case when coalesce({{ on_age }} < age_checked_until, true) then {{ on_age }} end,
                case
                    when coalesce({{ on_times }} < times_checked_until, true) then {{ on_times }}
                end
            {%- endset %}
            {%- set unconfirmed %}
                case when {{ on_age }} >= age_checked_until then {{ on_age }} end,
                case when {{ on_times }} >= times_checked_until then {{ on_times }} end
                {%- if level == "warn" %},
                    case when not is_unmatched or lacks_measure then {{ sql.far_past }} end
                {%- endif %}
            {%- endset %}
            {{ sql.least.format(on_age ~ ", " ~ on_times) }} as {{ level }}_at,
            {{ sql.least.format(certain) }} as {{ level }}_from,
            {{ sql.least.format(unconfirmed) }}
            as {{ "unchecked_from" if level == "warn" else "unconfirmed_error_from" }},
        {%- endfor %}
        {{ sql.least.format("age_warn, times_warn, age_error, times_error") }} as late_at,
        is_empty
        and (
            (limits_key is not null and not is_rightly_empty)
            or coalesce(basis = 'unknown' and problem is not null, false)
        ) as lacks_rows,
        basis = 'unknown' and limits_age as cannot_pass
    from run_out
{%- endmacro %}


{# When each limit of a level runs out: those on the table's `age`, and on its rows' `times`. #}
{% macro _limit_ends(level) %}
    {% set sql = dbt_freshness._sql() %}
    {% set on_data_age %}
        case
            when is_unmatched and {{ level }}_data_age is not null then {{ sql.far_past }}
            else {{ sql.plus_seconds.format("fresh_at", level ~ "_data_age") }}
        end
    {% endset %}
    {% set on_delay %}
        case when delay > {{ level }}_ingestion_delay then {{ sql.far_past }} end
    {% endset %}
    {{ return({
        "age": {
            "data_age": on_data_age,
            "staleness": sql.plus_seconds.format("last_loaded_at", level ~ "_staleness"),
            "schedule": "due_at" if level == "warn"
                else sql.plus_seconds.format("due_at", "due_grace"),
        },
        "times": {
            "freshness": sql.plus_seconds.format("newest_event_at", level ~ "_freshness"),
            "ingestion_delay": on_delay,
        },
    }) }}
{% endmacro %}


{# For a row of `_phases` in `warn` or `error`, the name of the limit that ran out first. #}
{% macro _broken_limit() -%}
    case
        {%- for level in ("warn", "error") %}
            when status = '{{ level }}'
            then
                case
                    {%- for ends in dbt_freshness._limit_ends(level).values() %}
                        {%- for name, end in ends.items() %}
                            when {{ level }}_from = {{ end }} then '{{ name }}'
                        {%- endfor %}
                    {%- endfor %}
                end
        {%- endfor %}
    end
{%- endmacro %}
