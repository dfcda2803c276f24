{# Statements that note what the ledger rows up to `final_id` change. They are then not new. #}
{% macro _take_in_new_rows(final_id) %}
    {% set sql = dbt_freshness._sql() %}
    {% set changes = dbt_freshness._scratch("freshness_changes", dbt_freshness._state_schema()) %}
    {% set columns = ["fqn", "table_catalog", "table_schema", "table_name", "revived_from"] %}
    {{ changes.create }} {{ dbt_freshness._open_scope() }}
    ;

    {{ dbt_freshness._store(
        "cursors",
        "select %s, %s from %s" % (
            columns | join(", "),
            sql.least.format("rewound_to, new_mark"),
            dbt_freshness._with_new_marks(changes.name),
        ),
        columns + ["rescore_from"],
        condition="stored.rescore_from is distinct from excluded.rescore_from
            or stored.revived_from is distinct from excluded.revived_from",
    ) }}

    {{ dbt_freshness._store_head(final_id) }}
    update {{ dbt_freshness._state("environment") }} set
        settled_id = greatest(settled_id, {{ final_id }}),
        pruned_before = (select max(pruned_before) from {{ changes.name }});
    drop table {{ changes.name }};
{% endmacro %}


{# Statements that score tables up to `until` and store their days, months and breaches. #}
{% macro _store_history(until) %}
    {% set sql, state, scratch = dbt_freshness._sql(), dbt_freshness._state, {} %}
    {% for name in ("scope", "history", "days", "breaches") %}
        {% do scratch.update({
            name: dbt_freshness._scratch("freshness_" ~ name, dbt_freshness._state_schema())
        }) %}
    {% endfor %}
    {% set scope, history = scratch.scope.name, scratch.history.name %}
    {% set totals = dbt_freshness._day_totals() | list %}
    {% set date_of = sql.local_date.format("{0}", "timezone").format %}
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
        case when open_from < least(open_until, {{ until }}) then open_from end as open_from,
        least(open_until, {{ until }}) as open_until
    from ({{ dbt_freshness._open_scope() }}) as scope
    ;

    {{ scratch.history.create }}
    select *
    from ({{ dbt_freshness._history(scope, until=until) }}) as history
    where started_at < {{ until }}
    ;

    {{ scratch.days.create }} {{ dbt_freshness._open_days(scope, history) }}
    ;
    {{ scratch.breaches.create }} {{ dbt_freshness._open_breaches(scope, history) }}
    ;

    {% if not sql.has_transactions %}
        {# Until the last statement, the views must not trust what is stored of these days. #}
        {{ dbt_freshness._rewind(
            "select fqn, %s from %s where open_from = scored_until"
            % (sql.just_before.format("open_from"), scope)
        ) }}
    {% endif %}

    {% set first_day = "(select min(%s) from %s)" % (date_of("open_from"), scope) %}
    {{ dbt_freshness._swap_rows(
        state("days"),
        ["fqn", "day"] + totals,
        "select fqn, day, %s from %s order by day" % (totals | join(", "), scratch.days.name),
        ("select fqn, %s from %s" % (date_of("open_from"), scope), ["fqn", "day"]),
        "stored.fqn = doomed.fqn and stored.day >= doomed.day and stored.day >= " ~ first_day,
    ) }}

    {{ dbt_freshness._swap_rows(
        state("breaches"),
        ["fqn", "started_at", "ended_at", "status", "cause", "root_cause_fqn"],
        "select * from " ~ scratch.breaches.name,
        ("select fqn, open_from from " ~ scope, ["fqn", "since"]),
        "stored.fqn = doomed.fqn and stored.ended_at >= doomed.since
        and stored.ended_at >= (select min(open_from) from %s)" % scope,
    ) }}

    {# A stored month holds whole days only, so it changes once a day. #}
    {% set earliest = date_of(sql.least.format("open_from, scored_until")) %}
    {% set changed_months %}
        select
            fqn,
            {{ sql.month.format(earliest) }} as first_month,
            {{ date_of("open_until") }} as open_day
        from {{ scope }}
        where open_from is not null
            and {{ earliest }} < {{ date_of(sql.greatest.format("open_until, scored_until")) }}
    {% endset %}
    {% set months %}
        with changed as ({{ changed_months }})
        select fqn, month, sum(days_met), sum(days_judged), {{ dbt_freshness._combined_totals() }}
        from (
            {{ dbt_freshness._as_month_parts(
                state("days") ~ " as days inner join changed using (fqn)"
            ) }}
            where day >= first_month and day < open_day
                and day >= (select min(first_month) from changed)
        ) as parts
        group by fqn, month
    {% endset %}
    {{ dbt_freshness._swap_rows(
        state("months"),
        ["fqn", "month", "days_met", "days_judged"] + totals,
        months,
        (changed_months, ["fqn", "first_month", "open_day"]),
        "stored.fqn = doomed.fqn and stored.month >= doomed.first_month",
    ) }}

    {{ dbt_freshness._store(
        "cursors",
        "select fqn, open_until, nullif(new_mark, %s) from %s where open_from is not null"
        % (sql.just_before.format("open_from"), dbt_freshness._with_new_marks(scope)),
        ["fqn", "scored_until", "rescore_from"],
    ) }}
    {% for table in scratch.values() %} drop table {{ table.name }}
        ;
    {% endfor %}
{% endmacro %}


{# A stored scope with `new_mark`: a `rescore_from` that has been set since the scope was read.
   Only where the state cannot be locked can another process have done that. #}
{% macro _with_new_marks(scope) %}
    {{ return("(
        select scope.*, nullif(marks.rescore_from, scope.rescore_from) as new_mark
        from %s as scope left join %s as marks on scope.fqn = marks.fqn
    ) as marked" % (scope, dbt_freshness._state("cursors"))) }}
{% endmacro %}
