{# Statements that note what the ledger rows up to `final_id` change. They are then not new. #}
{% macro _take_in_new_rows(final_id, until) %}
    {% set tables = dbt_freshness._state("tables") %}
    {% set columns = (
        "fqn, table_catalog, table_schema, table_name, resource_type, is_view, is_listed, depth"
    ) %}
    create temporary table freshness_changes as {{ dbt_freshness._open_scope() }};

    insert into {{ tables }} ({{ columns }}, claim)
    select {{ columns }}, 0 from freshness_changes where fqn not in (select fqn from {{ tables }});

    update {{ tables }} as tables
    set rescore_from = changes.rewound_to, retired_at = changes.retired_at
    from freshness_changes as changes
    where tables.fqn = changes.fqn and (
        tables.rescore_from is distinct from changes.rewound_to
        or tables.retired_at is distinct from changes.retired_at
    );

    {{ adapter.dispatch("_advance_head", "dbt_freshness")(final_id, until) }}
    update {{ dbt_freshness._state("environment") }} set
        settled_id = greatest(settled_id, {{ final_id }}),
        settled_until = greatest(settled_until, {{ until }}),
        pruned_before = (select max(pruned_before) from freshness_changes);
    drop table freshness_changes;
{% endmacro %}


{# Statements that score tables up to `until` and store their days, months and breaches. #}
{% macro _store_history(until) %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set totals = dbt_freshness._day_totals() | join(", ") %}
    {% set date_of = sql.local_date.format("{0}", "timezone").format %}
    create temporary table freshness_scope as
    select
        fqn, environment, resource_type, is_view, depth, timezone, scored_until,
        case when open_from < least(open_until, {{ until }}) then open_from end as open_from,
        least(open_until, {{ until }}) as open_until
    from ({{ dbt_freshness._open_scope() }}) as scope;

    create temporary table freshness_history as
    select * from ({{ dbt_freshness._history("freshness_scope", until=until) }}) as history
    where started_at < {{ until }};

    create temporary table freshness_days as
    {{ dbt_freshness._open_days("freshness_scope", "freshness_history") }}
    ;
    delete from {{ state("days") }} as days
    using freshness_scope as scope
    where
        days.fqn = scope.fqn
        and day >= {{ date_of("open_from") }}
        and day >= (select min({{ date_of("open_from") }}) from freshness_scope)
    ;
    insert into {{ state("days") }} (fqn, day, {{ totals }})
    select fqn, day, {{ totals }} from freshness_days order by day;

    create temporary table freshness_breaches as
    {{ dbt_freshness._open_breaches("freshness_scope", "freshness_history") }}
    ;
    delete from {{ state("breaches") }} as breaches
    using freshness_scope as scope
    where
        breaches.fqn = scope.fqn
        and ended_at >= open_from
        and ended_at >= (select min(open_from) from freshness_scope)
    ;
    insert into {{ state("breaches") }} (fqn, started_at, ended_at, status, cause, root_cause_fqn)
    select * from freshness_breaches;

    -- A stored month holds whole days only, so it changes once a day.
    create temporary table freshness_months as
    select
        fqn,
    {{ sql.month.format(date_of("least(open_from, scored_until)")) }} as first_month,
    {{ date_of("open_until") }} as open_day
    from freshness_scope
    where open_from is not null
        and {{ date_of("least(open_from, scored_until)") }}
            < {{ date_of("greatest(open_until, scored_until)") }};
    delete from {{ state("months") }} as months
    using freshness_months as changed
    where months.fqn = changed.fqn and month >= first_month
    ;
    insert into {{ state("months") }} (fqn, month, days_met, days_judged, {{ totals }})
    select fqn, month, sum(days_met), sum(days_judged), {{ dbt_freshness._combined_totals() }}
    from (
    {{ dbt_freshness._as_month_parts(
        state("days") ~ " as days inner join freshness_months using (fqn)"
    ) }}
        where day >= first_month and day < open_day
            and day >= (select min(first_month) from freshness_months)
    ) as parts
    group by fqn, month;

    update {{ state("tables") }} as tables set scored_until = open_until, rescore_from = null
    from freshness_scope as scope
    where tables.fqn = scope.fqn and open_from is not null;
    {% for name in ("scope", "history", "days", "breaches", "months") %}
        drop table freshness_{{ name }};
    {% endfor %}
{% endmacro %}
