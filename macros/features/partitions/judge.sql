{# A query for the partitions of a scope with their measures and verdicts. An empty one is left out
   unless it should have rows by now. #}
{% macro _judged_partitions(table, times, scope) %}
    {% set sql, window = dbt_freshness._sql(), table.settings.partitions %}
    {% set measures = dbt_freshness._partition_measures() %}
    {% set schedule = table.settings.schedule if window.grain == "day" %}
    {% set ends_at = dbt_freshness._partition_start(
        "(label + interval '1' %s)" % window.grain, window
    ) %}
    {% set filled_label = "case when row_count > 0 then label end" %}

    {% set is_due = dbt_freshness._is_due_day() if schedule else "true" %}
    {% set has_minimum = [window.warn.get("row_count"), window.error.get("row_count")]
        | select | reject("eq", "usual") | list | length > 0 %}
    {% set limits_rows = "row_count" in window.warn or "row_count" in window.error %}
    {% set may_be_empty = window.error.get("row_count") == 0
        or (table.settings.may_be_empty and not limits_rows) %}

    {% set checks = {"warn": {}, "error": {}} %}
    {% for level in checks %}
        {% for measure, limit in window[level].items() %}
            {% do checks[level].update({measure:
                "(row_count < least_row_count and is_over and %s)" % is_due if limit == "usual"
                else "(row_count < %s and is_over)" % limit if measure == "row_count"
                else "%s_is_over_%s" % (measure, level) if measures[measure].percentile
                else "%s > %s" % (measure, limit)
            }) %}
        {% endfor %}
    {% endfor %}

    with
        measured as ({{ dbt_freshness._measured_partitions(table, times, scope.condition) }}),

        placed as (
            select
                label,
                cast(label as date) as day,
                coalesce(row_count, 0) as row_count,
                {% if scope.missed %} coalesce(missed_rows, 0)
                {% else %} cast(null as bigint)
                {% endif %} as missed_rows,
                {{ measures | reject("in", ["row_count", "missed_rows"]) | join(", ") }},
                null_column,
                null_percents,
                {% for level in checks %}
                    {% for measure in window[level] if measures[measure].percentile %}
                        {{ checks[level][measure] }},
                    {% endfor %}
                {% endfor %}
                {% for name in ("due_days", "due_except") if schedule %}
                    cast({{ dbt_freshness._literal(schedule[name]) }} as varchar) as {{ name }},
                {% endfor %}
                label
                >= {{ sql.least.format("min(%s) over (), cast(%s as %s)" % (
                    filled_label, dbt_freshness._literal(scope.first_day), sql.wall_type
                )) }} as has_begun,
                label
                < {{ sql.greatest.format("max(%s) over (), cast(%s as %s)" % (
                    filled_label, dbt_freshness._literal(scope.last_day), sql.wall_type
                )) }}
                or {{ sql.plus_seconds.format(ends_at, window.patience) }}
                <= {{ dbt_freshness._now() }} as is_over
            from ({{ scope.labels }}) as labels
            left join measured using (label)
            {% if scope.missed %} left join ({{ scope.missed }}) as missed using (label) {% endif %}
        ),

        kept as (
            select *
            from placed
            where
                row_count > 0 or missed_rows > 0
                {% if not may_be_empty %} or (has_begun and is_over and {{ is_due }}) {% endif %}
        ),

        {% if window.learns %}
            {% set days %}
                select cast(label as date) from ({{ scope.labels }}) as labels
            {% endset %}
            counts as (
                select day, row_count
                from kept
                union all
                select partition_date, row_count
                from {{ dbt_freshness._state("partitions") }}
                where
                    fqn = {{ dbt_freshness._literal(table.fqn) }}
                    and {{ not scope.is_recut }}
                    and partition_date not in ({{ days }})
                    and {{ sql.plus_days.format(
                        "partition_date", dbt_freshness._days_to_learn_from()
                    ) }} >= (select min(day) from ({{ days }}) as days(day))
            ),

            compared as (
                select *
                from kept
                left join
                    ({{ dbt_freshness._usual_row_counts("counts", days) }}) as usual using (day)
            )
        {% else %}
            compared as (
                select
                    *,
                    cast(null as bigint) as usual_row_count,
                    cast(null as bigint) as least_row_count
                from kept
            )
        {% endif %}

    select
        day as partition_date,
        {{ sql.month.format("day") }} as month,
        {{ dbt_freshness._partition_start("label", window) }} as partition_start,
        case
            when
                row_count = 0
                and least_row_count = 0
                and coalesce(missed_rows, 0) = 0
                and {{ not has_minimum }}
            then 'pass'
            when row_count = 0
            then 'missing'
            {% for level in ("error", "warn") if checks[level] %}
                when {{ checks[level].values() | join(" or ") }} then '{{ level }}'
            {% endfor %}
            {# A partition of one row has no gap. #}
            {% for measure in dict(window.warn, **window.error) if measure != "mean_gap_seconds" %}
                when {{ measure }} is null then 'unchecked'
            {% endfor %}
            {% if window.learns %}
                when is_over and least_row_count is null and {{ is_due }} then 'unchecked'
            {% endif %}
            else '{{ "pass" if window.warn or window.error else "no_limit" }}'
        end as status,
        nullif(
            concat_ws(
                ',',
                {% for measure in measures if measure in window.warn or measure in window.error %}
                    case
                        when
                            {{ checks.warn.get(measure, "false") }}
                            or {{ checks.error.get(measure, "false") }}
                        then '{{ measure }}'
                    end,
                {% endfor %}
                cast(null as varchar)
            ),
            ''
        ) as failed_checks,
        {{ measures | join(", ") }},
        null_column,
        null_percents,
        coalesce(is_over, false) as is_closed,
        usual_row_count,
        least_row_count
    from compared
{% endmacro %}
