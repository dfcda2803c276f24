{# Cut each stretch of `limited`, from `started_at` to `ended_at`, where its status changes. The
   query adds `_deadlines`, and the `status` from `phase_start` to `phase_end`.

   A later phase outranks an earlier one. So a certain `warn` shows whatever else is in doubt,
   until an error limit runs out unobserved: the table has then been loaded, or is in `error`. #}
{% macro _phases(limited) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set starts = [
        "started_at", "unchecked_from", "warn_from", "unconfirmed_error_from", "error_from"
    ] %}
    select *
    from
        (
            select
                deadlines.*,
                case
                    when lacks_rows
                    then 'empty'
                    when phase > 1
                    then later_status
                    when limits_key is null
                    then 'no_limit'
                    when cannot_pass
                    then 'unchecked'
                    else 'pass'
                end as status,
                greatest(started_at, reached_at) as phase_start,
                case
                    when lacks_rows
                    then ended_at
                    {%- for _ in starts %}
                            {%- set ends = starts[loop.index :] + ["ended_at"] %}
                        when phase = {{ loop.index }}
                        then {{ sql.least.format(ends | join(", ")) }}
                    {%- endfor %}
                end as phase_end
            from
                (
                    select
                        *,
                        case
                            phase
                            {%- for start in starts %}
                                when {{ loop.index }} then {{ start }}
                            {%- endfor %}
                        end as reached_at
                    from ({{ dbt_freshness._deadlines(limited) }} {{ sql.compute_once }}) as timed
                    cross join
                        (
                            values
                                (1, null),
                                (2, 'unchecked'),
                                (3, 'warn'),
                                (4, 'unchecked'),
                                (5, 'error')
                        ) as phases(phase, later_status)
                ) as deadlines
            where reached_at < ended_at and (phase = 1 or not lacks_rows)
        ) as phases
    where phase_start < phase_end
{%- endmacro %}
