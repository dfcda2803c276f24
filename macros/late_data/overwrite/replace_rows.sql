{# The statements that write the slices which differ. The insert comes last, so that dbt shows
   its row count. #}
{% macro _replace_rows(overwrite, is_changed, old_copies) %}
    {% set statements %}
        {% if old_copies %}
            delete from {{ overwrite.target }} as DBT_INTERNAL_DEST
            where {{ old_copies.in_partitions }} and {{ old_copies.condition }};
        {% endif %}

        delete from {{ overwrite.target }} where {{ overwrite.in_window }} and {{ is_changed }};

        insert into {{ overwrite.target }} ({{ overwrite.column_list }})
        select * from {{ overwrite.kept }} where {{ is_changed }}
        union all
        select * from {{ overwrite.returned }} where {{ is_changed }}
    {% endset %}
    {{ return(statements) }}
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
    {% set label = dbt_freshness._partition_label(window.time.value, window.time.kind, window) %}
    {% set partitions = dbt_freshness._partitions_of(
        window,
        ["select %s from %s as DBT_INTERNAL_DEST where %s" % (label, overwrite.target, condition)],
    ) %}
    {{ return({
        "condition": condition,
        "in_partitions": dbt_freshness._in_partitions(window.time.value, partitions),
    } if partitions.ranges or partitions.has_nulls else none) }}
{% endmacro %}
