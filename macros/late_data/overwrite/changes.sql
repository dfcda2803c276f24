{# Summarise what the model's query returned, and refuse rows outside the window.
   Returns none for an empty result. #}
{% macro _inspect_result(overwrite) %}
    {% set window = overwrite.window %}
    {# Windows are made of whole slices, so a slice's oldest value speaks for all its rows. #}
    {% set is_outside = "%s is not true" % dbt_freshness._in_partitions("oldest", window.partitions) %}
    {% set query %}
        create temporary table {{ overwrite.returned_slices }} as
        {{ dbt_freshness._slices(overwrite.returned, "true", window, overwrite.columns) }};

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
            model,
            "returned %d row(s) outside its window, the oldest with %s = %s. Nothing was changed. "
            % (result.rows_outside, window.column, result.oldest_outside or "null")
            ~ "Filter every input with in_window(), and if the model rounds that column, round it "
            ~ "in %s and to no more than the window's grain (%s)." % (window.timezone, window.grain),
        ) %}
    {% endif %}
    {{ return(result if result.slices else none) }}
{% endmacro %}


{# Compare the window as it is stored with what it should hold: the returned and the kept rows.
   Returns a condition for the rows of the slices that differ, or none if no slice does. #}
{% macro _find_changes(overwrite, result) %}
    {% set sql, window, columns = dbt_freshness._sql(), overwrite.window, overwrite.columns %}
    {% set query %}
        {{ sql.lock_state.format(overwrite.target) }}

        create temporary table {{ overwrite.kept }} as
        {{ dbt_freshness._kept_rows(overwrite, result) }};

        create temporary table {{ overwrite.changes }} as
        with
            stored as (
                {{ dbt_freshness._slices(overwrite.target, overwrite.in_window, window, columns) }}
            ),
            kept as ({{ dbt_freshness._slices(overwrite.kept, "true", window, columns) }}),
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

        select
            cast(min(oldest) as text) as oldest,
            count(*) > count(oldest) as has_nulls,
            (select count(*) from {{ overwrite.kept }}) as kept_rows
        from {{ overwrite.changes }}
        where is_changed
    {% endset %}
    {% set changes, time = dbt_freshness._fetch(query)[0], window.time.value %}

    {% if changes.kept_rows and not overwrite.is_partial %}
        {% do exceptions.warn(
            "dbt_freshness: %s keeps %d stored row(s) in its window that are older than "
            % (model.unique_id, changes.kept_rows)
            ~ "anything its query returned. If the input keeps only recent rows, shorten "
            ~ "freshness_window.lookback. If they were deleted on purpose, run with --full-refresh."
        ) %}
    {% endif %}

    {% set choices = [time ~ " is null"] if changes.has_nulls else [] %}
    {% if changes.oldest %}
        {# The bound is there for the index. #}
        {% do choices.append("%s >= %s and %s in (select slice_start from %s where is_changed)" % (
            time, dbt_freshness._literal(changes.oldest), sql.quarter_hour.format(time),
            overwrite.changes,
        )) %}
    {% endif %}
    {{ return("(%s)" % choices | join(" or ") if choices else none) }}
{% endmacro %}


{# Rows outside the window whose `unique_key` has arrived again, as `{condition, in_partitions}`,
   or none. dbt's `incremental_predicates` narrow this search and nothing else: if they narrowed
   the overwrite, rows would double. #}
{% macro _find_old_copies(overwrite, is_changed, predicates) %}
    {% if not overwrite.key_parts %} {{ return(none) }} {% endif %}
    {% set window, key = overwrite.window, overwrite.key_parts | join(", ") %}
    {% set condition %}
        {{ overwrite.in_window }} is not true
        and ({{ key }}) in (select {{ key }} from {{ overwrite.returned }} where {{ is_changed }})
        {% for predicate in ([predicates] if predicates is string else predicates or []) %}
            and ({{ predicate | replace("DBT_INCREMENTAL_TARGET", "DBT_INTERNAL_DEST") }})
        {% endfor %}
    {% endset %}
    {% set partitions = dbt_freshness._partitions_of(
        "select %s as wall, false as and_later from %s as DBT_INTERNAL_DEST where %s"
        % (window.time.wall, overwrite.target, condition),
        window,
    ) %}
    {{ return({
        "condition": condition,
        "in_partitions": dbt_freshness._in_partitions(window.time.value, partitions),
    } if partitions.ranges or partitions.has_nulls else none) }}
{% endmacro %}
