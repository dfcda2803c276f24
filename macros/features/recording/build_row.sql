{# The ledger row of the build that is ending, as `texts` and as columns that are `computed` by SQL.
   Also when its job `began`, and the `state` that its children in this run inherit from. #}
{% macro _build_row(run, table, is_microbatch) %}
    {% set sql, settings = run.cache.sql, table.settings %}
    {% set is_plain = table.materialized
        in ("incremental", "snapshot", "table", "seed", "materialized_view") %}
    {% set has_times = not table.is_view
        and (settings.ingestion_time or settings.event_time or not is_plain) %}
    {% set is_full = has_times and dbt_freshness._is_built_anew() %}
    {% set measure = dbt_freshness._measure([model], is_full, with_previous=not is_full)[0]
        if has_times else {} %}
    {% set job = dbt_freshness._job_times(run) %}
    {% set started = run.cache.fixed_now or job.began %}
    {% set age = dbt_freshness._age_of_build(run, table, measure, started, is_microbatch) %}

    {% set texts = dict(
        dbt_freshness._signature(run, table),
        kind="build",
        basis=age.basis,
        unknown_parents=age.unknown_parents,
        reads=dbt_freshness._reads_to_store(table, age.outside),
    ) %}
    {% set as_instant = "cast('{0}' as " ~ sql.instant_type ~ ")" %}
    {% set computed = {
        "fresh_at": "least(" ~ as_instant.format(age.fresh_at) ~ ", " ~ started ~ ")"
            if age.fresh_at
            else "cast(null as " ~ sql.instant_type ~ ")" if table.is_view and age.outside
            else started,
        "job_started_at": started,
        "job_ended_at": run.cache.fixed_now or job.end,
        "job_duration_seconds": sql.seconds_between.format(job.began, job.end),
        "recorded_at": job.end,
    } %}
    {% if measure %}
        {% for name in (
            "is_empty", "has_future_rows", "problem", "highwater_end", "newest_event_at",
            "newest_ingested_at",
        ) %}
            {% do texts.update({name: measure.get(name)}) %}
        {% endfor %}
        {% set previous_end = not is_full and measure.previous.highwater_end %}
        {% if previous_end and measure.highwater_end %}
            {% do computed.update(highwater_start="least(%s, %s)" % (
                as_instant.format(previous_end), as_instant.format(measure.highwater_end)
            )) %}
        {% else %} {% do texts.update(highwater_start=measure.get("oldest")) %}
        {% endif %}
    {% elif not table.is_view %}
        {% do computed.update(is_empty="not exists (select 1 from " ~ table.relation ~ ")") %}
    {% endif %}
    {{ return({
        "texts": texts,
        "computed": computed,
        "began": job.began,
        "state": dict(
            age,
            last_loaded_at=run.cache.found.get(table.fqn, {}).get("looked_at"),
            newest_event_at=texts.get("newest_event_at"),
            newest_ingested_at=texts.get("newest_ingested_at"),
        ),
    }) }}
{% endmacro %}


{# Whether this run has replaced all of the model's rows. #}
{% macro _is_built_anew() %}
    {% set materialized = model.config.materialized %}
    {{ return(
        materialized not in ("incremental", "snapshot") or not load_cached_relation(this)
        or (materialized == "incremental" and should_full_refresh())
    ) }}
{% endmacro %}


{# An age as `_inherited` gives it, with the hard-coded tables that the model reads as `outside`. #}
{% macro _age_of_build(run, table, measure, started, is_microbatch) %}
    {% set before = run.cache.found.get(table.fqn, {}) %}
    {% set definition = dbt_freshness._note_definition(table)
        if table.materialized == "materialized_view" else {} %}
    {% set outside = none if table.settings.basis == "inherited"
        else definition.is_kept and before.outside
        or dbt_freshness._hard_coded_tables(table, run.cache.tables) %}
    {% set age = dbt_freshness._inherited(
        [{"fqn": table.fqn, "state": before}] if definition.was_only_altered
        else dbt_freshness._parent_states(table, run.cache),
        started,
    ) %}
    {% set rows = measure and not definition.was_only_altered
        and dbt_freshness._is_dated_by_rows(table, age, outside) and measure %}
    {% if not (rows or outside or is_microbatch or age.basis == "job_start") %}
        {{ return(age) }}
    {% endif %}

    {% set caps = dbt_freshness._microbatch_caps(table, measure) if is_microbatch else [] %}
    {# A view's parents move on, so its own row says only that it cannot be dated. #}
    {% set limited = {"fresh_at": none, "basis": "unknown", "unknown_parents": none}
        if outside and table.is_view
        else dbt_freshness._limited_age(table, age, started, outside, rows, before, caps) %}
    {% if outside and limited.basis == "unknown" %}
        {% do log(
            "dbt_freshness: " ~ table.fqn ~ " is of unknown age, because it reads "
            ~ outside | join(", ") ~ " without ref() or source().",
            info=true,
        ) %}
    {% endif %}
    {{ return(dict(limited, outside=outside)) }}
{% endmacro %}
