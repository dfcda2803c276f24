{# Rows for the log of past partitions which the overwrite is about to change. The partition
   of the present, and new ones after the newest stored value, are ordinary loading. #}
{% macro _restatements(overwrite, old_copies, reason) %}
    {% set window, time, now = overwrite.window, overwrite.window.time, dbt_freshness._now() %}
    {% set label = dbt_freshness._partition_label %}
    {% set query %}
        with
            parts as (
                select oldest as moment, rows_before, rows_after, is_changed
                from {{ overwrite.changes }}
                {% if old_copies %}
                    union all
                    select {{ time.value }}, 1, 1, false
                    from {{ overwrite.target }}
                    where {{ old_copies.in_partitions }} and {{ old_copies.is_outside }}
                    union all
                    select {{ time.value }}, 0, -1, true
                    from {{ overwrite.target }} as DBT_INTERNAL_DEST
                    where {{ old_copies.in_partitions }} and {{ old_copies.condition }}
                {% endif %}
            ),
            partitions as (
                select
                    {{ label("moment", time.kind, window) }} as label,
                    sum(rows_before) as rows_before,
                    sum(rows_after) as rows_after
                from parts
                group by 1
                having bool_or(is_changed)
            )
        select
            cast({{ dbt_freshness._partition_start("label", window) }} as varchar)
                as partition_start,
            cast(rows_before as varchar) as rows_before,
            cast(rows_after as varchar) as rows_after,
            cast({{ now }} as varchar) as restated_at
        from partitions
        where
            coalesce(label < {{ label(now, "zoned", window) }}, true)
            and (rows_before > 0 or label < {{ label(window.newest, "zoned", window) }})
    {% endset %}
    {% set fqn, rows = dbt_freshness._names(overwrite.node).fqn, [] %}
    {% for row in dbt_freshness._fetch(query) %}
        {% do rows.append(dict(
            row.items(), fqn=fqn, grain=window.grain, reason=reason, invocation_id=invocation_id
        )) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
