{% macro record() %}
    {% if not execute or model.package_name == "dbt_freshness" %} {{ return("") }} {% endif %}
    {% set run = dbt_freshness._run() %}
    {% if flags.WHICH == "clone" %} {% do dbt_freshness._start_cloning() %} {% endif %}
    {% if model.config.get("incremental_strategy") == "insert_overwrite_window" %}
        {% do dbt_freshness._note_sample() %}
    {% endif %}
    {# dbt adds up hooks, so a model can get this one from its folder and from the project. #}
    {% if not run.context.is_recording or model.unique_id in run.cache.recorded %}
        {{ return("") }}
    {% endif %}
    {% do run.cache.recorded.update({model.unique_id: true}) %}

    {% set table = run.cache.tables.get(model.unique_id) if model.unique_id in run.context.building
        else dbt_freshness._take_on(model) %}
    {% set is_elsewhere = run.cache.sql.has_transactions and table.table_catalog != run.context.ledger_catalog %}
    {% set is_stand_in = run.context.is_trial or flags.WHICH == "clone" %}
    {% set is_committed = run.cache.is_committed.get(model.unique_id) %}
    {% if not is_committed and (
        is_elsewhere if is_stand_in
        else adapter.dispatch("_reading_may_undo", "dbt_freshness")(table)
    ) %}
        {% do dbt_freshness._postpone_record() %} {{ return("") }}
    {% endif %}
    {% set strategy = model.config.materialized == "incremental"
        and model.config.get("incremental_strategy") %}
    {% set is_microbatch = strategy == "microbatch" %}
    {% set must_wait = is_microbatch or is_elsewhere or is_committed %}
    {% if is_stand_in %}
        {% set statements = dbt_freshness._insert_trial(table) if run.context.is_trial
            else dbt_freshness._insert_clone(table) %}
        {% set error = statements | trim
            and dbt_freshness._try_statements(statements, commit=is_elsewhere) %}
    {% else %}
        {% set measure = dbt_freshness._measure_build(table) %}
        {% set row = dbt_freshness._build_row(run, table, measure, is_microbatch) %}
        {% set further = (
            dbt_freshness._end_windowed_build(row.began)
            if strategy == "insert_overwrite_window" else ""
        ) %}
        {% if must_wait or not run.cache.sql.has_transactions %}
            {% set error = dbt_freshness._hold_row(table, row, further, is_microbatch) %}
            {% set written = {} if error else run.outbox.pending[table.fqn].row %}
        {% else %}
            {% set written, error = adapter.dispatch("_write_build", "dbt_freshness")(
                run.cache.ledger, row, further
            ) %}
        {% endif %}
        {% if written %}
            {% do run.cache.built.update(
                {table.fqn: dict(written, last_loaded_at=written.job_ended_at)}
            ) %}
        {% endif %}
    {% endif %}

    {% if error %}
        {% do run.outbox.unrecorded.setdefault(error, []).append(table.fqn) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# A model that is being built, though the run's start did not know: `dbt retry` and `dbt clone`
   tell hooks no selection. What is being built is not deferred. #}
{% macro _take_on(node) %}
    {% set run = dbt_freshness._run() %}
    {% do run.context.building.add(node.unique_id) %}
    {% do run.cache.tables.pop(node.unique_id, none) %}
    {% set upstream = dbt_freshness._plan([node.unique_id]) %}
    {% if flags.WHICH != "clone" %}
        {% do dbt_freshness._look_before_building(upstream) %}
    {% endif %}
    {{ return(upstream[-1]) }}
{% endmacro %}


{# The new table's times, or none where there is nothing to read but whether it has rows. #}
{% macro _measure_build(table) %}
    {% set materialized = model.config.materialized %}
    {% set is_plain = materialized in (
        "incremental", "snapshot", "table", "seed", "materialized_view"
    ) %}
    {% set settings = table.settings %}
    {% if table.is_view or (is_plain and not (settings.ingestion_time or settings.event_time)) %}
        {{ return(none) }}
    {% endif %}
    {% set is_full = dbt_freshness._is_built_anew() %}
    {% set measure = dbt_freshness._measure([model], is_full, with_previous=not is_full)[0] %}
    {{ return(dict(measure, is_full=is_full)) }}
{% endmacro %}


{# Whether this run has replaced all of the model's rows. #}
{% macro _is_built_anew() %}
    {% set materialized = model.config.materialized %}
    {{ return(
        materialized not in ("incremental", "snapshot") or not load_cached_relation(this)
        or (materialized == "incremental" and should_full_refresh())
    ) }}
{% endmacro %}
