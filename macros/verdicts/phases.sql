{# Cut each stretch of `query`, from `started_at` to `ended_at`, where its status changes.
   `query` and `keep` are as for `_with_deadlines`.

   A later phase outranks an earlier one. So a certain `warn` shows whatever else is in doubt,
   until an error limit runs out unobserved: the table has then been loaded, or is in `error`. #}
{% macro _phases(query, keep) -%}
    {%- set starts = [
        "started_at", "unchecked_from", "warn_from", "unconfirmed_error_from", "error_from"
    ] %}
    select
        {{ keep }},
        limits_key,
        warn_at,
        error_at,
        due_at,
        lacks_measure,
        case
            when is_empty
            then 'empty'
            when phase > 1
            then phase_status
            when limits_key is null
            then 'no_limit'
            when cannot_pass
            then 'unchecked'
            else 'pass'
        end as status,
        phase_start as started_at,
        phase_end as ended_at
    from
        (
            select
                *,
                case
                    {%- for start in starts %}
                        when phase = {{ loop.index }} and {{ start }} is not null
                        then greatest(started_at, {{ start }})
                    {%- endfor %}
                end as phase_start,
                case
                    when is_empty
                    then ended_at
                    {%- for _ in starts %}
                        when phase = {{ loop.index }}
                        then
                            {{ dbt_freshness._sql().least.format(
                                (starts[loop.index:] + ["ended_at"]) | join(", ")
                            ) }}
                    {%- endfor %}
                end as phase_end
            from
                (
                    {{ dbt_freshness._with_deadlines(
                        query, keep ~ ", started_at, ended_at, is_empty, limits_key"
                    ) }}
                ) as deadlines
            cross join
                (
                    values
                        (1, 'pass'), (2, 'unchecked'), (3, 'warn'), (4, 'unchecked'), (5, 'error')
                ) as phases(phase, phase_status)
        ) as phases
    where phase_start < phase_end and (phase = 1 or not is_empty)
{%- endmacro %}
