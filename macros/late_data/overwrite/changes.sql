{# Summarise what the model's query returned, and refuse rows outside the window.
   Returns none for an empty result. #}
{% macro _inspect_result(overwrite) %}
    {% set sql, window = dbt_freshness._sql(), overwrite.window %}
    {% set slices = dbt_freshness._slices(overwrite, overwrite.returned) %}
    {# A table that cannot be temporary costs more than it saves. #}
    {% do overwrite.update(returned_slices=dbt_freshness._stash(overwrite, "returned", slices)
        if sql.has_transactions else "(%s) as returned_slices" % slices) %}

    {# Windows are made of whole slices, so a slice's oldest value speaks for all its rows. #}
    {% set is_outside = "not coalesce(%s, false)"
        % dbt_freshness._in_partitions("oldest", window.partitions) %}
    {% set query %}
        select
            count(*) as slices,
            cast(min(oldest) as varchar) as oldest,
            count(*) > count(oldest) as has_nulls,
            sum(row_count) filter (where {{ is_outside }}) as rows_outside,
            cast(min(oldest) filter (where {{ is_outside }}) as varchar) as oldest_outside
        from {{ overwrite.returned_slices }}
    {% endset %}
    {% set result = dbt_freshness._fetch(query)[0] %}
    {% if result.rows_outside %}
        {% do dbt_freshness._node_error(
            overwrite.node,
            "returned %d row(s) outside its window, the oldest with %s = %s. Nothing was changed. "
            % (result.rows_outside, window.column, result.oldest_outside or "null")
            ~ "Filter every input with in_window(), and if the model rounds that column, round it "
            ~ "in %s and to no more than the window's grain (%s)."
            % (window.timezone, window.grain),
        ) %}
    {% endif %}
    {{ return(result if result.slices else none) }}
{% endmacro %}


{# Compare the window as it is stored with what it should hold: the returned and the kept rows.
   Returns the number of `kept_rows`, and a `condition` for the rows of the slices that differ,
   which is none if no slice does. Those rows lie within `bounds`. `has_first` says whether the
   oldest returned row is among them. #}
{% macro _find_changes(overwrite, result) %}
    {% set sql, time = dbt_freshness._sql(), overwrite.window.time %}
    {# A planner cannot tell that a million rows make few slices, and would sort them. #}
    {% if sql.begin_comparing %} {% do adapter.execute(sql.begin_comparing) %} {% endif %}
    {% set kept = dbt_freshness._kept_rows(overwrite, result) %}
    {% set kept = kept and dbt_freshness._stash(overwrite, "kept", kept) %}
    {% set comparison %}
        with
            both_sides as (
                select *, false as is_wanted
                from ({{ dbt_freshness._slices(overwrite, overwrite.target, overwrite.in_window) }})
                    as stored
                {% if kept %}
                    union all
                    select *, true from ({{ dbt_freshness._slices(overwrite, kept) }}) as kept
                {% endif %}
                union all
                select *, true from {{ overwrite.returned_slices }}
            )
        select
            slice_start,
            min(oldest) as oldest,
            sum(case when is_wanted then 0 else row_count end) as rows_before,
            sum(case when is_wanted then row_count else 0 end) as rows_after,
            sum(case when is_wanted then row_count else -row_count end) <> 0
            or sum(case when is_wanted then checksum else -checksum end) <> 0 as is_changed
        from both_sides
        group by slice_start
    {% endset %}
    {% set changes = dbt_freshness._stash(overwrite, "changes", comparison) %}
    {% do overwrite.update(kept=kept, changes=changes) %}

    {% set first = dbt_freshness._literal(result.oldest or none) %}
    {% set summary %}
        {{ sql.end_comparing }}
        select
            cast(min(oldest) as varchar) as oldest,
            count(*) > count(oldest) as has_nulls,
            bool_or(oldest = cast({{ first }} as {{ time.type }})) as has_first,
            {{ "(select count(*) from %s)" % kept if kept else 0 }} as kept_rows
        from {{ changes }}
        where is_changed
    {% endset %}
    {% set changed = dbt_freshness._fetch(summary)[0] %}

    {% set nulls = [time.value ~ " is null"] if changed.has_nulls else [] %}
    {% set bounds, choices = nulls | list, nulls | list %}
    {% if changed.oldest %}
        {% do bounds.append("%s >= cast('%s' as %s)" % (time.value, changed.oldest, time.type)) %}
        {% do choices.append("%s and %s in (select slice_start from %s where is_changed)" % (
            bounds[-1], sql.quarter_hour.format(time.value), changes
        )) %}
    {% endif %}
    {{ return({
        "has_first": changed.has_first,
        "kept_rows": changed.kept_rows | int,
        "condition": "(%s)" % choices | join(" or ") if choices else none,
        "bounds": "(%s)" % bounds | join(" or "),
    }) }}
{% endmacro %}
