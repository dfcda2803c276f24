{# Each stage of a record's way, with the times at which it starts and ends. #}
{% macro _stages() %}
    {{ return({
        "producer_buffering": ("event", "delivery"),
        "write_lag": ("delivery", "ingestion"),
        "read_lag": ("ingestion", "processing"),
        "end_to_end": ("event", "ingestion"),
    }) }}
{% endmacro %}


{# A table's time expressions by role. #}
{% macro _times_by_role(settings) %}
    {{ return({
        "event": settings.event_time, "delivery": settings.delivery_time,
        "ingestion": settings.ingestion_time, "processing": settings.processing_time,
    }) }}
{% endmacro %}


{# A condition for the rows whose time is in a range. The bounds are worked out once. #}
{% macro _between(column, first, last) %}
    {% set sql, compare = dbt_freshness._sql(), dbt_freshness._compare_time %}
    {# A date is compared by its start, which may lie before `first`. #}
    {% set first = sql.plus_seconds.format(first, -86399) if column.kind == "date" else first %}
    {{ return("%s and %s" % (
        compare(column.value, column.kind, column.timezone, ">=", "(select %s)" % first),
        compare(column.value, column.kind, column.timezone, "<=", "(select %s)" % last),
    )) }}
{% endmacro %}


{# A time column as seconds since 1970, in which a date is its last instant. #}
{% macro _in_seconds(column) %}
    {% if not column %} {{ return("null") }} {% endif %}
    {% set sql, is_date = dbt_freshness._sql(), column.kind == "date" %}
    {% set value = sql.plus_days.format(column.value, 1) if is_date else column.value %}
    {{ sql.row_epoch.format(dbt_freshness._instant(value, column.kind, column.timezone)) }}
    {{ "- 0.000001" if is_date }}
{% endmacro %}


{# A query for the rows that meet `condition`: each time as `<role>_second`, the seconds that each
   stage took, and the `extra` columns. A time in the future is null, and no stage is negative. #}
{% macro _timed_rows(times, condition, extra={}) %}
    {% set sql, roles = dbt_freshness._sql(), ["event", "delivery", "ingestion", "processing"] %}
    select
        *
        {% for stage, ends in dbt_freshness._stages().items() %}
            {% set start, end = ends %},
            case
                when {{ end }}_second < {{ start }}_second
                then 0
                else {{ end }}_second - {{ start }}_second
            end as {{ stage }}
        {% endfor %}
    from
        (
            select
                {% for name in extra %} {{ name }}, {% endfor %}
                {% for role in roles %}
                    {% set slack = 86400 if role in times.columns
                        and times.columns[role].kind == "date" else 300 %}
                    case
                        when
                            {{ role }}_read between -3e10 and (
                                select {{ sql.epoch.format(dbt_freshness._now()) }} + {{ slack }}
                            )
                        then {{ role }}_read
                    end as {{ role }}_second{{ "," if not loop.last }}
                {% endfor %}
            from
                (
                    select
                        {% for name, value in extra.items() %}
                            {{ value }} as {{ name }},
                        {% endfor %}
                        {% for role in roles %}
                            cast(
                                {{ dbt_freshness._in_seconds(times.columns.get(role)) }}
                                as double precision
                            ) as {{ role }}_read{{ "," if not loop.last }}
                        {% endfor %}
                    from {{ times.relation }}
                    where {{ condition }} {{ sql.compute_once }}
                ) as as_read
        ) as as_seconds
{% endmacro %}
