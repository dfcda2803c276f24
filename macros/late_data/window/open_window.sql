{# Whether the model's query must cover all history. The deep audit asks for that with a var. #}
{% macro _is_full_build() %}
    {{ return(var("dbt_freshness_all_history", false) or not is_incremental()) }}
{% endmacro %}


{# What the model's macros and its strategy share during one build. #}
{% macro _window_build() %}
    {% set builds = dbt_freshness._run().setdefault("window_builds", {}) %}
    {% if model.unique_id not in builds %}
        {# A second run waits here, before it reads anything, so it cannot later put an older
           reading of the inputs over a newer one. #}
        {% do dbt_freshness._lock_against_other_runs() %}
        {% do builds.update({model.unique_id: dbt_freshness._window_history()}) %}
    {% endif %}
    {{ return(builds[model.unique_id]) }}
{% endmacro %}


{# Until the transaction ends. Readers do not wait, and neither does `dbt compile`. #}
{% macro _lock_against_other_runs() %}
    {% set lock = dbt_freshness._sql().lock_state.format(this) %}
    {% if lock and flags.WHICH in ["run", "build", "retry"] %}
        {% do adapter.execute(lock ~ " select 1") %}
    {% endif %}
{% endmacro %}


{# The stored window, with the `partitions` that this build replaces. #}
{% macro _open_window(inputs) %}
    {% set build, window = dbt_freshness._window_build(), dbt_freshness._stored_window(model, this) %}
    {% set labels, starts = [], [] %}

    {% if inputs %}
        {% set since = dbt_freshness._looking_back(this, window, "ingested", window.lookback, build) %}
        {% do labels.extend(dbt_freshness._touched_labels(inputs, window, since)) %}
    {% else %}
        {% do starts.append(
            dbt_freshness._looking_back(this, window, "time", window.lookback, build)
        ) %}
    {% endif %}
    {% if build.is_catch_up %}
        {% do starts.append(dbt_freshness._looking_back(
            this, window, "time", window.catch_up.lookback, {"seen_until": build.seen_until}
        )) %}
    {% endif %}
    {% set backfill_from = var("dbt_freshness_backfill_from", none) %}
    {% if backfill_from %}
        {% do starts.append(
            dbt_freshness._local_moment(backfill_from, "dbt_freshness_backfill_from", window.timezone)
        ) %}
    {% endif %}

    {% for start in starts %}
        {% do labels.append(
            "select %s as label, true as and_later" % dbt_freshness._partition_label(start, "zoned", window)
        ) %}
    {% endfor %}
    {{ return(dict(
        window, partitions=dbt_freshness._partitions_of(labels | join(" union all "), window)
    )) }}
{% endmacro %}


{# The instant `lookback` seconds before the point up to which the table is known to be complete:
   its newest value, or where a lagging input stood. With no such point, the dawn of time. #}
{% macro _looking_back(relation, window, column_name, lookback, history={}) %}
    {% set sql = dbt_freshness._sql() %}
    {% set newest = dbt_freshness._newest_instant(
        relation, window[column_name], window.timezone, history.seen_until or dbt_freshness._now()
    ) %}
    {% set complete_until = "least(coalesce(%s, %s), %s)" % (
        newest, dbt_freshness._dawn_of_time(), history.lagged_at or "null"
    ) %}
    {{ return(sql.plus_seconds.format(complete_until, -lookback)) }}
{% endmacro %}


{# Earlier than the first partition, so a window that opens here has no lower end. #}
{% macro _dawn_of_time() %}
    {{ return("cast('0900-01-01 00:00+00' as %s)" % dbt_freshness._sql().instant_type) }}
{% endmacro %}


{# A date or time that a user typed, as an instant. With no offset it is read in `timezone`. #}
{% macro _local_moment(value, name, timezone) %}
    {% set in_utc = dbt_freshness._moment(value, name) %}
    {% if modules.re.search("(?i):.*[-+zu]", value | string) %} {{ return(in_utc) }} {% endif %}
    {% set sql = dbt_freshness._sql() %}
    {{ return(sql.from_local.format(
        sql.local_time.format(in_utc, "'UTC'"), dbt_freshness._literal(timezone)
    )) }}
{% endmacro %}
