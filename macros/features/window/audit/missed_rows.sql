{# A query for the partitions of a windowed model that lack rows of its input: `partition_start`,
   `input_rows`, `missed_rows`. The options are those of the test `no_missed_rows`. #}
{% macro _missed_rows(node, relation, input, column, input_where, row_count, key) %}
    {% if node.resource_type != "model" %}
        {% do dbt_freshness._node_error(model, "is attached to no model. Move it to one.") %}
    {% endif %}
    {% set window = dbt_freshness._stored_window(node, relation) %}
    {% set parent = dbt_freshness._parent_behind(model, input) if input
        else dbt_freshness._only_parent(node) %}
    {% if not input and not (parent or {}).relation_name %}
        {% do dbt_freshness._node_error(
            node,
            "has no single stored input, so no_missed_rows must be told what to compare it with. "
            ~ "Give it an argument such as input: ref('stg_events').",
        ) %}
    {% endif %}
    {# The test has no `ref()` to its default input, so dbt does not defer that. #}
    {% set input = input or (
        dbt_freshness._table(parent).relation if parent.defer_relation else parent.relation_name
    ) %}
    {% set settings = dbt_freshness._settings(
        dbt_freshness._with_passed_times(parent or node),
        ["timezone", "event_time", "ingestion_time"],
    ) %}
    {% set is_by_ingestion = window.column == window.ingestion_time %}
    {% set ingestion_time = settings.ingestion_time or window.ingestion_time %}
    {% set timezone = settings.timezone if settings.ingestion_time else window.timezone %}
    {% set columns = dbt_freshness._time_columns(node, input, {
        "event": column or (ingestion_time if is_by_ingestion else settings.event_time)
            or window.column,
        "ingestion": ingestion_time,
    }, timezone) %}
    {% set next = dbt_freshness._next_build(node, relation, window) %}
    {% set keys = [key] if key is string else key %}
    {% set label = dbt_freshness._partition_label %}

    with
        due as (
            select
                {{ label(columns.time.value, columns.time.kind, window) }} as label
                {% for part in keys or [] %}
                    , {{ part }} as dbt_freshness_{{ loop.index }}
                {% endfor %}
            from {{ input }}
            where
                ({{ input_where or "true" }}) and not
                {{ dbt_freshness._is_pending(relation, window, next, columns, timezone) }}
        ),

        {% if keys %}
            counted as (
                select label, 1 as input_rows, 0 as loaded_rows
                from due
                union all
                select label, 0, 1
                from due
                where
                    exists (
                        select 1
                        from {{ relation }}
                        where
                            {% for part in keys %}
                                {{ "and" if not loop.first }} ({{ part }})
                                = dbt_freshness_{{ loop.index }}
                            {% endfor %}
                    )
                {# Null parts match too. As text they can still be joined by hashing. #}
                union all
                select label, 0, 1
                from due
                where
                    (
                        {% for _ in keys %}
                            {{ "or" if not loop.first }} dbt_freshness_{{ loop.index }} is null
                        {% endfor %}
                    )
                    and exists (
                        select 1
                        from {{ relation }}
                        where
                            {% for part in keys %}
                                {{ "and" if not loop.first }}
                                coalesce('=' || cast(({{ part }}) as varchar), '') = coalesce(
                                    '=' || cast(dbt_freshness_{{ loop.index }} as varchar), ''
                                )
                            {% endfor %}
                    )
            ),
        {% else %}
            counted as (
                select label, 1 as input_rows, 0 as loaded_rows
                from due
                union all
                select
                    {{ label(window.time.value, window.time.kind, window) }},
                    0,
                    {{ row_count or 1 }}
                from {{ relation }}
            ),
        {% endif %}

        partitions as (
            select label, sum(input_rows) as input_rows, sum(loaded_rows) as loaded_rows
            from counted
            group by label
        )

    select
        {{ dbt_freshness._partition_start("label", window) }} as partition_start,
        cast(input_rows as bigint) as input_rows,
        cast(input_rows - loaded_rows as bigint) as missed_rows
    from partitions
    where input_rows > loaded_rows
{% endmacro %}
