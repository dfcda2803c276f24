{# For a test: `_checks` of the present moment, where only a verdict counts. The rows of a source, a
   view or a model that this run has built may have changed since they were measured, so they are
   read now. Nothing is stored, since tests run side by side. If that fails, the record stands. #}
{% macro _checks_for_test(table, now) %}
    {% set sql, fqn = dbt_freshness._sql(), dbt_freshness._literal(table.fqn) %}
    {% set run = dbt_freshness._run() %}
    {% set may_have_changed = run.context.can_read_state
        and (table.is_source or table.is_view or table.node.unique_id in run.cache.recorded) %}
    {% set groups = may_have_changed and table.settings.group_by
        and dbt_freshness._groups_now(table, now) %}
    {% set partitions = may_have_changed and (table.settings.partitions or {}).get("if_missing")
        and dbt_freshness._partitions_now(table) %}
    {% set types = dict.fromkeys(["status", "failed_check", "problem"], sql.text_type) %}
    {% set read = [] %}
    {% if groups or partitions %}
        {% set query %}
            select *
            from (
                {{ dbt_freshness._outlook("select " ~ fqn ~ " as fqn", now, groups, partitions) }}
            ) as outlook
            order by starts_at
            limit 1
        {% endset %}
        {% do read.extend(dbt_freshness._attempt_rows(query, types | list).rows) %}
    {% endif %}
    (
        select *
        from
            (
                select *
                from {{ dbt_freshness._checks(is_moment=true) }} as stored
                {% if read %}
                    where fqn <> {{ fqn }}
                    union all
                    select
                        {{ fqn }},
                        {{ sql.far_past }},
                        {{ sql.far_future }},
                        status,
                        failed_check,
                        problem
                    from ({{ dbt_freshness._values(read, types) }}) as measured
                {% endif %}
            ) as checks
        where check_status <> 'unchecked'
    )
{% endmacro %}


{# A relation of a table's groups as measuring them would leave them, or none. #}
{% macro _groups_now(table, now) %}
    {% set reading = dbt_freshness._readings([table], now)[0] %}
    {% set groups = reading.clock and dbt_freshness._group_times(reading) %}
    {% if not groups %} {{ return(none) }} {% endif %}
    {% set columns = dbt_freshness._state_tables().groups.columns | list | join(", ") %}
    (
        select *
        from
            (
                select
                    *,
                    row_number() over (
                        partition by fqn, group_by, group_value order by is_new desc
                    ) as recency
                from
                    (
                        select {{ columns }}, false as is_new
                        from {{ dbt_freshness._state("groups") }}
                        union all
                        select {{ columns }}, true
                        from ({{ groups.query }}) as measured({{ columns }})
                    ) as old_and_new
            ) as ranked
        where recency = 1
    )
{% endmacro %}


{# The same for its partitions. #}
{% macro _partitions_now(table) %}
    {% set missed = dbt_freshness._missed_by_partition(table) %}
    {% set scope = dbt_freshness._readable_scope(table, missed, none, none) %}
    {% if scope.problem %} {{ return(none) }} {% endif %}
    {% set fqn = dbt_freshness._literal(table.fqn) %}
    {% set columns %}
        partition_date, status, failed_checks, is_closed, row_count, usual_row_count
    {% endset %}
    (
        select fqn, grain, {{ columns }}
        from {{ dbt_freshness._state("partitions") }}
        where
            {{ not scope.is_recut }}
            and partition_date
            not in (select cast(label as date) from ({{ scope.labels }}) as labels)
        union all
        select {{ fqn }}, '{{ table.settings.partitions.grain }}', {{ columns }}
        from ({{ dbt_freshness._judged_partitions(table, scope.times, scope) }}) as judged
    )
{% endmacro %}
