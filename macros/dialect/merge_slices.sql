{# Trino only. `_replace_rows` as one commit. A stored row in the window is matched by its slice,
   and one outside by its key. Both are equalities, so that the join is a hash join: in the window
   a row has no key, and outside it has no slice. #}
{% macro _merge_slices(overwrite, changes, old_copies, new_rows) %}
    {% set no_time, no_slice = "1e18", "-1e18" %}
    {% set slice = "coalesce(%s, %s)" % (
        dbt_freshness._sql().quarter_hour.format(overwrite.window.time.value), no_time
    ) %}
    {% set key = "array[row(%s)]" % overwrite.key_parts | join(", ") %}
    {% set markers %}
        select coalesce(slice_start, {{ no_time }}) {{ ", array[]" if old_copies }}
        from {{ overwrite.changes }}
        where is_changed and {{ overwrite.is_undisturbed }}
        {% if old_copies %}
            union
            select {{ no_slice }}, {{ key }} from {{ overwrite.returned }}
            where {{ changes.condition }}
        {% endif %}
    {% endset %}
    {% set is_near = "%s and %s" % (overwrite.in_window, changes.bounds) %}
    {% set match %}
        {% if old_copies %}
            if({{ overwrite.in_window }}, {{ slice }}, {{ no_slice }}) = dbt_freshness_slice
            and if({{ overwrite.in_window }}, array[], {{ key }}) = dbt_freshness_key
            and ({{ is_near }} or {{ old_copies.in_partitions }} and {{ old_copies.is_outside }}
                and {{ modules.re.sub("(?i)DBT_INTERNAL_DEST", "stored", old_copies.predicates) }})
        {% else %} {{ slice }} = dbt_freshness_slice and {{ is_near }}
        {% endif %}
    {% endset %}
    {{ return(dbt_freshness._swap_rows(
        overwrite.target,
        overwrite.columns | map(attribute="quoted") | list,
        new_rows,
        (markers, ["dbt_freshness_slice"] + (["dbt_freshness_key"] if old_copies else [])),
        match,
    )) }}
{% endmacro %}


{# Trino only, in place of a lock. A condition that fails its statement if the table has had a
   commit since this call. Iceberg itself refuses one that comes while the statement runs. #}
{% macro _is_undisturbed(overwrite) %}
    {% set target = overwrite.target %}
    {% set query = "select max(snapshot_id) from %s where name = 'main'"
        % dbt_freshness._quoted([target.database, target.schema, target.identifier ~ "$refs"]) %}
    {% set snapshot = dbt_freshness._attempt([query])[0] %}
    {% if snapshot.error %}
        {% do dbt_freshness._node_error(
            overwrite.node,
            "uses insert_overwrite_window, but its Iceberg snapshots cannot be read (%s). "
            % snapshot.error ~ "Nothing was changed. Build it in an Iceberg catalog.",
        ) %}
    {% endif %}
    {{ return("if((%s) is not distinct from %s, true, fail(%s))" % (
        query, snapshot.value or "null", dbt_freshness._literal(
            "dbt_freshness: another run wrote %s meanwhile. This one changed nothing. Run it again."
            % overwrite.node.unique_id
        )
    )) }}
{% endmacro %}
