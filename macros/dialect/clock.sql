{# The moment at which a statement runs. `now()` is not that: it is when the transaction began.
   DuckDB has no such function, but it runs inside dbt's process and so shares its clock. #}
{% macro _wall_clock() %}
    {{ return(
        "cast('" ~ modules.datetime.datetime.now(modules.pytz.utc) ~ "' as timestamptz)"
        if adapter.type() == "duckdb" else dbt_freshness._sql().view_clock
    ) }}
{% endmacro %}


{# One moment on dbt's clock, as `ours` in seconds. Trino may queue a statement for long before it
   reads its own, so there the same moment is also `theirs`, as SQL. Ours is read second, so that
   what is converted is never too late. #}
{% macro _compare_clocks() %}
    {% set sql = dbt_freshness._sql() %}
    {% set theirs = adapter.type() == "trino"
        and dbt_freshness._attempt(["select " ~ sql.view_clock])[0].value %}
    {{ return({
        "theirs": theirs and "cast('" ~ theirs ~ "' as " ~ sql.instant_type ~ ")",
        "ours": modules.datetime.datetime.now(modules.pytz.utc).timestamp(),
    }) }}
{% endmacro %}


{# In a model's hook: when its job `began`, and the `end`, as SQL. A job may read its inputs before
   its transaction begins, and dbt 1 knows how long it has run. dbt 2 does not tell, so there the
   job is taken to have begun as soon as it could: after the run's start and its parents' hooks. #}
{% macro _job_times(run) %}
    {% set datetime = modules.datetime.datetime %}
    {% set sql, start = run.cache.sql, run.context.same_moment %}
    {% set end = dbt_freshness._wall_clock() %}
    {% set now = datetime.now(modules.pytz.utc).timestamp() %}
    {% set told = dbt_version[:2] == "1." and config.model.node_info.get("node_started_at") %}
    {% set moments = [datetime.fromisoformat(told[:26].rstrip("Z") ~ "+00:00").timestamp()]
        if told else [start.ours] %}
    {% for id in model.depends_on.get("nodes", []) if not told and run.cache.recorded.get(id) %}
        {% do moments.append(run.cache.recorded[id]) %}
    {% endfor %}
    {% do run.cache.recorded.update({model.unique_id: now}) %}
    {% set began = sql.plus_seconds.format(
        start.theirs or end, "%.6f" % (moments | max - (start.ours if start.theirs else now))
    ) %}
    {{ return({"began": "least(" ~ sql.transaction_start ~ ", " ~ began ~ ")", "end": end}) }}
{% endmacro %}
