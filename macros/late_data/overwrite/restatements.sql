{# A statement that logs the past partitions which the overwrite is about to change. The partition
   of the present, and new ones after the newest stored value, are ordinary loading. #}
{% macro _log_restatements(overwrite, old_copies, reason) %}
    {% set window, now = overwrite.window, dbt_freshness._now() %}
    {% set time = window.time %}
    {% set newest = dbt_freshness._complete_until(overwrite.target, window, time) %}
    {% set statement %}
        insert into {{ dbt_freshness._state("restatements") }} (
            fqn, partition_start, grain, rows_before, rows_after, restated_at, reason, invocation_id
        )
        with
            parts as (
                select oldest as moment, rows_before, rows_after, is_changed
                from {{ overwrite.changes }}
                {% if old_copies %}
                    union all
                    select {{ time.value }}, 1, 1, false
                    from {{ overwrite.target }}
                    where {{ old_copies.in_partitions }} and {{ overwrite.in_window }} is not true
                    union all
                    select {{ time.value }}, 0, -1, true
                    from {{ overwrite.target }} as DBT_INTERNAL_DEST
                    where {{ old_copies.in_partitions }} and {{ old_copies.condition }}
                {% endif %}
            ),
            partitions as (
                select
                    {{ dbt_freshness._partition_label("moment", time.kind, window) }} as label,
                    sum(rows_before) as rows_before,
                    sum(rows_after) as rows_after
                from parts
                group by 1
                having bool_or(is_changed)
            )
        select
            {{ dbt_freshness._literal(dbt_freshness._names(overwrite.node).fqn) }},
            {{ dbt_freshness._partition_start("label", window) }},
            '{{ window.grain }}',
            rows_before,
            rows_after,
            {{ now }},
            {{ dbt_freshness._literals([reason, invocation_id]) }}
        from partitions
        where
            coalesce(label < {{ dbt_freshness._partition_label(now, "zoned", window) }}, true)
            and (rows_before > 0 or label < {{ dbt_freshness._partition_label(newest, "zoned", window) }});
    {% endset %}
    {{ return(statement) }}
{% endmacro %}
