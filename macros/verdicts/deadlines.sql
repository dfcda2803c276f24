{# When a state stops being good enough. `query` has `_table_state`'s columns and `_limit_columns`.
   The result has the columns named in `keep`, and:

     warn_at, error_at, due_at   when a limit runs out, and when the schedule next wants data
     late_at                     the earlier of the first two
     warn_from, error_from       the same as the first two, if the breach is certain
     unchecked_from              when a limit runs out that no observation has confirmed #}
{% macro _with_deadlines(query, keep) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set plus, needed_by = sql.plus_seconds.format, sql.plus_seconds.format(
        "fresh_at", "due_max_age"
    ) %}
    {%- set delay = sql.seconds_between.format("newest_event_at", "newest_ingested_at") %}
    with
        limited as not materialized({{ query }}),

        {{ dbt_freshness._due_times("limited", needed_by) }},

        run_out as (
            select
                limited.*,
                due_times.due_at,
                {%- for level in ("warn", "error") %}
                    least(
                        {{ plus("fresh_at", level ~ "_data_age") }},
                        {{ plus("last_loaded_at", level ~ "_staleness") }},
                        {{ "due_at" if level == "warn" else plus("due_at", "due_grace") }}
                    ) as age_{{ level }},
                    least(
                        {{ plus("newest_event_at", level ~ "_freshness") }},
                        case
                            when {{ delay }} > {{ level }}_ingestion_delay then {{ sql.far_past }}
                        end
                    ) as times_{{ level }},
                {%- endfor %}
                problem is not null
                or (
                    fresh_at is null
                    and coalesce(warn_data_age, error_data_age, due_max_age) is not null
                )
                or (
                    last_loaded_at is null and coalesce(warn_staleness, error_staleness) is not null
                )
                or (
                    newest_event_at is null
                    and coalesce(warn_freshness, error_freshness) is not null
                )
                or (
                    {{ delay }} is null
                    and coalesce(warn_ingestion_delay, error_ingestion_delay) is not null
                ) as cannot_be_judged
            from limited
            left join
                due_times
                on limited.limits_key = due_times.schedule_key
                and {{ sql.local_date.format(needed_by, "due_timezone") }} = due_times.from_day
                and {{ needed_by }} <= due_times.due_at
                and coalesce({{ needed_by }} > due_times.previous_due_at, true)
        )

    select
        {{ keep }},
        due_at,
        least(age_warn, times_warn, age_error, times_error) as late_at,
        {%- for level in ("warn", "error") %}
            least(age_{{ level }}, times_{{ level }}) as {{ level }}_at,
            least(
                {%- for part in ("age", "times") %}
                    case
                        when coalesce({{ part }}_{{ level }} < {{ part }}_checked_until, true)
                        then {{ part }}_{{ level }}
                    end{{ "," if loop.first }}
                {%- endfor %}
            ) as {{ level }}_from,
        {%- endfor %}
        least(
            {%- for part in ("age", "times") %}
                {% for level in ("warn", "error") %}
                    case
                        when {{ part }}_{{ level }} >= {{ part }}_checked_until
                        then {{ part }}_{{ level }}
                    end,
                {%- endfor %}
            {% endfor %}
            case when cannot_be_judged then {{ sql.far_past }} end
        ) as unchecked_from
    from run_out
{%- endmacro %}
