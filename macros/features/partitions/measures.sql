{# A query for the measures of each partition `label` that has rows meeting `condition`.
   It reads the table once. #}
{% macro _measured_partitions(table, times, condition) %}
    {% set sql, settings = dbt_freshness._sql(), table.settings %}
    {% set not_null, partition = settings.partitions.not_null, times.columns.partition %}
    {% set columns = {
        "label": dbt_freshness._partition_label(
            partition.value, partition.kind, settings.partitions
        ),
    } %}
    {% if not settings.event_time %}
        {% do columns.update(record_second=dbt_freshness._in_seconds(partition)) %}
    {% endif %}
    {% set null_shares = [] %}
    {% for column in not_null %}
        {% do null_shares.append("nulls_%d" % loop.index) %}
        {% set is_null = sql.try.format(dbt_freshness._users_sql(column) ~ " is null") %}
        {% do columns.update({"is_null_%d" % loop.index: is_null}) %}
    {% endfor %}
    {% set record = "event_second" if settings.event_time else "record_second" %}
    {% set percentiles = {} %}
    {% for name, measure in dbt_freshness._partition_measures().items() if measure.percentile %}
        {% do percentiles.update({name: measure.percentile}) %}
    {% endfor %}
    {% set shares = percentiles.values() | join(", ") %}

    {% set verdicts = {} %}
    {% for level in ("warn", "error") %}
        {% for measure, limit in settings.partitions[level].items() if measure in percentiles %}
            {# An engine may estimate a percentile, so the verdict comes from counting: its rank is
               beyond the last value within the limit, by more than the limit is on the way to the
               next. #}
            {% set verdict %}
                {{ percentiles[measure] }} * (nullif(count(end_to_end), 0) - 1)
                - (count(*) filter (where end_to_end <= {{ limit }}) - 1)
                > coalesce(
                    ({{ limit }} - max(end_to_end) filter (where end_to_end <= {{ limit }})) / (
                        min(end_to_end) filter (where end_to_end > {{ limit }})
                        - max(end_to_end) filter (where end_to_end <= {{ limit }})
                    ),
                    0
                )
            {% endset %}
            {% do verdicts.update({measure ~ "_is_over_" ~ level: verdict}) %}
        {% endfor %}
    {% endfor %}

    with
        totals as (
            select
                label,
                count(*) as row_count,
                max(ingestion_second) - max(event_second) as ingestion_delay,
                max(end_to_end) as reload_lag_seconds,
                {% if settings.late_after is none %} cast(null as double precision)
                {% else %} count(*) filter (where end_to_end > {{ settings.late_after }})
                {% endif %} / cast(nullif(count(end_to_end), 0) as double precision) as late_share,
                {{ sql.gather_percentiles.format(shares, "end_to_end") }} as gathered,
                {% for name, verdict in verdicts.items() %}
                    {{ verdict }} as {{ name }},
                {% endfor %}
                {% for stage in dbt_freshness._stages() %}
                    avg({{ stage }}) as {{ stage }}_seconds,
                {% endfor %}
                {% for column in not_null %}
                    count(*) filter (where is_null_{{ loop.index }})
                    * 100
                    / cast(count(*) as double precision) as nulls_{{ loop.index }},
                {% endfor %}
                (max({{ record }}) - min({{ record }}))
                / nullif(count({{ record }}) - 1, 0) as mean_gap_seconds
            from ({{ dbt_freshness._timed_rows(times, condition, columns) }}) as timed
            group by label
        ),

        summed_up as (
            select
                *,
                {{ sql.percentiles.format(shares, "gathered") }} as percentiles,
                {% if not_null %} {{ sql.greatest.format(null_shares | join(", ")) }}
                {% else %} cast(null as double precision)
                {% endif %} as null_percent
            from totals {{ sql.compute_once }}
        )

    select
        label,
        row_count,
        case when ingestion_delay < 0 then 0 else ingestion_delay end as ingestion_delay_seconds,
        reload_lag_seconds,
        100 * late_share as late_percent,
        {% for name in percentiles %} percentiles[{{ loop.index }}] as {{ name }}, {% endfor %}
        {% for name in verdicts %} {{ name }}, {% endfor %}
        {% for stage in dbt_freshness._stages() %} {{ stage }}_seconds, {% endfor %}
        mean_gap_seconds,
        null_percent,
        case
            null_percent
            when 0
            then cast(null as varchar)
            {% for column in not_null %}
                when nulls_{{ loop.index }} then {{ dbt_freshness._literal(column) }}
            {% endfor %}
        end as null_column,
        {% for column in not_null %}
            {{ dbt_freshness._literal(("{" if loop.first else ", ") ~ tojson(column) ~ ": ") }}
            || cast(nulls_{{ loop.index }} as varchar)
            ||
        {% endfor %}
        {{ "'}'" if not_null else "cast(null as varchar)" }} as null_percents
    from summed_up
{% endmacro %}
