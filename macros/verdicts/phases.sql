{# Cut each stretch of `query`, from `started_at` to `ended_at`, where its status changes.
   `query` and `keep` are as for `_with_deadlines`. #}
{% macro _phases(query, keep) -%}
    select *
    from
        (
            select
                {{ keep }},
                limits_key,
                warn_at,
                error_at,
                due_at,
                lacks_measure,
                case
                    when phase <> 'start'
                    then phase
                    when is_empty
                    then 'empty'
                    when limits_key is null
                    then 'no_limit'
                    when cannot_pass
                    then 'unchecked'
                    else 'pass'
                end as status,
                case
                    when phase = 'start'
                    then started_at
                    when is_empty
                    then ended_at
                    else
                        greatest(
                            started_at,
                            coalesce(
                                case
                                    phase
                                    when 'warn'
                                    then warn_from
                                    when 'unchecked'
                                    then unchecked_from
                                    else error_from
                                end,
                                ended_at
                            )
                        )
                end as started_at,
                {% set next_phases = "ended_at,
                    case when not is_empty and phase = 'start' then warn_from end,
                    case when not is_empty and phase in ('start', 'warn') then unchecked_from end,
                    case when not is_empty and phase <> 'error' then error_from end" -%}
                {{ dbt_freshness._sql().least.format(next_phases) }} as ended_at
            from
                (
                    {{ dbt_freshness._with_deadlines(
                        query, keep ~ ", started_at, ended_at, is_empty, limits_key"
                    ) }}
                ) as deadlines
            cross join (values ('start'), ('warn'), ('unchecked'), ('error')) as phases(phase)
        ) as phases
    where started_at < ended_at
{%- endmacro %}
