{# Whether the model's query must cover all history. The deep audit asks for that with a var. #}
{% macro _is_full_build() %}
    {{ return(var("dbt_freshness_all_history", false) or not is_incremental()) }}
{% endmacro %}


{# What the model's macros and its strategy share during one build. #}
{% macro _window_build() %}
    {% set builds = dbt_freshness._run().window_builds %}
    {% if model.unique_id not in builds %}
        {# A second run waits here, before it reads anything, so it cannot later put an older
           reading of the inputs over a newer one. #}
        {% do dbt_freshness._lock_against_other_runs() %}
        {% do builds.update({model.unique_id: dict(dbt_freshness._window_history(), scratch=[])}) %}
    {% endif %}
    {{ return(builds[model.unique_id]) }}
{% endmacro %}


{# Until the transaction ends. Readers do not wait, and neither does `dbt compile`.
   The window's `or ... is null` takes a bitmap scan. Where that would not fit in Postgres's default
   memory, the planner reads the whole input instead. #}
{% macro _lock_against_other_runs() %}
    {% set sql = dbt_freshness._sql() %}
    {% set lock = sql.lock_state.format(this) ~ sql.tune_window %}
    {% if lock and flags.WHICH in ["run", "build", "retry"] %}
        {% do adapter.execute(lock ~ " select 1") %}
    {% endif %}
{% endmacro %}


{# The stored window, with its `newest` time and the `partitions` that this build replaces. Where a
   lagging input has widened them, `usual_partitions` are those that it replaces in any case. #}
{% macro _open_window(inputs) %}
    {% set sql, build = dbt_freshness._sql(), dbt_freshness._window_build() %}
    {% set window, lagged_at = dbt_freshness._stored_window(model, this), build.lagged_at %}
    {% set newest = dbt_freshness._complete_until(this, window, window.time, build.seen_until) %}
    {% set labels, starts = [], [] %}

    {% if inputs %}
        {% set watermark = dbt_freshness._complete_until(
            this, window, window.ingested, build.seen_until
        ) %}
        {% set watermark = "least(%s, %s)" % (watermark, lagged_at or watermark) %}
        {% do labels.extend(dbt_freshness._touched_labels(
            inputs, window, sql.plus_seconds.format(watermark, -window.lookback)
        )) %}
    {% else %} {% do starts.append(sql.plus_seconds.format(newest, -window.lookback)) %}
    {% endif %}
    {% if build.is_catch_up %}
        {% do starts.append(sql.plus_seconds.format(newest, -window.catch_up.lookback)) %}
    {% endif %}
    {% set backfill_from = var("dbt_freshness_backfill_from", none) %}
    {% if backfill_from %}
        {% do starts.append(dbt_freshness._local_moment(
            backfill_from, "dbt_freshness_backfill_from", window.timezone
        )) %}
    {% endif %}
    {% set partitions = dbt_freshness._partitions_of(window, labels, starts) %}
    {% do window.update(newest=newest, partitions=partitions) %}

    {% if lagged_at and not inputs
        and dbt_freshness._fetch("select 1 where %s < %s" % (lagged_at, newest)) %}
        {% do starts.append(sql.plus_seconds.format(lagged_at, -window.lookback)) %}
        {% do window.update(
            usual_partitions=partitions,
            partitions=dbt_freshness._partitions_of(window, starts=starts),
        ) %}
    {% endif %}
    {{ return(window) }}
{% endmacro %}


{# Earlier than the first partition, so a window that opens here has no lower end. #}
{% macro _dawn_of_time() %}
    {{ return("cast('0900-01-01 00:00:00+00' as %s)" % dbt_freshness._sql().instant_type) }}
{% endmacro %}
