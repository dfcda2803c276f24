{# A query for how far back comparing older partitions has had to reach, or nothing. It has a row
   for a windowed model that has compared all its history for two weeks. #}
{% macro _restated(table, history) %}
    {% set node = table.node %}
    {% if not (dbt_freshness._is_windowed(node) and dbt_freshness._has_window_state(node)) %}
        {{ return("") }}
    {% endif %}
    {% set sql, window = dbt_freshness._sql(), dbt_freshness._window_settings(node) %}
    with
        builds as (
            select
                max(built_at) as built_at,
                {{ sql.seconds_between.format("min(comparing_since)", "max(built_at)") }} as seconds
            from {{ dbt_freshness._state("windows") }}
            where fqn = {{ table.fqn_literal }}
        ),
        restated as (
            select partition_start, restated_at
            from {{ dbt_freshness._state("restatements") }}
            where fqn = {{ table.fqn_literal }} and reason = 'history'
        )
    select
        {{ window.lookback }} as lookback,
        least(seconds, {{ history }}) / 86400e0 as days,
        count(distinct partition_start) as partitions,
        max({{ sql.seconds_between.format("partition_start", "restated_at") }}) as reach
    from builds
    left join restated on restated_at >= {{ sql.plus_seconds.format("built_at", -history) }}
    where seconds >= 14 * 86400 and {{ not window.has_final }}
    group by seconds
{% endmacro %}
