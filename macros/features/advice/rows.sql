{# Each stage of a record's way, with the times at which it starts and ends. #}
{% macro _stages() %}
    {{ return({
        "producer_buffering": ("event", "delivery"),
        "write_lag": ("delivery", "ingestion"),
        "read_lag": ("ingestion", "processing"),
        "end_to_end": ("event", "ingestion"),
    }) }}
{% endmacro %}


{# The time columns of a relation's rows, as `{relation, columns, problem}`. `columns` has those of
   event, delivery, ingestion, processing and partition that are set, each with:

     value, kind, timezone    as `_compare_time` takes them, with text read as time
     is_text                  it is stored as text
     second                   seconds since 1970, in which a date is its last instant

   `also` lists other expressions that must be readable. #}
{% macro _row_times(relation, settings, partition=none, also=[]) %}
    {% set sql, expressions = dbt_freshness._sql(), {"partition": partition} if partition else {} %}
    {% for role in ("event", "delivery", "ingestion", "processing") if settings[role ~ "_time"] %}
        {% do expressions.update({role: settings[role ~ "_time"]}) %}
    {% endfor %}
    {% set read, others = {"relation": relation, "expressions": expressions}, [] %}
    {% for expression in also %}
        {% do others.append(dbt_freshness._time_types(relation, [expression])) %}
    {% endfor %}
    {% set problems = [] %}
    {% for answer in dbt_freshness._describe_times([read], others) if answer.error %}
        {% do problems.append(
            "%s could not be read (%s)." % (also | join(" or "), answer.error)
        ) %}
    {% endfor %}

    {% set columns = {} %}
    {% for role, column in read.columns.items() %}
        {% set instant = dbt_freshness._instant(
            column.expression, column.kind, settings.timezone
        ) %}
        {% set midnight = dbt_freshness._instant(
            sql.plus_days.format("(%s)" % column.expression, 1), "date", settings.timezone
        ) %}
        {% set value = "(%s)" % (instant if column.kind == "text" else column.expression) %}
        {% set kind = "zoned" if column.kind == "text" else column.kind %}
        {% do columns.update({role: {
            "value": value,
            "kind": kind,
            "is_text": column.kind == "text",
            "timezone": settings.timezone,
            "second": sql.row_epoch.format(midnight) ~ " - 0.000001" if column.kind == "date"
                else sql.row_epoch.format(instant),
        }}) %}
    {% endfor %}
    {{ return({
        "relation": relation,
        "columns": columns,
        "problem": read.fault or (read.faults.values() | list + problems) | first or none,
    }) }}
{% endmacro %}


{# The newest instant in a column of `_row_times` that is not in the future. Periods are counted
   back from it, so that a stalled table is still looked at. #}
{% macro _newest_time(times, column) %}
    {% if not dbt_freshness._sql().prunes_by_subquery %}
        {{ return(dbt_freshness._complete_until(
            times.relation, {"timezone": column.timezone}, column
        )) }}
    {% endif %}
    {{ return("(select %s from %s where %s)" % (
        dbt_freshness._instant("max" ~ column.value, column.kind, column.timezone),
        times.relation,
        dbt_freshness._compare_time(
            column.value, column.kind, column.timezone, "<=", dbt_freshness._now()
        ),
    )) }}
{% endmacro %}


{# A condition for the rows whose time is in a range. The bounds are worked out once. #}
{% macro _between(column, first, last) %}
    {% set compare, plus = dbt_freshness._compare_time, dbt_freshness._sql().plus_seconds.format %}
    {# A date is compared by its start, which may lie before `first`. #}
    {% set first = plus(first, -86399) if column.kind == "date" else first %}
    {{ return("%s and %s" % (
        compare(column.value, column.kind, column.timezone, ">=", "(select %s)" % first),
        compare(column.value, column.kind, column.timezone, "<=", "(select %s)" % last),
    )) }}
{% endmacro %}


{# A query for the rows that meet `condition`: each time as `<role>_second`, the seconds that each
   stage took, and the `extra` columns. A time in the future is null, and no stage is negative. #}
{% macro _timed_rows(times, condition, extra={}) %}
    {% set sql, roles = dbt_freshness._sql(), ["event", "delivery", "ingestion", "processing"] %}
    select
        *
        {% for stage, (start, end) in dbt_freshness._stages().items() %}
            ,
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
                                {{ times.columns.get(role, {}).second or "null" }}
                                as double precision
                            ) as {{ role }}_read{{ "," if not loop.last }}
                        {% endfor %}
                    from {{ times.relation }}
                    where {{ condition }} {{ sql.compute_once }}
                ) as as_read
        ) as as_seconds
{% endmacro %}
