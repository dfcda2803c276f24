{# Whether reading a table that has just been built could undo that build. #}
{% macro default___reading_may_undo(table) %} {{ return(false) }} {% endmacro %}


{# Any error ends a DuckDB transaction, and `try` misses some, such as an unknown time zone. So only
   a table's plain columns are safe. A materialization such as `external` leaves a view, and the
   rows of a CSV or JSON file behind it may not fit the types that DuckDB guesses. #}
{% macro duckdb___reading_may_undo(table) %}
    {% if table.is_view %} {{ return(false) }} {% endif %}
    {% for typed in (table.settings.ingestion_time, table.settings.event_time)
        if dbt_freshness._may_end_transaction(typed) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(
        model.config.materialized not in ("table", "incremental", "seed", "snapshot")
        and dbt_freshness._fetch(
            "select 1 from duckdb_views()
            where lower(concat_ws('.', database_name, schema_name, view_name)) = lower(%s)"
            % table.fqn_literal
        ) | length > 0
    ) }}
{% endmacro %}


{# Whether reading a user's time expression could end the open transaction. #}
{% macro _may_end_transaction(typed) %}
    {{ return(adapter.type() == "duckdb" and typed and dbt_freshness._guarded(typed).has_failed) }}
{% endmacro %}
