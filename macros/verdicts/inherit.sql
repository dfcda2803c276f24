{# The rule of inheritance, for builds, views and exposures alike. `inputs` has a row for each table
   that a child reads, and `child` names the columns that tell several children apart:

     parent_fqn, fresh_at, basis, unknown_parents    that table and its state
     propagate                                       its freshness_propagate
     is_late                                         whether it is past a limit; null if it has none

   The query adds `ages_child`, and on each of a child's rows:

     oldest_fresh_at    the oldest time among the inputs that age it: it is no fresher
     undated            the tables upstream that cannot be dated. With any, its age is unknown #}
{% macro _inherit(inputs, child=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    select *, {{ sql.distinct_items.format("undated_with_repeats") }} as undated
    from
        (
            select
                *,
                min(case when ages_child then fresh_at end) over child as oldest_fresh_at,
                {{ sql.joined_over.format("undated_here", "child") }} as undated_with_repeats
            from
                (
                    select
                        *,
                        basis is distinct from 'static'
                        and (
                            propagate = 'always' or (propagate = 'when_late' and is_late)
                        ) as ages_child,
                        case
                            when basis = 'static' or coalesce(propagate, 'never') = 'never'
                            then null
                            when propagate = 'when_late' and is_late is null
                            then null
                            when unknown_parents is not null
                            then unknown_parents
                            when fresh_at is null or basis = 'unknown'
                            then {{ dbt_freshness._list_item("parent_fqn") }}
                        end as undated_here
                    from {{ inputs }} as inputs
                ) as weighed
            window child as ({{ "partition by " ~ child if child }})
        ) as gathered
{%- endmacro %}
