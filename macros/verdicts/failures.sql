{# The failure that keeps each table from being built, as a relation. Of several, the latest. #}
{% macro _open_failures() -%}
    (
        select fqn as unbuilt_fqn, failed_node, failed_at, invocation_id as failed_invocation_id
        from
            (
                select
                    *,
                    row_number() over (
                        partition by fqn order by failed_at desc, failed_node
                    ) as position
                from {{ dbt_freshness._state("failures") }}
                where ended_at is null
            ) as ranked
        where position = 1
    )
{%- endmacro %}


{# A query that adds `failed_node` and `failed_invocation_id` to `incidents`: the first failure that
   held up the table while the incident lasted, or else its root cause. #}
{% macro _with_failures(incidents) -%}
    select *
    from
        (
            select
                incidents.*,
                failed_node,
                failures.invocation_id as failed_invocation_id,
                row_number() over (
                    partition by incidents.fqn, incidents.started_at
                    order by failed_node is null, is_own desc, failed_at, failed_node
                ) as failure_rank
            from {{ incidents }} as incidents
            cross join (values (true), (false)) as roles(is_own)
            left join
                {{ dbt_freshness._state("failures") }} as failures
                on failures.fqn = case when is_own then incidents.fqn else root_cause_fqn end
                and failed_at <= incidents.ended_at
                and coalesce(failures.ended_at > incidents.started_at, true)
        ) as matched
    where failure_rank = 1
{%- endmacro %}
