{# A query for each row of `streams (fqn, role, stream, is_derived, since, now)` with the `columns`
   of that stream's `rows`: the last before `since`, the last job that `is_ours` too if the table
   `is_derived`, and all from then until `now`. With `until`, it may leave out those after that,
   but for the first observation. Rows of `streams` with one fqn and role differ in `named_from`. #}
{% macro default___stream_rows(streams, rows, columns, is_ours, until) %}
    {% set names = columns | join(", ") %}
    with readable as {{ dbt_freshness._sql().for_lookups }} {{ rows }}

    select *
    from {{ streams }} as streams
    cross join
        lateral(
            select {{ names }}
            from
                (
                    {{ dbt_freshness._newest_row(
                        "readable", "streams.fqn", "streams.stream", "effective_at < streams.since"
                    ) }}
                ) as carried_in
            union
            select {{ names }}
            from
                (
                    {{ dbt_freshness._newest_row(
                        "readable", "streams.fqn",
                        "case when role = 'job' and is_derived then 'job' end",
                        "effective_at < streams.since and " ~ is_ours,
                    ) }}
                ) as last_built
            union all
            select {{ names }}
            from readable
            where
                readable.fqn = streams.fqn
                and readable.stream = streams.stream
                and effective_at >= streams.since
                and effective_at <= {{ until or "streams.now" }}
            {% if until %}
                union all
                select {{ names }}
                from
                    (
                        select *
                        from readable
                        where
                            readable.fqn = streams.fqn
                            and readable.stream
                            = case when role = 'observation' then streams.stream end
                            and effective_at > {{ until }}
                            and effective_at <= streams.now
                        order by effective_at, id
                        limit 1
                    ) as next_observation
            {% endif %}
        ) as stream_rows
{% endmacro %}


{% macro trino___stream_rows(streams, rows, columns, is_ours, until) %}
    select *
    from
        (
            select
                streams.*,
                {{ columns | join(", ") }},
                lead(effective_at) over (
                    partition by streams.fqn, named_from, role, is_derived and {{ is_ours }}
                    order by effective_at, id
                ) as replaced_at
            from {{ rows }} as ledger
            inner join
                {{ streams }} as streams
                on ledger.fqn = streams.fqn
                and ledger.stream = streams.stream
            where effective_at <= now
        ) as stream_rows
    where coalesce(replaced_at >= since, true)
{% endmacro %}
