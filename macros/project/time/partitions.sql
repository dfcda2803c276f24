{# A time as the wall clock of the window's zone shows it. Partitions are cut by that clock. #}
{% macro _wall_time(value, kind, window) %}
    {% set sql = dbt_freshness._sql() %}
    {% if kind != "zoned" %} {{ return("cast(%s as %s)" % (value, sql.wall_type)) }} {% endif %}
    {{ return(sql.local_time.format(value, dbt_freshness._literal(window.timezone))) }}
{% endmacro %}


{# The wall-clock start of a time's partition. #}
{% macro _partition_label(value, kind, window) %}
    {{ return("cast(date_trunc('%s', %s) as %s)" % (
        window.grain, dbt_freshness._wall_time(value, kind, window), dbt_freshness._sql().wall_type
    )) }}
{% endmacro %}


{# The instant at which a labelled partition starts. When the clocks go back that time
   occurs twice; an engine may choose the second, and the partition begins with the first. #}
{% macro _partition_start(label, window) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(window.timezone) %}
    {% set start = sql.from_local.format(label, zone) %}
    {% set hour_before = sql.plus_seconds.format(start, -3600) %}
    {{ return("case when %s >= %s then %s else %s end" % (
        sql.local_time.format(hour_before, zone), label, hour_before, start
    )) }}
{% endmacro %}


{# The partitions that the queries `labels` name, as `{ranges, has_nulls}`. A range is a pair of
   bounds, and an open end is none. Scattered partitions are joined across their smallest gaps, so
   that the filter stays short. #}
{% macro _partitions_of(window, labels) %}
    {% set sql, most_ranges = dbt_freshness._sql(), 50 %}
    {% set dawn, dusk = "timestamp '1000-01-01'", "timestamp '9000-01-01'" %}
    {% set query %}
        with
            labels(label) as (
                select distinct * from ({{ labels | join(" union all ") }}) as named
            ),
            {# Placeholders such as 9999-12-31 and infinity fall into the two open ends. #}
            spans as (
                select
                    case
                        when label is not null then least(greatest(label, {{ dawn }}), {{ dusk }})
                    end as opens,
                    case
                        when label >= {{ dusk }} then {{ dusk }}
                        else greatest(label, {{ dawn }}) + interval '1' {{ window.grain }}
                    end as closes,
                    label is null as has_nulls
                from labels
            ),
            gaps as (
                select *, {{ sql.wall_epoch.format("opens") }}
                - max({{ sql.wall_epoch.format("closes") }}) over (
                    order by opens, closes rows between unbounded preceding and 1 preceding
                ) as gap
                from spans
            ),
            ranked as (
                select *, row_number() over (order by gap desc nulls last) as gap_rank from gaps
            ),
            numbered as (
                select *, count(
                    case when gap > 0 and gap_rank < {{ most_ranges }} then 1 end
                ) over (order by opens, closes) as range_number
                from ranked
            ),
            ranges as (
                select
                    min(opens) as opens,
                    nullif(max(closes), {{ dusk }}) as closes,
                    count(opens) > 0 as is_range,
                    bool_or(has_nulls) as has_nulls
                from numbered
                group by range_number, opens is null
            )
        select
            {{ dbt_freshness._bound_columns("opens", "opens", window) }},
            {{ dbt_freshness._bound_columns("closes", "closes", window) }},
            is_range,
            has_nulls
        from ranges
        order by 1 nulls first
    {% endset %}

    {% set rows, ranges = dbt_freshness._fetch(query), [] %}
    {% for row in rows if row.is_range %}
        {% do ranges.append([
            dbt_freshness._read_bound(row, "opens"), dbt_freshness._read_bound(row, "closes")
        ]) %}
    {% endfor %}
    {% set has_nulls = rows | selectattr("has_nulls") | list | length > 0 %}
    {{ return({"ranges": ranges, "has_nulls": has_nulls}) }}
{% endmacro %}


{# The bound at which each partition starts, from a map of names to labels. #}
{% macro _bounds(window, labels) %}
    {% set query %}
        select
            {% for name in labels %}
                {{ "," if not loop.first }} {{ dbt_freshness._bound_columns(name, name, window) }}
            {% endfor %}
        from (
            select
                {% for name, label in labels.items() %}
                    {{ "," if not loop.first }} least(
                        greatest({{ label }}, timestamp '1000-01-01'), timestamp '9000-01-01'
                    ) as {{ name }}
                {% endfor %}
        ) as labels
    {% endset %}
    {% set row, bounds = dbt_freshness._fetch(query)[0], {} %}
    {% for name in labels %}
        {% do bounds.update({name: dbt_freshness._read_bound(row, name)}) %}
    {% endfor %}
    {{ return(bounds) }}
{% endmacro %}


{% macro _bound_columns(label, name, window) %}
    {% set sql = dbt_freshness._sql() %}
    cast({{ label }} as varchar) as {{ name }}_text,
    {{ sql.wall_epoch.format(label) }}
    - {{ sql.epoch.format(dbt_freshness._partition_start(label, window)) }} as {{ name }}_offset
{% endmacro %}


{# `{wall, utc, offset}` from the `_bound_columns` of a row, or none. They are texts that sort. #}
{% macro _read_bound(row, name) %}
    {% if not row[name ~ "_text"] %} {{ return(none) }} {% endif %}
    {% set wall = modules.datetime.datetime.fromisoformat(row[name ~ "_text"][:19]) %}
    {% set offset = row[name ~ "_offset"] | int %}
    {% set size = offset | abs %}
    {{ return({
        "wall": wall.isoformat() | replace("T", " "),
        "utc": (wall - modules.datetime.timedelta(seconds=offset)).isoformat() | replace("T", " "),
        "offset": "%s%02d:%02d%s" % (
            "-" if offset < 0 else "+", size // 3600, size // 60 % 60,
            ":%02d" % (size % 60) if size % 60 else "",
        ),
    }) }}
{% endmacro %}


{# Whether a time lies in those partitions. A bound is a wall-clock time with its offset, so it
   suits a zoned, zone-less or date column alike, and the column's index applies. The first day of
   the year 1000 stands for all that is earlier too. #}
{% macro _in_partitions(value, partitions) %}
    {% set compare, choices = dbt_freshness._sql().compare_bound, [] %}
    {% for opens, closes in partitions.ranges %}
        {% set limits = [] %}
        {% set is_open = opens and opens.wall < "1000-01-01 00:00:01" %}
        {% for operator, bound in [(">=", not is_open and opens), ("<", closes)] if bound %}
            {% do limits.append(
                compare.format(value, operator, bound.wall, bound.offset, bound.utc)
            ) %}
        {% endfor %}
        {% do choices.append(limits | join(" and ") or value ~ " is not null") %}
    {% endfor %}
    {% if partitions.has_nulls %} {% do choices.append(value ~ " is null") %} {% endif %}
    {{ return("(%s)" % (choices | join(" or ") or "false")) }}
{% endmacro %}
