{# What a table's groups and its newest closed partition say of it, as a relation: a `check_status`,
   `failed_check` and `check_problem` from `check_from` to `check_to`. Where they say nothing the
   status is null. A table that never had either has no row.

   Only the moments of change are stored, so however writers overlap, no time counts twice. A
   measurement starts a microsecond early, for a query that `is_moment` to see it at once. #}
{% macro _checks(is_moment=false) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set start = "starts_at" if is_moment else "counts_from" -%}
    (
        select
            fqn,
            {{ start }} as check_from,
            coalesce(
                lead({{ start }}) over (partition by fqn order by {{ start }}, starts_at, status),
                {{ sql.far_future }}
            ) as check_to,
            status as check_status,
            failed_check,
            problem as check_problem
        from {{ dbt_freshness._state("checks") }}
    )
{%- endmacro %}


{# Statements that make the `outlook` of the tables in the query `fqns` hold from `now` on. It has
   the `status`, `failed_check` and `problem` that each table has from `starts_at`, if nothing is
   measured again. The past stays as it is. #}
{% macro _store_checks(outlook, fqns, now) %}
    {% set sql, stored = dbt_freshness._sql(), dbt_freshness._state("checks") %}
    {% set cut, verdict = sql.just_before.format(now), "status, failed_check, problem" %}
    {% set changes %}
        with
            past as (
                select fqn, starts_at, {{ verdict }}, false as is_new
                from {{ stored }}
                where starts_at < {{ cut }} and fqn in ({{ fqns }})
            ),

            moments as (
                select * from past
                union all
                select fqn, {{ sql.far_past }}, null, null, null, true
                from ({{ fqns }}) as chosen
                where fqn not in (select fqn from past)
                union all
                select fqn, starts_at, {{ verdict }}, true from ({{ outlook }}) as outlook
            ),

            compared as (
                select
                    *,
                    concat_ws('|', '', {{ verdict }}) as verdict,
                    lag(concat_ws('|', '', {{ verdict }})) over (
                        partition by fqn order by starts_at, status
                    ) as verdict_before
                from moments
            )

        select
            fqn,
            starts_at,
            case when starts_at = {{ cut }} then {{ now }} else starts_at end,
            {{ verdict }}
        from compared
        where is_new and verdict is distinct from verdict_before
    {% endset %}
    {{ dbt_freshness._store(
        "checks",
        changes,
        replacing=(fqns, ["fqn"], "stored.fqn = doomed.fqn and stored.starts_at >= " ~ cut),
    ) }}
{% endmacro %}
