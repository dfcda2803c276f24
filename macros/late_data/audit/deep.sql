{# What a backfill of all history would change: the overwrite's own comparison, without the write.
   Returns the `partitions` that differ, and the number of `kept_rows` that it would leave alone. #}
{% macro _audit_window(node, relation, query) %}
    {% set window = dict(
        dbt_freshness._stored_window(node, relation),
        partitions={"ranges": [[none, none]], "has_nulls": true},
    ) %}
    {% set scratch = [] %}
    {% set rebuilt = dbt_freshness._stash({"node": node, "scratch": scratch}, "rebuilt", query) %}
    {% set names = dbt_freshness._stored_columns(rebuilt) | map(attribute="name") | list %}
    {% set overwrite = dbt_freshness._new_overwrite(node, relation, window, rebuilt, names) %}
    {% do overwrite.update(is_audit=true, scratch=scratch) %}
    {% set result = dbt_freshness._inspect_result(overwrite) or {} %}
    {% set changes = dbt_freshness._find_changes(overwrite, result) %}

    {% set label = dbt_freshness._partition_label(window.time.value, window.time.kind, window) %}
    {% set is_pending = dbt_freshness._is_pending(relation, window, window, window.timezone) %}
    {% set key = overwrite.key_parts | join(", ") %}
    {% set differences %}
        with
            pending as (select * from {{ overwrite.returned }} where {{ is_pending }}),
            slices as (
                select
                    {{ dbt_freshness._partition_label("oldest", window.time.kind, window) }}
                        as label,
                    rows_before, rows_after, is_changed, false as is_pending
                from {{ overwrite.changes }}
                union all
                select distinct {{ label }}, 0, 0, false, true from pending
                {% if key %}
                    union all
                    select distinct {{ label }}, 0, 0, false, true
                    from {{ relation }}
                    where ({{ key }}) in (select {{ key }} from pending)
                {% endif %}
            )
        select cast(label as varchar), sum(rows_before), sum(rows_after), bool_or(is_pending)
        from slices
        group by label
        having bool_or(is_changed)
        order by label nulls last
    {% endset %}

    {% set partitions = [] %}
    {% for start, stored_rows, expected_rows, is_pending in dbt_freshness._fetch(differences) %}
        {% do partitions.append({
            "start": start and start.removesuffix(".000000"),
            "stored_rows": stored_rows | int,
            "expected_rows": expected_rows | int,
            "is_pending": true if is_pending else false,
        }) %}
    {% endfor %}
    {% do adapter.execute("drop table " ~ scratch | join("; drop table ")) %}
    {{ return({"partitions": partitions, "kept_rows": changes.kept_rows}) }}
{% endmacro %}
