{# The columns in which old rows of the query hold this run's own time or id. #}
{% macro _stamps(pair, returned) %}
    {% set sql, tests = dbt_freshness._sql(), {} %}
    {% set began = "date_trunc('second', least(%s, %s))" % (
        sql.transaction_start, dbt_freshness._moment(run_started_at.isoformat(), "run_started_at")
    ) %}
    {% set soon = sql.plus_seconds.format(sql.view_clock, 3600) %}
    {% for column in pair.columns %}
        {% set kind = "[" not in column.type and dbt_freshness._time_kind(column.type) %}
        {% set in_utc = kind == "zoneless" and dbt_freshness._instant(column.quoted, kind, "UTC") %}
        {% set test %}
            {% if kind == "text" or column.type | lower == "uuid" %}
                cast({{ column.quoted }} as varchar)
                in ('{{ invocation_id }}', '{{ run_started_at }}')
            {% elif column.is_number %}
                {% for unit in [1, 1000] %}
                    {{ "or" if not loop.first }} {{ column.quoted }} / {{ unit }}e0
                    between {{ sql.epoch.format(began) }} and {{ sql.epoch.format(soon) }}
                {% endfor %}
            {% elif kind in ["zoned", "zoneless"] %}
                {% for value in [column.quoted, in_utc] | select %}
                    {{ "or" if not loop.first }} {{ value }}
                    between {{ began }} and {{ soon }}
                {% endfor %}
            {% endif %}
        {% endset %}
        {% do tests.update({column.name: test}) if test | trim %}
    {% endfor %}
    {% if not tests %} {{ return([]) }} {% endif %}
    {% set query %}
        select
            {% for test in tests.values() %}
                {{ "," if not loop.first }}
                bool_and(coalesce({{ test }}, false)) as is_{{ loop.index }}
            {% endfor %}
        from (
            select * from {{ returned }} where not {{ dbt_freshness._in_partitions(
                pair.window.time.value, {"ranges": [[pair.window.starts.usual, none]]}
            ) }} limit 1000
        ) as old_rows
    {% endset %}
    {% set stamps = [] %}
    {% for name, is_stamp in zip(tests, dbt_freshness._fetch(query)[0]) if is_stamp %}
        {% do stamps.append(name) %}
    {% endfor %}
    {{ return(stamps) }}
{% endmacro %}
