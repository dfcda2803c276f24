{% macro observe(select=none) %}
    {% do dbt_freshness._begin_operation("observe") %}
    {% set tables = dbt_freshness._run().cache.tables.values() | list %}
    {% set chosen = dbt_freshness._select_tables(
        tables | selectattr("is_source") | list + dbt_freshness._observed_views(tables), select
    ) %}
    {% do dbt_freshness._observe(chosen) %}
    {% do dbt_freshness._run().outbox.warnings.extend(dbt_freshness._fill_partitions(
        chosen | selectattr("settings.partitions") | selectattr("settings.partitions.if_missing")
    )) %}
    {% do dbt_freshness._record_checks(chosen) %}
    {% do dbt_freshness._weigh_reports(tables) %}
    {% do dbt_freshness._keep_up() %}
    {% do log("dbt_freshness: observed " ~ chosen | length ~ " tables.", info=true) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
