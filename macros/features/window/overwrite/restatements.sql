{# Rows for the log of past partitions which the write is about to change. The partition of the
   present, and new ones after the newest stored value, are ordinary loading. #}
{% macro _restatements(pair, changes, by_key) %}
    {% set window, time, now = pair.window, pair.window.time, dbt_freshness._now() %}
    {% set label = dbt_freshness._partition_label %}
    {% set own_label = label(time.value, time.kind, window) %}
    {% set is_compared = dbt_freshness._is_in(pair, "compared") %}
    {% set query %}
        with
            parts as (
                select
                    label,
                    rows_before,
                    {% if changes.by_slice %} rows_after, differs,
                    {% else %} rows_before as rows_after, false as differs,
                    {% endif %}
                    is_wide
                from {{ changes.slices }}
                {% if by_key or not changes.by_slice %}
                    union all
                    select {{ own_label }}, 0, 1, true, true from {{ changes.rows }}
                    where not {{ is_compared if changes.by_slice else "false" }}
                {% endif %}
                {% if by_key %}
                    union all
                    select {{ own_label }}, 1, 1, false, true
                    from {{ pair.target }}
                    where {{ by_key.there }} and not {{ is_compared }}
                    {% for condition in dbt_freshness._same_key(by_key, changes.rows) %}
                        union all
                        select {{ own_label }}, 0, -1, true, true
                        from {{ pair.target }} as DBT_INTERNAL_DEST
                        where {{ condition }}
                    {% endfor %}
                {% endif %}
            ),
            partitions as (
                select
                    label,
                    sum(rows_before) as rows_before,
                    sum(rows_after) as rows_after,
                    bool_or(is_wide) as is_wide
                from parts
                group by label
                having bool_or(differs)
            )
        select
            cast({{ dbt_freshness._partition_start("label", window) }} as varchar)
                as partition_start,
            cast(cast(label as date) as varchar) as partition_date,
            cast(rows_before as varchar) as rows_before,
            cast(rows_after as varchar) as rows_after,
            cast({{ now }} as varchar) as restated_at,
            coalesce(
                {{ dbt_freshness._literal(window.reason) }},
                case when is_wide then 'window' else 'history' end
            ) as reason
        from partitions
        where
            coalesce(label < {{ label(now, "zoned", window) }}, true)
            and (rows_before > 0 or label < {{ label(window.newest, "zoned", window) }})
    {% endset %}
    {% set fqn, rows = dbt_freshness._names(pair.node).fqn, [] %}
    {% for row in dbt_freshness._fetch(query) %}
        {% do rows.append(
            dict(row.items(), fqn=fqn, grain=window.grain, invocation_id=invocation_id)
        ) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
