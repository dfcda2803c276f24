{# Summarise what the model's query returned, and refuse rows outside the window.
   Returns none for an empty result. #}
{% macro _inspect_result(overwrite) %}
    {% set window = overwrite.window %}
    {# Windows are made of whole slices, so a slice's oldest value speaks for all its rows. #}
    {% set is_outside = "%s is not true" % dbt_freshness._in_partitions("oldest", window.partitions) %}
    {% set query %}
        create temporary table {{ overwrite.returned_slices }} as
        {{ dbt_freshness._slices(overwrite, overwrite.returned) }};

        select
            count(*) as slices,
            cast(min(oldest) as text) as oldest,
            count(*) > count(oldest) as has_nulls,
            sum(row_count) filter (where {{ is_outside }}) as rows_outside,
            cast(min(oldest) filter (where {{ is_outside }}) as text) as oldest_outside
        from {{ overwrite.returned_slices }}
    {% endset %}
    {% set result = dbt_freshness._fetch(query)[0] %}
    {% if result.rows_outside %}
        {% do dbt_freshness._late_data_error(
            overwrite.node,
            "returned %d row(s) outside its window, the oldest with %s = %s. Nothing was changed. "
            % (result.rows_outside, window.column, result.oldest_outside or "null")
            ~ "Filter every input with in_window(), and if the model rounds that column, round it "
            ~ "in %s and to no more than the window's grain (%s)." % (window.timezone, window.grain),
        ) %}
    {% endif %}
    {{ return(result if result.slices else none) }}
{% endmacro %}


{# Compare the window as it is stored with what it should hold: the returned and the kept rows.
   Returns the number of `kept_rows`, and a `condition` for the rows of the slices that differ,
   which is none if no slice does. #}
{% macro _find_changes(overwrite, result) %}
    {# A planner cannot tell that a million rows make few slices, and would sort them. #}
    {% set settings = dbt_freshness._sql().off_while_comparing %}
    {% set query %}
        {% for setting in settings %} set local {{ setting }} to off; {% endfor %}

        create temporary table {{ overwrite.kept }} as
        {{ dbt_freshness._kept_rows(overwrite, result) }};

        create temporary table {{ overwrite.changes }} as
        with
            stored as ({{ dbt_freshness._slices(overwrite, overwrite.target, overwrite.in_window) }}),
            kept as ({{ dbt_freshness._slices(overwrite, overwrite.kept) }}),
            both_sides as (
                select *, false as is_wanted from stored
                union all
                select *, true from kept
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
        group by slice_start;

        {% for setting in settings %} set local {{ setting }} to default; {% endfor %}

        select
            cast(min(oldest) as text) as oldest,
            count(*) > count(oldest) as has_nulls,
            (select count(*) from {{ overwrite.kept }}) as kept_rows
        from {{ overwrite.changes }}
        where is_changed
    {% endset %}
    {% set changed, time = dbt_freshness._fetch(query)[0], overwrite.window.time.value %}

    {% set choices = [time ~ " is null"] if changed.has_nulls else [] %}
    {% if changed.oldest %}
        {# The bound is there for the index. #}
        {% do choices.append("%s >= %s and %s in (select slice_start from %s where is_changed)" % (
            time, dbt_freshness._literal(changed.oldest),
            dbt_freshness._sql().quarter_hour.format(time), overwrite.changes,
        )) %}
    {% endif %}
    {{ return({
        "kept_rows": changed.kept_rows | int,
        "condition": "(%s)" % choices | join(" or ") if choices else none,
    }) }}
{% endmacro %}
