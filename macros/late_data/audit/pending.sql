{# A condition for rows that are not missed, only waiting: they came after the model's last build
   and the next one will load them. `columns` are the rows' `time` and `ingested`, in `timezone`. #}
{% macro _is_pending(relation, window, columns, timezone) %}
    {% set conditions, ingested = [], columns.ingested %}
    {% if window.ingested and ingested %}
        {# The newest stored day may have gained rows since. #}
        {% set after = ">=" if window.ingested.kind == "date" else ">" %}
        {% for operator, instant in [
            (after, dbt_freshness._complete_until(relation, window, window.ingested)),
            ("<=", dbt_freshness._now()),
        ] %}
            {% do conditions.append(dbt_freshness._compare_time(
                ingested.value, ingested.kind, timezone, operator, instant
            )) %}
        {% endfor %}
    {% endif %}
    {% if not window.is_touched %}
        {% set start = dbt_freshness._sql().plus_seconds.format(
            dbt_freshness._complete_until(relation, window, window.time), -window.lookback
        ) %}
        {% set next_window = dbt_freshness._partitions_of(window, starts=[start]) %}
        {% do conditions.append(dbt_freshness._in_partitions(columns.time.value, next_window)) %}
    {% endif %}
    {{ return("coalesce(%s, false)" % (conditions | join(" and ") or "false")) }}
{% endmacro %}
