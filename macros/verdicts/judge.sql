{# From states to verdicts, for the present and for history alike. The caller defines the CTEs

     segments   stretches in which a table's `_table_state` stays the same, with its `is_view`,
                `depth`, `is_source` and `is_first`. It is judged from `open_from`, if any, to
                `open_until`
     limits     each table's `_limit_columns`, from `valid_from` to `valid_to`

   passes its `_edges`, and gets `verdicts`: stretches with one status, cause and root cause. For a
   view, `observed_fqn` is the source whose last observation its age rests on. Where the age is
   unknown there is no `fresh_at`: the latest that it can be serves only to prove a breach.

   Trino works a CTE out again wherever it is named, so each step names the one before it once.
   The other engines take rows past the steps that would not change them. #}
{% macro _judge(edges) -%}
    {%- set state, has_shortcuts = dbt_freshness._state_columns, dbt_freshness._sql().shares_ctes %}
    {%- set keep = [
        "is_view", "is_source", "observed_fqn", "fresh_at", "basis", "unknown_parents",
        "last_loaded_at", "newest_event_at", "newest_ingested_at",
    ] %}
    {%- set columns = keep + ["warn_at", "error_at", "due_at", "lacks_measure"] %}
    {%- set is_breach = "status in ('warn', 'error', 'empty')" %}
    {%- set reads_live = "fqn in (select view_fqn from view_edges)" %}
    {{ dbt_freshness._through_views(edges, reads_live if has_shortcuts else "true") }},

    phases as (
        {% set limited %}
            select
                timeline.fqn, is_view, is_source, observed_fqn,
                greatest(started_at, coalesce(valid_from, started_at)) as started_at,
                least(ended_at, coalesce(valid_to, ended_at)) as ended_at,
                {{ state() }},
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from (
                select * from view_segments
                {% if has_shortcuts %}
                    union all
                    select
                        fqn, is_view, is_source, greatest(started_at, open_from),
                        least(ended_at, open_until), null, {{ state() }}
                    from segments
                    where not {{ reads_live }} and open_from < open_until
                        and ended_at > open_from and started_at < open_until
                {% endif %}
            ) as timeline
            left join limits
                on timeline.fqn = limits.fqn and started_at < valid_to and ended_at > valid_from
        {% endset %}
        {{ dbt_freshness._phases(limited, "fqn, " ~ keep | join(", ")) }}
    ),

    {{ dbt_freshness._blame(edges, columns, is_breach, is_breach if has_shortcuts else "true") }},

    verdicts as (
        select
            fqn,
            status,
            limits_key,
            case when basis is distinct from 'unknown' then fresh_at end as fresh_at,
            {{ columns | reject("eq", "fresh_at") | join(", ") }},
            started_at,
            ended_at,
            cause,
            root_cause_fqn
        from
            (
                select *
                from blamed
                {%- if has_shortcuts %}
                    union all
                    select
                        fqn,
                        status,
                        limits_key,
                        {{ columns | join(", ") }},
                        started_at,
                        ended_at,
                        null,
                        null
                    from phases
                    where not {{ is_breach }}
                {%- endif %}
            ) as judged
    )
{%- endmacro %}
