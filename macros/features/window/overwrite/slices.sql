{# Rows are compared by the quarter of an hour, which no zone's partition cuts through. Such a
   slice is numbered from 1970, by UTC for a zoned time and else by the wall clock. Placeholders
   such as infinity fall into the first and the last, and rows with no time into the one after. #}
{% macro _slice_range() %} {{ return({"first": -34011360, "last": 246494880}) }} {% endmacro %}


{# What to group rows by, which is cheaper than their slice's number. #}
{% macro _slice_key(time) %}
    {% set sql = dbt_freshness._sql() %}
    {{ return(sql.quarter_hour.format(
        "cast(%s as %s)" % (time.value, sql.wall_type) if time.kind == "date" else time.value
    )) }}
{% endmacro %}


{% macro _slice_number(key) %}
    {% set range = dbt_freshness._slice_range() %}
    {% set number = dbt_freshness._sql().quarter_number.format(key) %}
    cast(
        case
            when {{ key }} is null
            then {{ range.last + 1 }}
            else least(greatest({{ number }}, {{ range.first }}), {{ range.last }})
        end as bigint
    )
{% endmacro %}


{# The label of the partition that a slice lies in. #}
{% macro _slice_label(slice, window) %}
    {% set sql = dbt_freshness._sql() %}
    {% set start = sql.from_epoch.format("nullif(%s, %d) * 900e0" % (
        slice, dbt_freshness._slice_range().last + 1
    )) %}
    {{ return(dbt_freshness._partition_label(
        start, "zoned", window if window.time.kind == "zoned" else dict(window, timezone="UTC")
    )) }}
{% endmacro %}


{# The slice at which a bound lies. One at the dawn of time stands for all that is earlier. #}
{% macro _slice_at(bound, time) %}
    {% if bound.wall < "1001" %} {{ return(dbt_freshness._slice_range().first) }} {% endif %}
    {% set datetime = modules.datetime.datetime %}
    {% set moment = datetime.fromisoformat(bound.utc if time.kind == "zoned" else bound.wall) %}
    {{ return(((moment - datetime(1970, 1, 1)).total_seconds() // 900) | int) }}
{% endmacro %}


{# Ranges from each of some slices to the end of its day, by which the engine can skip the rest. #}
{% macro _days_from(slices) %}
    {% set last, spans, ranges = dbt_freshness._slice_range().last, [], [] %}
    {% for slice in slices if slice <= last %}
        {% if not spans or (slice // 96 * 96 > spans[-1][1] and spans | length < 50) %}
            {% do spans.append([slice]) %}
        {% endif %}
        {% do spans.append([spans.pop()[0], slice // 96 * 96 + 96]) %}
    {% endfor %}
    {% set epoch, timedelta = modules.datetime.datetime(1970, 1, 1), modules.datetime.timedelta %}
    {% for span in spans %}
        {% set bounds = [] %}
        {% for slice in span %}
            {% set at = (epoch + timedelta(seconds=slice * 900)).isoformat() | replace("T", " ") %}
            {% do bounds.append(slice <= last and {"wall": at, "utc": at, "offset": "+00:00"}) %}
        {% endfor %}
        {% do ranges.append(bounds) %}
    {% endfor %}
    {{ return({"ranges": ranges, "has_nulls": last + 1 in slices}) }}
{% endmacro %}


{# A query for each slice's fingerprint: two sets of rows differ where theirs do. `wide` is null in
   the older partitions, whose other columns are never read. #}
{% macro _fingerprints(pair, rows) %}
    {% set time, sql = pair.window.time, dbt_freshness._sql() %}
    {% set newest = (sql.epoch if time.kind == "zoned" else sql.wall_epoch).format(
        "cast(max(moment) as %s)" % sql.wall_type if time.kind == "date" else "max(moment)"
    ) %}
    select
        {{ dbt_freshness._slice_number("slice_key") }} as slice,
        count(*) as row_count,
        sum(narrow) as narrow,
        sum(wide) as wide,
        {{ newest }} as newest
    from
        (
            select
                {{ dbt_freshness._slice_key(time) }} as slice_key,
                {{ pair.narrow }} as narrow,
                {{ pair.wide }} as wide,
                {{ time.value }} as moment
            from {{ rows }}
            where {{ dbt_freshness._is_in(pair, "wide") }}
            {# A union also keeps Postgres from expecting a group for each row. #}
            union all
            select {{ dbt_freshness._slice_key(time) }}, {{ pair.narrow }}, null, null
            from {{ rows }}
            where
                {{ dbt_freshness._is_in(pair, "older") }}
                and not {{ dbt_freshness._is_in(pair, "touched") }}
        ) as hashed
    group by slice_key
{% endmacro %}


{# A query with a row for each slice in two queries for fingerprints. #}
{% macro _compare(before, after) %}
    select
        slice,
        sum(case when side < 0 then row_count else 0 end) as rows_before,
        sum(case when side > 0 then row_count else 0 end) as rows_after,
        sum(case when side > 0 then narrow end) as narrow_after,
        sum(case when side < 0 then wide end) as wide_before,
        max(case when side > 0 then newest end) as newest,
        count(wide) > 0 as is_wide,
        sum(side * row_count) <> 0
        or sum(side * narrow) <> 0
        or coalesce(sum(side * wide), 0) <> 0 as differs
    from
        (
            select -1 as side, *
            from ({{ before }}) as before_rows
            union all
            select 1, *
            from ({{ after }}) as after_rows
        ) as sides
    group by slice
{% endmacro %}
