{# The ledger row of the build that is ending: `columns` maps names to SQL over `source`.
   The model's children in this run need those in `passed_on`. #}
{% macro _build_row(run, table, measure, is_microbatch) %}
    {% set sql = run.cache.sql %}
    {% do dbt_freshness._note_new_definition(table) %}
    {% set instant = "cast(%%s as %s)" % sql.instant_type %}
    {% set clock, fixed_now = adapter.dispatch("_wall_clock", "dbt_freshness")(), run.cache.fixed_now %}

    {# A job may read its inputs before its transaction begins. dbt knows how long it has run. #}
    {% set dbt_start = config.model and config.model.node_info.get("node_started_at") %}
    {% set datetime = modules.datetime.datetime %}
    {% set theirs, ours = run.context.same_moment or (clock, datetime.now(modules.pytz.utc)) %}
    {% set offset = (datetime.fromisoformat(dbt_start[:26].rstrip("Z") ~ "+00:00") - ours)
        .total_seconds() if dbt_start else 0 %}
    {% set began = "least(%s, %s)" % (
        sql.transaction_start, sql.plus_seconds.format(theirs, offset)
    ) %}
    {% set started = fixed_now or began %}

    {% set times = {} %}
    {% for name in ("newest_ingested_at", "newest_event_at", "highwater_end", "oldest") %}
        {% set value = measure and measure.get(name) %}
        {% do times.update({name: instant % ("'%s'" % value if value else "null")}) %}
    {% endfor %}
    {% set previous_end = measure and not measure.is_full and measure.highwater_end
        and measure.previous.highwater_end %}

    {% set columns = {} %}
    {% for name, value in dbt_freshness._signature(run, table).items() %}
        {% do columns.update({name: "'%s'" % value | replace("'", "''")}) %}
    {% endfor %}
    {% do columns.update(
        kind="'build'",
        fresh_at=dbt_freshness._cap_microbatch(table, "fresh_at", measure)
            if is_microbatch else "fresh_at",
        basis="basis",
        job_started_at=started,
        job_ended_at=fixed_now or clock,
        job_duration_seconds=sql.seconds_between.format(began, clock),
        recorded_at=clock,
        highwater_start="least(%s, %s)" % (instant % "'%s'" % previous_end, times.highwater_end)
            if previous_end else times.oldest,
        highwater_end=times.highwater_end,
        newest_event_at=times.newest_event_at,
        newest_ingested_at=times.newest_ingested_at,
        is_empty=measure.get("is_empty") or "null" if measure
            else "null" if table.is_view else "not exists (select 1 from %s)" % table.relation,
        has_future_rows=measure and measure.get("has_future_rows") or "null",
        problem=dbt_freshness._literal(measure.problem) if measure else "null",
        unknown_parents="unknown_parents",
        reads=dbt_freshness._literal(dbt_freshness._reads_to_store(table)),
    ) %}
    {{ return({
        "columns": columns,
        "began": began,
        "passed_on": [
            "fresh_at", "basis", "job_ended_at", "newest_event_at", "newest_ingested_at",
            "unknown_parents",
        ],
        "source": "from (%s) as age" % dbt_freshness._age_of_build(run, table, measure, started),
    }) }}
{% endmacro %}


{# A query like `_inherited`, for the build that is ending. #}
{% macro _age_of_build(run, table, measure, started) %}
    {% set before, materialized = run.cache.found.get(table.fqn) or {}, model.config.materialized %}
    {% if materialized == "materialized_view" and dbt_freshness._was_only_altered() %}
        {{ return(dbt_freshness._inherited([{"fqn": table.fqn, "state": before}], started)) }}
    {% endif %}
    {% if table.is_undated_view %}
        {{ return(
            "select cast(null as %s) as fresh_at, 'unknown' as basis," % run.cache.sql.instant_type
            ~ " cast(null as varchar) as unknown_parents"
        ) }}
    {% endif %}
    {% set inherited = dbt_freshness._inherited(dbt_freshness._parent_states(table), started) %}
    {{ return(
        dbt_freshness._capped_by_own_rows(inherited, measure, before)
        if measure and table.is_dated_by_rows else inherited
    ) }}
{% endmacro %}


{# The query `inherited`, but no fresher than the newest ingestion time in `measure`. Like a source,
   a table that loses its times keeps the age that it had `before`. #}
{% macro _capped_by_own_rows(inherited, measure, before) %}
    {% set own = measure.get("newest_ingested_at")
        or (before.get("fresh_at") if before.get("basis") != "unknown" else none) %}
    {% set instant = dbt_freshness._sql().instant_type %}
    select
        case when own_at < fresh_at then own_at else fresh_at end as fresh_at,
        case
            when own_at is null or basis = 'unknown'
            then 'unknown'
            when own_at < fresh_at or basis = 'static'
            then 'ingestion_time'
            else basis
        end as basis,
        unknown_parents
    from
        (
            select *, cast({{ dbt_freshness._literal(own) }} as {{ instant }}) as own_at
            from ({{ inherited }}) as inherited
        ) as compared
{% endmacro %}
