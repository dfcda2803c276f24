{# The ledger row of the build that is ending: `columns` maps names to SQL over `source`. #}
{% macro _build_row(run, table, measure, is_microbatch) %}
    {% set sql = run.sql %}
    {% set instant = "cast(%%s as %s)" % sql.instant_type %}
    {% set clock, fixed_now = adapter.dispatch("_wall_clock", "dbt_freshness")(), run.fixed_now %}

    {# A job may read its inputs before its transaction begins. dbt knows how long it has run. #}
    {% set dbt_start = config.model and config.model.node_info.get("node_started_at") %}
    {% set datetime = modules.datetime.datetime %}
    {% set theirs, ours = run.same_moment or (clock, datetime.now(modules.pytz.utc)) %}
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
    {% set own_basis = "ingestion_time" if measure and measure.newest_ingested_at
        else "event_time" if measure and measure.newest_event_at else "job_start" %}
    {# Like a source, a table that loses its own times keeps its age. #}
    {% set lost_times = measure and measure.expressions and own_basis == "job_start" %}
    {% set not_refreshed = (
        model.config.materialized == "materialized_view" and dbt_freshness._was_only_altered()
    ) %}
    {% set last_age = "(select fresh_at from (%s) as previous)" % dbt_freshness._newest_row(
        dbt_freshness._recent_ledger(), table.fqn_literal, "'job'", "effective_at <= " ~ started
    ) if lost_times or not_refreshed else "null" %}

    {# A model with no `ref` or `source`, but with an ingestion time, reads from outside dbt. #}
    {% set reads_outside = model.resource_type == "model" and not model.depends_on.nodes
        and measure and measure.is_readable and "ingestion" in measure.expressions %}
    {% set stands_in = "true" if reads_outside else "known = 0 and unknown_parents is not null" %}
    {% set fresh_at = sql.least.format("%s, oldest_fresh_at, case when %s then %s end, %s") % (
        started,
        stands_in,
        "coalesce(%s, %s, %s)" % (times.newest_ingested_at, times.newest_event_at, last_age),
        last_age if not_refreshed else "null",
    ) %}

    {% set columns = {} %}
    {% for name, value in dbt_freshness._signature(run, table).items() %}
        {% do columns.update({name: "'%s'" % value | replace("'", "''")}) %}
    {% endfor %}
    {% do columns.update(
        kind="'build'",
        fresh_at=dbt_freshness._cap_microbatch(table, fresh_at, measure)
            if is_microbatch else fresh_at,
        basis="case
            when oldest_fresh_at is not null then 'inherited'
            when known > 0 then 'job_start'
            when %s then '%s'
            else 'static'
        end" % (stands_in, own_basis),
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
    ) %}
    {{ return({
        "columns": columns,
        "began": began,
        "source": "from (%s) as inherited" % dbt_freshness._inherited(run, table, started, began),
    }) }}
{% endmacro %}


{# When a materialized view's config has changed, dbt alters it and does not refresh it. #}
{% macro _was_only_altered() %}
    {% set existing, main = load_cached_relation(this), load_result("main") %}
    {{ return(
        existing and existing.is_materialized_view and not should_full_refresh()
        and "REFRESH" not in (main.response if main else "") | string | upper
    ) }}
{% endmacro %}
