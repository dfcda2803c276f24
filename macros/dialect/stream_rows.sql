{# A query for each row of the CTE `streams (fqn, role, stream, since, now)` with the `columns` of
   that stream's ledger rows: the last before `since`, dbt's own last job too if the table
   `is_derived`, and all from then until `now`. With `until`, it may leave out those after that,
   but for the first observation. #}
{% macro default___stream_rows(columns, until) %}
    {% set rows = dbt_freshness._with_streams(adapter.dispatch("_recent_rows", "dbt_freshness")(
        "select fqn from streams where since < (select settled_until from %s)"
        % dbt_freshness._state("environment")
    )) %}
    {% set names = columns | join(", ") %}
    with readable as {{ dbt_freshness._sql().for_lookups }} {{ rows }}

    select *
    from streams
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
                        "effective_at < streams.since and " ~ dbt_freshness._is_ours(),
                    ) }}
                ) as last_built
            union all
            select {{ names }}
            from readable
            where
                readable.fqn = streams.fqn
                and readable.stream = streams.stream
                and effective_at >= streams.since
                and effective_at <= {{ until or "(select now from clock)" }}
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
                            and effective_at <= (select now from clock)
                        order by effective_at, id
                        limit 1
                    ) as next_observation
            {% endif %}
        ) as stream_rows
{% endmacro %}


{% macro trino___stream_rows(columns, until) %}
    select *
    from
        (
            select
                streams.*,
                {{ columns | join(", ") }},
                lead(effective_at) over (
                    partition by streams.fqn, role, is_derived and {{ dbt_freshness._is_ours() }}
                    order by effective_at, id
                ) as replaced_at
            from {{ dbt_freshness._with_streams() }} as ledger
            inner join streams on ledger.fqn = streams.fqn and ledger.stream = streams.stream
            where effective_at <= now
        ) as stream_rows
    where coalesce(replaced_at >= since, true)
{% endmacro %}


{# `_newest_row` of the whole ledger, for a `condition` that compares it with the outer query. #}
{% macro default___newest_row_then(fqn, stream, condition) %}
    {{ return(dbt_freshness._newest_row(dbt_freshness._with_streams(), fqn, stream, condition)) }}
{% endmacro %}


{# Trino can join such a subquery only if it is an aggregate. No row then comes as one of nulls. #}
{% macro trino___newest_row_then(fqn, stream, condition) %}
    select
        {% for column in ["id", "kind", "effective_at", "fresh_at", "basis", "highwater_end"] %}
            max_by({{ column }}, row(effective_at, id)) as {{ column }}{{ "," if not loop.last }}
        {% endfor %}
    from {{ dbt_freshness._with_streams() }} as candidate
    where candidate.fqn = {{ fqn }} and candidate.stream = {{ stream }} and {{ condition }}
{% endmacro %}
