{# Find the slices to write, and fetch the query's rows for them. Returns:

     slices     a table of `_compare`'s rows, with `is_rebuilt`
     days       the first of those slices in each day. Empty if the table is right as it is
     by_slice   the stored rows in those slices, as `_replace_rows` takes them
     rows       a table of the rows to put there

   A large table's query runs once for fingerprints, and again for the few slices that differ. A
   small one's is copied, so that it runs only once. So is one whose inputs changed in between. #}
{% macro _find_changes(pair, build, hold) %}
    {% set most = dbt_freshness._project_var(
        "dbt_freshness_large_table_rows", dbt_freshness._parse_number, 100000
    ) | int %}
    {% set is_large = dbt_freshness._fetch(
        "select count(*) from (select 1 from %s limit %d) as first_rows" % (pair.target, most)
    )[0][0] >= most %}
    {% do pair.update(keeps_fingerprints=is_large and hold.version and build.next_state
        and not build.is_partial and not pair.window.touched.ranges) %}

    {% for is_copied in ([false, true] if is_large else [true]) %}
        {% set changes = dbt_freshness._compare_with_query(pair, build, hold, is_copied) %}
        {% if not changes.days %} {{ return(changes) }} {% endif %}
        {% set rows %}
            select * from {{ changes.returned }} where {{ changes.by_slice.condition }}
        {% endset %}
        {% if is_copied %} {{ return(dict(changes, rows="(%s) as new_rows" % rows)) }} {% endif %}

        {% do changes.update(rows=dbt_freshness._stash(pair, rows ~ " and " ~ changes.was_seen)) %}
        {% set surprises %}
            select slice
            from (
                select slice, rows_after as row_count, narrow_after as narrow
                from {{ changes.slices }}
                where is_rebuilt
                union all
                select slice, -row_count, -narrow
                from ({{ dbt_freshness._fingerprints(pair, changes.rows) }}) as fetched
            ) as sides
            group by slice
            having sum(row_count) <> 0 or sum(narrow) <> 0
            limit 1
        {% endset %}
        {% if not dbt_freshness._fetch(surprises) %} {{ return(changes) }} {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _compare_with_query(pair, build, hold, is_copied) %}
    {% set window, began = pair.window, modules.datetime.datetime.now() %}
    {% set returned = dbt_freshness._stash(pair, "select * from %s where %s" % (
        pair.returned, dbt_freshness._is_in(pair, "compared")
    )) if is_copied else pair.returned %}
    {% set changes = dbt_freshness._changed_slices(pair, build, hold, returned) %}

    {# Old slices that hold as many rows as before may differ by a `now()` alone. #}
    {% set stamps = changes.may_be_stamps and dbt_freshness._stamps(pair, returned) %}
    {% if stamps %}
        {% do pair.update(dbt_freshness._hashes(pair, stamps)) %}
        {% set changes = dbt_freshness._changed_slices(pair, build, hold, returned) %}
    {% endif %}

    {% if not window.has_final %}
        {% do build.update(history_seconds=changes.older_share
            * (modules.datetime.datetime.now() - began).total_seconds()) %}
    {% endif %}
    {{ return(dict(changes, returned=returned)) }}
{% endmacro %}


{# In the window only the slices that differ are written. An older partition is rebuilt whole. #}
{% macro _changed_slices(pair, build, hold, returned) %}
    {% set sql, window, time = dbt_freshness._sql(), pair.window, pair.window.time %}
    {% set kept = dbt_freshness._kept_fingerprints(pair, build, hold) %}
    {% set comparison %}
        select
            *,
            differs or (not is_wide and bool_or(differs and not is_wide) over (partition by label))
                as is_rebuilt
        from (
            select *, {{ dbt_freshness._slice_label("slice", window) }} as label
            from ({{ dbt_freshness._compare(
                kept or dbt_freshness._fingerprints(pair, pair.target),
                dbt_freshness._fingerprints(pair, returned),
            ) }}) as compared
        ) as labelled
    {% endset %}
    {% set slices, range = dbt_freshness._stash(pair, comparison), dbt_freshness._slice_range() %}

    {% set tomorrow = "%s + 86400" % sql.epoch.format(dbt_freshness._now()) %}
    {% set summary %}
        select
            min(case when is_rebuilt then slice end) as first_slice,
            cast(max(case when is_rebuilt and newest < {{ tomorrow }} then newest end) as varchar)
                as newest,
            bool_or(
                differs and rows_before = rows_after
                and slice < {{ dbt_freshness._slice_at(window.starts.usual, time) }}
            ) as may_be_stamps,
            min(case when rows_after > 0 then slice end) as first_returned,
            sum(rows_after) as returned_rows,
            sum(case when is_wide then 0 else rows_after end) as older_rows
        from {{ slices }}
        group by case when is_rebuilt then floor(slice / 96e0) end, slice > {{ range.last }}
        order by 1
    {% endset %}
    {% set rows = dbt_freshness._fetch(summary) %}
    {% set days = rows | map(attribute="first_slice") | reject("none") | map("int") | list %}
    {% set returned_rows = rows | map(attribute="returned_rows") | map("int") | sum %}

    {# Rows that are loaded after the fingerprints were taken wait for the next run. #}
    {% set newest = rows | map(attribute="newest") | select | map("float") | max %}
    {% set epoch = (sql.epoch if time.kind == "zoned" else sql.wall_epoch).format(time.value) %}
    {% set by_slice = {
        "near": "(%s and %s)" % (
            dbt_freshness._is_in(pair, "compared"),
            dbt_freshness._in_partitions(time.value, dbt_freshness._days_from(days)),
        ),
        "slice": dbt_freshness._slice_number(dbt_freshness._slice_key(time)),
        "slices": "select slice from %s where is_rebuilt" % slices,
    } %}
    {# As a value and not a join, so that no planner runs the subquery for each row. #}
    {% set is_rebuilt = "coalesce(%s in (%s), false)" % (by_slice.slice, by_slice.slices) %}
    {{ return({
        "slices": slices,
        "days": days,
        "by_slice": dict(by_slice, condition="%s and %s" % (by_slice.near, is_rebuilt)),
        "was_seen": "not coalesce(%s > %.7f and %s < %d, false)" % (
            epoch, newest + 0.0000005, epoch, (newest // 900 + 1) * 900
        ) if newest and time.kind != "date" else "true",
        "may_be_stamps": rows | selectattr("may_be_stamps") | list,
        "first_returned": (rows | map(attribute="first_returned") | reject("none") | map("int")
            | list + [range.last]) | min,
        "is_empty": not returned_rows,
        "older_share": rows | map(attribute="older_rows") | map("int") | sum / (returned_rows or 1),
        "used_kept": kept,
    }) }}
{% endmacro %}
