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
        {% set lock = dbt_freshness._sql().lock_state.format(this) %}
        {% if lock and flags.WHICH in ["run", "build", "retry"] %}
            {% do adapter.execute(lock ~ " select 1") %}
        {% endif %}
        {% do builds.update({model.unique_id: dbt_freshness._window_history()}) %}
    {% endif %}
    {{ return(builds[model.unique_id]) }}
{% endmacro %}


{# The stored window, with the `partitions` that this build replaces. #}
{% macro _open_window(inputs) %}
    {% set sql, build = dbt_freshness._sql(), dbt_freshness._window_build() %}
    {% set window, times = dbt_freshness._stored_window(model, this), [] %}
    {% set starts = [] %}

    {% if inputs %}
        {% set since = dbt_freshness._looking_back(this, window, "ingested", window.lookback, build) %}
        {% do times.extend(dbt_freshness._touched_times(inputs, window, since)) %}
    {% else %}
        {% do starts.append(
            dbt_freshness._looking_back(this, window, "time", window.lookback, build)
        ) %}
    {% endif %}
    {% if build.is_catch_up %}
        {% do starts.append(
            dbt_freshness._looking_back(this, window, "time", window.catch_up.lookback, build)
        ) %}
    {% endif %}
    {% set backfill_from = var("dbt_freshness_backfill_from", none) %}
    {% if backfill_from is not none %}
        {% do starts.append(
            dbt_freshness._local_moment(backfill_from, "dbt_freshness_backfill_from", window.timezone)
        ) %}
    {% endif %}

    {% for start in starts %}
        {% do times.append("select %s as wall, true as and_later" % sql.local_time.format(
            start, dbt_freshness._literal(window.timezone)
        )) %}
    {% endfor %}
    {{ return(dict(
        window, partitions=dbt_freshness._partitions_of(times | join(" union all "), window)
    )) }}
{% endmacro %}


{# The instant `lookback` seconds before the point up to which the table is known to be complete:
   its newest value, or where a lagging input stood. With no such point, the dawn of time. #}
{% macro _looking_back(relation, window, column_name, lookback, history) %}
    {% set sql = dbt_freshness._sql() %}
    {% set newest = dbt_freshness._newest_instant(
        relation, window[column_name], window.timezone, history.seen_until
    ) %}
    {% set complete_until = "least(coalesce(%s, cast('0900-01-01 00:00+00' as %s)), %s)" % (
        newest, sql.instant_type, history.lagged_at
    ) %}
    {{ return(sql.plus_seconds.format(complete_until, -lookback)) }}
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
