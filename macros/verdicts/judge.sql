{# From states to verdicts, for the present and for history alike. The caller defines the CTEs

     scope      every table; those with an `open_from` are judged from then until `open_until`
     segments   stretches in which a table's `_table_state` stays the same
     limits     each table's `_limit_columns`, from `valid_from` to `valid_to`

   and gets `verdicts`: stretches with one status, cause and root cause. #}
{% macro _judge() -%}
    {%- set state = dbt_freshness._state_columns %}
    {%- set keep = "fqn, fresh_at, basis, last_loaded_at, newest_event_at, newest_ingested_at" %}
    own_segments as not materialized(
        select
            fqn,
            is_view,
            greatest(started_at, open_from) as started_at,
            least(ended_at, open_until) as ended_at,
            {{ state() }}
        from segments
        inner join scope using (fqn)
        where ended_at > open_from and started_at < open_until and open_from < open_until
    ),

    {{ dbt_freshness._through_views() }},

    phases as (
        {% set limited %}
            select
                timeline.fqn,
                greatest(started_at, valid_from) as started_at,
                least(ended_at, valid_to) as ended_at,
                {{ state() }},
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from (
                select fqn, started_at, ended_at, {{ state() }} from own_segments where not is_view
                union all
                select fqn, started_at, ended_at, {{ state() }} from view_segments
            ) as timeline
            left join limits
                on timeline.fqn = limits.fqn and started_at < valid_to and ended_at > valid_from
        {% endset %}
        {{ dbt_freshness._phases(limited, keep) }}
    ),

    breaches as (select * from phases where status in ('warn', 'error', 'empty')),

    {{ dbt_freshness._blame() }},

    {% set columns = keep ~ ", limits_key, warn_at, error_at, due_at, status" -%}
    verdicts as (
        select
            {{ columns }}, slice_start as started_at, slice_end as ended_at, cause, root_cause_fqn
        from blamed
        union all
        select {{ columns }}, started_at, ended_at, null, null
        from phases
        where status not in ('warn', 'error', 'empty')
    )
{%- endmacro %}
