{# A query for `(fqn, relative_fqn, is_gated, linked_from, linked_until)`: the ancestors, or the
   descendants, of at least the tables in the query `fqns`, and when each path held. `edges` has
   `fqn`, `parent_fqn`, `gate_fqn`, `valid_from` and `valid_to`. A path `is_gated` if one of its
   edges has a gate. #}
{% macro default___relatives(edges, fqns, upstream) %}
    {% set near, far = ("fqn", "parent_fqn") if upstream else ("parent_fqn", "fqn") %}
    with recursive
        reached(fqn, relative_fqn, is_gated, linked_from, linked_until) as (
            select {{ near }}, {{ far }}, gate_fqn is not null, valid_from, valid_to
            from {{ edges }} as edges
            where {{ near }} in ({{ fqns }})
            union
            select
                reached.fqn,
                edges.{{ far }},
                reached.is_gated or edges.gate_fqn is not null,
                greatest(linked_from, valid_from),
                least(linked_until, valid_to)
            from reached
            inner join {{ edges }} as edges on reached.relative_fqn = edges.{{ near }}
            where valid_from < linked_until and valid_to > linked_from
        )
    select *
    from reached
{% endmacro %}


{# Trino's recursion ends at ten levels. So the edges become a map, which a lambda walks: its state
   is all that was reached, and what was reached last. #}
{% macro trino___relatives(edges, fqns, upstream) %}
    {% set near, far = ("fqn", "parent_fqn") if upstream else ("parent_fqn", "fqn") %}
    {% set step = "row(fqn varchar, is_gated boolean, since {0}, until {0})".format(
        dbt_freshness._sql().instant_type
    ) %}
    {% set reached %}
        reduce(
            sequence(1, least(cardinality(steps), 1000)),
            row(array_distinct(nearest), nearest),
            (walk, _) -> if(cardinality(walk[2]) = 0, walk, transform(
                array[array_except(flatten(transform(walk[2], here -> transform(
                    filter(
                        coalesce(element_at(steps, here.fqn), array[]),
                        there -> there.since < here.until and there.until > here.since
                    ),
                    there -> cast(row(
                        there.fqn,
                        there.is_gated or here.is_gated,
                        greatest(there.since, here.since),
                        least(there.until, here.until)
                    ) as {{ step }})
                ))), walk[1])],
                found -> row(walk[1] || found, found)
            )[1]),
            walk -> walk[1]
        )
    {% endset %}
    select fqn, relative_fqn, is_gated, linked_from, linked_until
    from
        (
            select
                multimap_agg(
                    {{ near }},
                    cast(row({{ far }}, gate_fqn is not null, valid_from, valid_to) as {{ step }})
                ) as steps
            from {{ edges }} as edges
        ) as dag
    cross join unnest(steps) as starts(fqn, nearest)
    cross join unnest({{ reached }}) as reached(relative_fqn, is_gated, linked_from, linked_until)
{% endmacro %}


{# A query for the relation `tables` with one more column, `since`: the earliest `moment` of a table
   and of those that pass theirs on to it along `edges`, which is upstream or else downstream. #}
{% macro default___spread(tables, edges, moment, upstream) %}
    {% set near, far = ("fqn", "parent_fqn") if upstream else ("parent_fqn", "fqn") %}
    select *
    from {{ tables }} as tables
    left join
        (
            with recursive
                reached(fqn, since) as (
                    select fqn, {{ moment }}
                    from {{ tables }} as tables
                    where {{ moment }} is not null
                    union
                    select edges.{{ far }}, reached.since
                    from reached
                    inner join {{ edges }} as edges on reached.fqn = edges.{{ near }}
                )
            select fqn, min(since) as since
            from reached
            group by fqn
        ) as earliest using (fqn)
{% endmacro %}


{% macro trino___spread(tables, edges, moment, upstream) %}
    select *
    from
        (
            select
                tables.*,
                is_itself,
                min({{ moment }}) over (partition by if(is_itself, tables.fqn, receiver)) as since
            from {{ tables }} as tables
            cross join unnest(array[true, false]) as copies(is_itself)
            left join
                ({{ dbt_freshness.trino___relatives(edges, none, upstream) }}) as passed(
                    giver, receiver, is_gated, linked_from, linked_until
                )
                on tables.fqn = giver
                and not is_itself
                and {{ moment }} is not null
        ) as spread
    where is_itself
{% endmacro %}


{# A query for the rows of the query `first`, and all that the query `next` leads to from those in
   `reached`, each once. #}
{% macro default___follow(first, next) %}
    with recursive
        reached as (
            {{ first }}
            union
            {{ next }}
        )
    select *
    from reached
{% endmacro %}


{# Trino would copy the whole plan for each level, so it stays at the first rows. #}
{% macro trino___follow(first, next) %} {{ first }} {% endmacro %}
