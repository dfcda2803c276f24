{% macro insert_overwrite_window(arg_dict) %}
    {% if "/* dbt_freshness window */" not in model.compiled_code %}
        {% do dbt_freshness._late_data_error(
            model,
            "uses insert_overwrite_window, but its SQL has no window. Nothing was changed. "
            ~ "Add `where {{ dbt_freshness.in_window() }}` to the query.",
        ) %}
    {% endif %}
    {% set nothing = "select 1 where false" %}
    {% if flags.EMPTY or invocation_args_dict.get("sample") %} {{ return(nothing) }} {% endif %}

    {% set build, target = dbt_freshness._window_build(), arg_dict.target_relation %}
    {% set columns = dbt_freshness._stored_columns(
        target, arg_dict.dest_columns | map(attribute="name")
    ) %}
    {% set key = arg_dict.unique_key or [] %}
    {% set scratch = "dbt_freshness_" ~ local_md5(invocation_id ~ model.unique_id)[:12] %}
    {% set overwrite = {
        "target": target,
        "window": build.window,
        "in_window": dbt_freshness._in_partitions(build.window.time.value, build.window.partitions),
        "is_partial": build.get("is_partial", false),
        "key_parts": [key] if key is string else key,
        "columns": columns,
        "column_list": columns | map(attribute="quoted") | join(", "),
        "returned": dbt_freshness._as_stored(arg_dict.temp_relation, columns),
        "returned_slices": scratch ~ "_returned",
        "kept": scratch ~ "_kept",
        "changes": scratch ~ "_changes",
    } %}

    {% set result = dbt_freshness._inspect_result(overwrite) %}
    {% if not result %} {{ return(nothing) }} {% endif %}
    {% set is_changed = dbt_freshness._find_changes(overwrite, result) %}
    {% if not is_changed %} {{ return(nothing) }} {% endif %}
    {% set old_copies = dbt_freshness._find_old_copies(
        overwrite, is_changed, arg_dict.incremental_predicates
    ) %}

    {% if old_copies %}
        delete from {{ target }} as DBT_INTERNAL_DEST
        where {{ old_copies.in_partitions }} and {{ old_copies.condition }};
    {% endif %}

    delete from {{ target }} where {{ overwrite.in_window }} and {{ is_changed }};

    insert into {{ target }} ({{ overwrite.column_list }})
    select * from {{ overwrite.kept }} where {{ is_changed }}
    union all
    select * from {{ overwrite.returned }} where {{ is_changed }}
{% endmacro %}
