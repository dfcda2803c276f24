{# How a table differs from its query over all history, in every column. Returns the `partitions`
   that differ, and the number of `kept_rows` in final partitions that the inputs have dropped. #}
{% macro _audit_window(node, relation, query) %}
    {% set sql, window = dbt_freshness._sql(), dbt_freshness._stored_window(node, relation) %}
    {% set next, time = dbt_freshness._next_build(node, relation, window), window.time %}
    {% set all, nothing = {"ranges": [[none, none]], "has_nulls": true}, {"ranges": []} %}
    {% do window.update(wide=all, older=nothing, touched=nothing) %}
    {% set rebuilt = dbt_freshness._stash({"node": node, "scratch": []}, query) %}
    {% set names = dbt_freshness._stored_columns(rebuilt) | map(attribute="name") | list %}
    {% set pair = dbt_freshness._pair(
        node, relation, window, "select * from " ~ rebuilt, names, [], is_audit=true
    ) %}

    {# A waiting row stands for all the rows of its key, or else of its time, on both sides. #}
    {% set identity = pair.row_key or sql.row_hash.format("cast(%s as varchar)" % time.value) %}
    {% set is_pending = dbt_freshness._is_pending(relation, window, next, window, window.timezone)
        if window.ingested or dbt_freshness._inputs_have_moved(node, next) else "false" %}
    {% set settled = {} %}
    {% for side, rows in {"stored": relation, "returned": pair.returned}.items() %}
        {% set query %}
            (
                select * from {{ rows }}
                where {{ identity }} not in (
                    select {{ identity }} from {{ pair.returned }} where {{ is_pending }}
                )
            ) as settled
        {% endset %}
        {% do settled.update({side: dbt_freshness._fingerprints(pair, query)}) %}
    {% endfor %}

    {% set is_expired %}
        {{ window.has_final }}
        and slice < {{ dbt_freshness._slice_at(next.final_until, time) }}
        and rows_after <= rows_before
        and (
            slice < coalesce(min(case when rows_after > 0 then slice end) over (), 1e18)
            {# Where older partitions have gone, the query's first may have been cut into. #}
            or (
                label = min(case when rows_after > 0 then label end) over ()
                and label > min(label) over ()
            )
            or label < {{ dbt_freshness._wall_time(
                next.expired_until or dbt_freshness._dawn_of_time(), "zoned", window
            ) }}
        )
    {% endset %}
    {% set differences %}
        with
            slices as (
                select *, {{ dbt_freshness._slice_label("slice", window) }} as label
                from ({{ dbt_freshness._compare(
                    dbt_freshness._fingerprints(pair, relation),
                    dbt_freshness._fingerprints(pair, pair.returned),
                ) }}) as all_rows
                left join (
                    select slice, differs as is_wrong
                    from ({{ dbt_freshness._compare(settled.stored, settled.returned) }}) as sides
                ) as settled_rows using (slice)
            ),
            judged as (select *, differs and {{ is_expired }} as is_expired from slices)
        select
            cast(label as varchar),
            sum(rows_before),
            sum(rows_after),
            sum(case when is_expired then rows_before else 0 end),
            bool_or(differs and not is_expired),
            bool_or(differs and not is_expired and coalesce(is_wrong, false))
        from judged
        group by label
        having bool_or(differs)
        order by label nulls last
    {% endset %}

    {% set partitions, kept = [], [] %}
    {% for start, stored_rows, expected_rows, kept_rows, differs, is_wrong
        in dbt_freshness._fetch(differences) %}
        {% do kept.append(kept_rows | int) %}
        {% do partitions.append({
            "start": start and start.removesuffix(".000000"),
            "stored_rows": stored_rows | int,
            "expected_rows": expected_rows | int,
            "is_pending": not is_wrong,
        }) if differs %}
    {% endfor %}
    {% do adapter.execute("drop table " ~ rebuilt) %}
    {{ return({"partitions": partitions, "kept_rows": kept | sum}) }}
{% endmacro %}


{# For a model with no ingestion time: whether an input holds a row from after its last build. #}
{% macro _inputs_have_moved(node, next) %}
    {% set looks, compare = [], dbt_freshness._compare_time %}
    {% for column in dbt_freshness._input_times(node, dbt_freshness._window_settings(node))[0]
        if next.loaded_until %}
        {% do looks.append("select 1 from %s where %s and %s limit 1" % (
            column.relation,
            compare(column.value, column.kind, column.zone, ">", next.loaded_until),
            compare(column.value, column.kind, column.zone, "<=", dbt_freshness._now()),
        )) %}
    {% endfor %}
    {{ return(dbt_freshness._attempt(looks) | selectattr("value") | list | length > 0) }}
{% endmacro %}
