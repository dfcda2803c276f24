{# The statements that write the slices which differ. The insert comes last, so that dbt shows
   its row count. #}
{% macro _replace_rows(overwrite, changes, old_copies) %}
    {% set new_rows %}
        {% for rows in [overwrite.kept, overwrite.returned] | select %}
            {{ "union all" if not loop.first }}
            select * from {{ rows }} where {{ changes.condition }}
        {% endfor %}
    {% endset %}
    {% if not dbt_freshness._sql().has_transactions %}
        {{ return(dbt_freshness._merge_slices(overwrite, changes, old_copies, new_rows)) }}
    {% endif %}

    {% set statements %}
        {% if old_copies %}
            delete from {{ overwrite.target }} as DBT_INTERNAL_DEST
            where {{ old_copies.in_partitions }} and {{ old_copies.condition }};
        {% endif %}

        delete from {{ overwrite.target }}
        where {{ overwrite.in_window }} and {{ changes.condition }};

        insert into {{ overwrite.target }} ({{ overwrite.column_list }}) {{ new_rows }}
    {% endset %}
    {{ return(statements) }}
{% endmacro %}


{# Rows outside the window whose `unique_key` has arrived again, or none. `condition` finds them.
   dbt's incremental `predicates` narrow this search and nothing else: if they narrowed the
   overwrite, rows would double. #}
{% macro _find_old_copies(overwrite, is_changed, predicates) %}
    {% if not overwrite.key_parts %} {{ return(none) }} {% endif %}
    {% set window, key = overwrite.window, overwrite.key_parts | join(", ") %}
    {% set keys = "select %s from %s where %s" % (key, overwrite.returned, is_changed) %}
    {% set predicates = "(%s)" % ([predicates] if predicates is string else predicates or ["true"])
        | join(") and (") | replace("DBT_INCREMENTAL_TARGET", "DBT_INTERNAL_DEST") %}
    {% set is_outside = "not coalesce(%s, false)" % overwrite.in_window %}
    {% set condition = "%s and (%s) in (%s) and %s" % (is_outside, key, keys, predicates) %}
    {% set label = dbt_freshness._partition_label(window.time.value, window.time.kind, window) %}
    {% set partitions = dbt_freshness._partitions_of(
        window,
        ["select %s from %s as DBT_INTERNAL_DEST where %s" % (label, overwrite.target, condition)],
    ) %}
    {{ return({
        "condition": condition,
        "is_outside": is_outside,
        "predicates": predicates,
        "in_partitions": dbt_freshness._in_partitions(window.time.value, partitions),
    } if partitions.ranges or partitions.has_nulls else none) }}
{% endmacro %}
