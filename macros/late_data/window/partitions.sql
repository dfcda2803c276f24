{# A time as the wall clock of the window's zone shows it. Partitions are cut by that clock. #}
{% macro _wall_time(value, kind, window) %}
    {% if kind != "zoned" %} {{ return("cast(%s as timestamp)" % value) }} {% endif %}
    {{ return(
        dbt_freshness._sql().local_time.format(value, dbt_freshness._literal(window.timezone))
    ) }}
{% endmacro %}


{# The wall-clock start of a time's partition. #}
{% macro _partition_label(value, kind, window) %}
    {{ return("cast(date_trunc('%s', %s) as timestamp)" % (
        window.grain, dbt_freshness._wall_time(value, kind, window)
    )) }}
{% endmacro %}


{# The instant at which a labelled partition starts. When the clocks go back that time
   occurs twice; the engines choose the second, and the partition begins with the first. #}
{% macro _partition_start(label, window) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(window.timezone) %}
    {% set start = sql.from_local.format(label, zone) %}
    {% set hour_before = sql.plus_seconds.format(start, -3600) %}
    {{ return("case when %s >= %s then %s else %s end" % (
        sql.local_time.format(hour_before, zone), label, hour_before, start
    )) }}
{% endmacro %}


{# The partitions that the queries `labels` name, and all those from each instant in `starts` on,
   as `{ranges, has_nulls}`. A range is a pair of bounds, and an open end is none. Scattered
   partitions are joined across their smallest gaps, so that the filter stays short. #}
{% macro _partitions_of(window, labels=[], starts=[]) %}
    {% set queries = [] %}
    {% for query in labels %}
        {% do queries.append("select distinct *, false from (%s) as named" % query) %}
    {% endfor %}
    {% for start in starts %}
        {% do queries.append("select %s, true" % dbt_freshness._partition_label(start, "zoned", window)) %}
    {% endfor %}
    {% set sql, most_ranges = dbt_freshness._sql(), 50 %}
    {% set dawn, dusk = "timestamp '1000-01-01'", "timestamp '9000-01-01'" %}
    {% set query %}
        with
            labels(label, and_later) as ({{ queries | join(" union all ") }}),
            {# Placeholders such as 9999-12-31 and infinity fall into the two open ends. #}
            spans as (
                select
                    least(greatest(label, {{ dawn }}), {{ dusk }}) as opens,
                    case
                        when and_later or label >= {{ dusk }} then {{ dusk }}
                        else greatest(label, {{ dawn }}) + interval '1 {{ window.grain }}'
                    end as closes
                from labels
                where label is not null
            ),
            gaps as (
                select *, opens - max(closes) over (
                    order by opens, closes rows between unbounded preceding and 1 preceding
                ) as gap
                from spans
            ),
            ranked as (
                select *, row_number() over (order by gap desc nulls last) as gap_rank from gaps
            ),
            numbered as (
                select *, count(*) filter (
                    where gap > interval '0 seconds' and gap_rank < {{ most_ranges }}
                ) over (order by opens, closes) as range_number
                from ranked
            ),
            ranges as (
                select
                    nullif(min(opens), {{ dawn }}) as opens,
                    nullif(max(closes), {{ dusk }}) as closes
                from numbered
                group by range_number
            )
        select
            {% for wall in ["opens", "closes"] %}
                cast({{ wall }} as text) as {{ wall }}_text,
                {{ sql.epoch.format(wall) }}
                - {{ sql.epoch.format(dbt_freshness._partition_start(wall, window)) }}
                as {{ wall }}_offset,
            {% endfor %}
            false as is_null_partition
        from ranges
        union all
        select null, null, null, null, true
        where exists (select 1 from labels where label is null or and_later)
        order by 1 nulls first
    {% endset %}

    {% set rows, ranges = dbt_freshness._fetch(query), [] %}
    {% for row in rows if not row.is_null_partition %}
        {% set bounds = [] %}
        {% for wall, offset in [(row[0], row[1]), (row[2], row[3])] %}
            {% set seconds = (offset or 0) | int | abs %}
            {% do bounds.append(wall and (wall, "%s%02d:%02d%s" % (
                "-" if offset < 0 else "+", seconds // 3600, seconds // 60 % 60,
                ":%02d" % (seconds % 60) if seconds % 60 else "",
            ))) %}
        {% endfor %}
        {% do ranges.append(bounds) %}
    {% endfor %}
    {{ return({"ranges": ranges, "has_nulls": rows | length > ranges | length}) }}
{% endmacro %}


{# Whether a time lies in those partitions. A bound is a wall-clock time with its offset, so it
   suits a zoned, zone-less or date column alike, and the column's index applies. #}
{% macro _in_partitions(value, partitions) %}
    {% set literal, choices = dbt_freshness._sql().time_like, [] %}
    {% for opens, closes in partitions.ranges %}
        {% set limits = [] %}
        {% for operator, bound in [(">=", opens), ("<", closes)] if bound %}
            {% do limits.append("%s %s %s" % (value, operator, literal.format(value, *bound))) %}
        {% endfor %}
        {% do choices.append(limits | join(" and ") or value ~ " is not null") %}
    {% endfor %}
    {% if partitions.has_nulls %} {% do choices.append(value ~ " is null") %} {% endif %}
    {{ return("(%s)" % (choices | join(" or ") or "false")) }}
{% endmacro %}
