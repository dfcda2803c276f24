{# When a state stops being good enough. `query` has `_table_state`'s columns and `_limit_columns`.
   The result has the columns named in `keep`, and:

     warn_at, error_at, due_at   when a limit runs out, and when the schedule next wants data
     late_at                     the earlier of the first two
     warn_from, error_from       the same as the first two, if the breach is certain
     unconfirmed_error_from      when an error limit runs out that no observation has confirmed
     unchecked_from              the same for any limit, or always if something cannot be measured
     lacks_measure               a setting is bad, or a limit is about a time that the table lacks
     cannot_pass                 whether its age is limited, and unknown #}
{% macro _with_deadlines(query, keep) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set plus, least = sql.plus_seconds.format, sql.least.format %}
    {%- set needed_by = plus("fresh_at", "due_max_age") %}
    {%- set delay = sql.seconds_between.format("newest_event_at", "newest_ingested_at") %}
    {%- set if_then = "case when {0} then {1} end".format %}
    {%- set is_unmatched = "problem = '%s'" % dbt_freshness._unmatched_filter() %}
    with
        needed as (
            select
                *,
                {{ needed_by }} as needed_by,
                {{ sql.local_date.format(needed_by, "due_timezone") }} as needed_day
            from ({{ query }}) as limited
        ),

        due as (
            select *, {{ dbt_freshness._next_due_time() }} as due_at
            from needed {{ sql.compute_once }}
        ),

        run_out as (
            select
                *,
                {%- for level in ("warn", "error") %}
                    {{ least([
                        plus("fresh_at", level ~ "_data_age"),
                        if_then(
                            "%s and %s_data_age is not null" % (is_unmatched, level), sql.far_past
                        ),
                        plus("last_loaded_at", level ~ "_staleness"),
                        "due_at" if level == "warn" else plus("due_at", "due_grace"),
                    ] | join(", ")) }} as age_{{ level }},
                    {{ least([
                        plus("newest_event_at", level ~ "_freshness"),
                        if_then("%s > %s_ingestion_delay" % (delay, level), sql.far_past),
                    ] | join(", ")) }} as times_{{ level }},
                {%- endfor %}
                setting_problem is not null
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
                ) as lacks_measure
            from due
        )

        {%- set unconfirmed = [if_then(
            "(problem is not null and not %s) or lacks_measure" % is_unmatched, sql.far_past
        )] %}
    select
        {{ keep }},
        due_at,
        lacks_measure,
        basis = 'unknown'
        and coalesce(warn_data_age, error_data_age, due_max_age) is not null as cannot_pass,
        {{ least("age_warn, times_warn, age_error, times_error") }} as late_at,
        {%- for level in ("warn", "error") %}
            {%- set certain, unseen = [], [] %}
            {%- for part in ("age", "times") %}
                {%- set at, checked_until = part ~ "_" ~ level, part ~ "_checked_until" %}
                {%- do certain.append(
                    if_then("coalesce(%s < %s, true)" % (at, checked_until), at)
                ) %}
                {%- do unseen.append(if_then("%s >= %s" % (at, checked_until), at)) %}
            {%- endfor %}
            {%- do unconfirmed.extend(unseen) %}
            {{ least(unseen | join(", ")) }} as unconfirmed_{{ level }}_from,
            {{ least("age_{0}, times_{0}".format(level)) }} as {{ level }}_at,
            {{ least(certain | join(", ")) }} as {{ level }}_from,
        {%- endfor %}
        {{ least(unconfirmed | join(", ")) }} as unchecked_from
    from run_out
{%- endmacro %}
