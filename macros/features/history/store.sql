{# Statements that note what the ledger rows up to `final_id` change. They are then not new. #}
{% macro _take_in_new_rows(final_id) %}
    {% set changes = dbt_freshness._scratch("freshness_changes", dbt_freshness._state_schema()) %}
    {{ changes.create }} {{ dbt_freshness._open_scope() }}
    ;
    {{ dbt_freshness._mark_taken_in(changes.name, final_id) }}
    drop table {{ changes.name }}
    ;
{% endmacro %}


{# Statements that score tables up to `until` and store their days, months and breaches. #}
{% macro _store_history(until) %}
    {% set sql, scratch = dbt_freshness._sql(), {} %}
    {% for name in ("scope", "history", "days", "breaches") %}
        {% do scratch.update({
            name: dbt_freshness._scratch("freshness_" ~ name, dbt_freshness._state_schema())
        }) %}
    {% endfor %}
    {% set scope, history = scratch.scope.name, scratch.history.name %}
    {{ scratch.scope.create }}
    select
        fqn,
        environment,
        is_source,
        is_derived,
        is_view,
        depth,
        now,
        timezone,
        scored_until,
        rescore_from,
        is_rewound,
        case when open_from < least(open_until, {{ until }}) then open_from end as open_from,
        least(open_until, {{ until }}) as open_until
    from ({{ dbt_freshness._open_scope() }}) as scope
    ;

    {{ scratch.history.create }}
    select *
    from ({{ dbt_freshness._history(scope, until) }}) as history
    where started_at < {{ until }}
    ;

    {{ scratch.days.create }} {{ dbt_freshness._open_days(scope, history) }}
    ;
    {{ scratch.breaches.create }} {{ dbt_freshness._open_breaches(scope, history) }}
    ;

    {{ dbt_freshness._mark_scoring(scope) }}
    {{ dbt_freshness._store_days_and_breaches(scope, scratch.days.name, scratch.breaches.name) }}
    {{ dbt_freshness._store_months(scope) }}
    {{ dbt_freshness._mark_scored(scope) }}
    {% for table in scratch.values() %} drop table {{ table.name }}
        ;
    {% endfor %}
{% endmacro %}


{# Statements that put `days` and `breaches` in the place of those that `scope` has opened.
   The bounds that hold for all tables let an index find those. #}
{% macro _store_days_and_breaches(scope, days, breaches) %}
    {% set columns = ["fqn", "day"] + dbt_freshness._day_totals() | list %}
    {% set first_day = dbt_freshness._sql().local_date.format("open_from", "timezone") %}
    {% set opened %} select fqn, open_from, {{ first_day }} from {{ scope }} {% endset %}
    {% set is_open_day %}
        stored.fqn = doomed.fqn and stored.day >= doomed.first_day
        and stored.day >= (select min({{ first_day }}) from {{ scope }})
    {% endset %}
    {% set is_open_breach %}
        stored.fqn = doomed.fqn and stored.ended_at >= doomed.since
        and stored.ended_at >= (select min(open_from) from {{ scope }})
    {% endset %}
    {{ dbt_freshness._store(
        "days",
        "select " ~ columns | join(", ") ~ " from " ~ days ~ " order by day",
        columns,
        replacing=(opened, ["fqn", "since", "first_day"], is_open_day),
    ) }}
    {{ dbt_freshness._store(
        "breaches",
        "select * from " ~ breaches,
        ["fqn", "started_at", "ended_at", "status", "cause", "root_cause_fqn", "failed_check"],
        replacing=(opened, ["fqn", "since", "first_day"], is_open_breach),
    ) }}
{% endmacro %}


{# Statements that sum up the stored days of `scope` again. A stored month holds whole days only, so
   it changes once a day. #}
{% macro _store_months(scope) %}
    {% set sql = dbt_freshness._sql() %}
    {% set earliest = sql.local_date.format(
        sql.least.format("open_from, scored_until"), "timezone"
    ) %}
    {% set latest = sql.local_date.format(
        sql.greatest.format("open_until, scored_until"), "timezone"
    ) %}
    {% set changed %}
        select
            fqn,
            {{ sql.month.format(earliest) }} as first_month,
            {{ sql.local_date.format("open_until", "timezone") }} as open_day
        from {{ scope }}
        where open_from is not null and {{ earliest }} < {{ latest }}
    {% endset %}
    {% set months %}
        with
            changed as ({{ changed }}),
            whole_days as (
                select *
                from {{ dbt_freshness._state("days") }} as days
                inner join changed using (fqn)
                where day >= first_month and day < open_day
                    and day >= (select min(first_month) from changed)
            )
        select fqn, month, sum(days_met), sum(days_judged), {{ dbt_freshness._combined_totals() }}
        from ({{ dbt_freshness._as_month_parts("whole_days") }}) as parts
        group by fqn, month
    {% endset %}
    {{ dbt_freshness._store(
        "months",
        months,
        ["fqn", "month", "days_met", "days_judged"] + dbt_freshness._day_totals() | list,
        replacing=(
            changed,
            ["fqn", "first_month", "open_day"],
            "stored.fqn = doomed.fqn and stored.month >= doomed.first_month",
        ),
    ) }}
{% endmacro %}


{# Statements that work out the excused time of the stored days and months again. It follows from
   the stored breaches, so a note needs no ledger rows, and counts in a pruned period too. #}
{% macro _store_excused() %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set days = dbt_freshness._scratch("freshness_excused", dbt_freshness._state_schema()) %}
    {% set totals = dbt_freshness._day_totals() | list %}
    {% set excused = totals[totals.index("excused_seconds"):] %}
    {{ days.create }}
    with
        -- Withdrawn notes too, since their days have to lose what was excused.
        noted as (
            {%- for column in ("fqn", "root_cause_fqn") %}
                select
                    breaches.fqn,
                    started_at,
                    ended_at,
                    status,
                    cause,
                    root_cause_fqn,
                    true as has_limit
                from {{ state("breaches") }} as breaches
                inner join {{ state("notes") }} as notes on breaches.{{ column }} = notes.fqn
                where
                    excuses and starts_at < ended_at and ends_at > started_at
                    {{ "union" if loop.first }}
            {%- endfor %}
        ),

        excused as (
            select
                fqn, day {%- for name in excused %}, sum({{ name }}) as new_{{ name }} {%- endfor %}
            from ({{ dbt_freshness._by_day("noted") }}) as parts
            group by fqn, day
        )

    select
        fqn,
        day
        {%- for name in totals %}, {{ "new_" ~ name if name in excused else name }} {%- endfor %}
    from {{ state("days") }} as days
    inner join excused using (fqn, day)
    ;

    {% set scope %}
        (
            select
                fqn,
                timezone,
                {{ sql.from_local.format("first_day", "timezone") }} as open_from,
                scored_until,
                scored_until as open_until
            from (select fqn, min(day) as first_day from {{ days.name }} group by fqn) as changed
            inner join {{ state("cursors") }} as cursors using (fqn)
            cross join ({{ dbt_freshness._clock() }}) as clock
        ) as scope
    {% endset %}
    {{ dbt_freshness._store(
        "days",
        "select * from " ~ days.name,
        ["fqn", "day"] + totals,
        replacing=(
            "select fqn, day from " ~ days.name,
            ["fqn", "day"],
            "stored.fqn = doomed.fqn and stored.day = doomed.day",
        ),
    ) }}
    {{ dbt_freshness._store_months(scope) }}
    drop table {{ days.name }}
    ;
{% endmacro %}
