{# What the audits need to know of a windowed model's last build and its next one:

     loaded_until   the newest time that its inputs had reached when that build began, or none
     is_sure        the next build loads what has come since: the last did not fail, and the model
                    does not leave rows to a catch-up
     expired_until  before this, an input is known to have dropped rows
     window         the partitions that the next build replaces
     compared       those that are not final, which begin at `final_until` #}
{% macro _next_build(node, relation, window) %}
    {% set sql = dbt_freshness._sql() %}
    {% set answers = [] %}
    {% for value in [
        "coalesce(max(case when mark <> 'restatements' then reached_at end), max(built_at))",
        "bool_or(has_failed)",
        "max(dropped_until)",
    ] if dbt_freshness._state_schema() %}
        {% do answers.append("select %s from %s where fqn = %s" % (
            value, dbt_freshness._state("windows"), dbt_freshness._names(node).fqn_literal
        )) %}
    {% endfor %}
    {% set loaded_until, has_failed, expired_until =
        dbt_freshness._attempt(answers) | map(attribute="value") | list or [none, none, none] %}

    {% set newest = dbt_freshness._complete_until(relation, window.time) %}
    {% set at = dbt_freshness._bounds(window, dbt_freshness._window_edges(window, newest)) %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {{ return({
        "loaded_until": loaded_until and instant % loaded_until,
        "is_sure": has_failed != "true" and "is_catch_up" not in dbt_freshness._jinja_tags(node),
        "expired_until": expired_until and instant % expired_until,
        "final_until": at.final,
        "window": {"ranges": [[at.usual, none]], "has_nulls": true},
        "compared": {"ranges": [[at.final, none]], "has_nulls": true},
    }) }}
{% endmacro %}


{# A condition for rows that are not missed, only waiting: they came after the model's last build,
   and the next one will load them. `columns` are the rows' `time` and `ingested`, in `timezone`.
   Where they have no ingestion time, that is any row of the next window. #}
{% macro _is_pending(relation, window, next, columns, timezone) %}
    {% if not next.is_sure %} {{ return("false") }} {% endif %}
    {% set time, ingested = columns.time, columns.ingested %}
    {% set since = [
        window.ingested and dbt_freshness._complete_until(relation, window.ingested),
        (not ingested or ingested.kind != "date") and next.loaded_until,
    ] | select | list %}
    {% if not (ingested and since) %}
        {{ return("coalesce(%s, false)" % dbt_freshness._in_partitions(time.value, next.window)) }}
    {% endif %}

    coalesce(
        {# The newest stored day may have gained rows since. #}
        {{ dbt_freshness._compare_time(
            ingested.value, ingested.kind, timezone,
            ">=" if (window.ingested or ingested).kind == "date" else ">",
            dbt_freshness._sql().greatest.format(since | join(", ")),
        ) }}
        and {{ dbt_freshness._compare_time(
            ingested.value, ingested.kind, timezone, "<=", dbt_freshness._now()
        ) }}
        and (
            {{ dbt_freshness._in_partitions(time.value, next.compared) }}
            {% if window.is_touched %}
                or {{ dbt_freshness._compare_time(
                    time.value, time.kind, window.timezone, ">=",
                    next.expired_until or dbt_freshness._dawn_of_time(),
                ) }}
            {% endif %}
        ),
        false
    )
{% endmacro %}
