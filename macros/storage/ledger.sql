{# The ledger's catalog, schema and name. #}
{% macro _ledger_names() %}
    {{ return([
        (var("dbt_freshness_database", none) or target.database) | string,
        (var("dbt_freshness_schema", none) or "freshness") | string,
        "tbl_freshness",
    ]) }}
{% endmacro %}


{% macro _ledger() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.ledger is none %}
        {% do run.cache.update(ledger=dbt_freshness._quoted(dbt_freshness._ledger_names())) %}
    {% endif %}
    {{ return(run.cache.ledger) }}
{% endmacro %}


{# The ledger as a relation to read. #}
{% macro _whole_ledger() %}
    {{ return(dbt_freshness._ledger_rows(
        dbt_freshness._ledger(), dbt_freshness._ledger_columns()
    )) }}
{% endmacro %}


{# Every column but `id`, which each engine generates its own way. Columns are only added. #}
{% macro _ledger_columns() %}
    {% set sql = dbt_freshness._sql() %}
    {% set instant, text = sql.instant_type, sql.text_type %}
    {{ return(dict({
        "fresh_at": instant,
        "fqn": text,
        "table_catalog": text,
        "table_schema": text,
        "table_name": text,
        "system": text,
        "job_started_at": instant,
        "job_ended_at": instant,
        "job_duration_seconds": "double precision",
        "highwater_start": instant,
        "highwater_end": instant,
        "recorded_at": instant,
        "kind": text,
        "environment": text,
        "invocation_id": text,
        "unique_id": text,
        "basis": text,
        "newest_event_at": instant,
        "newest_ingested_at": instant,
        "is_empty": "boolean",
        "has_future_rows": "boolean",
        "unknown_parents": text,
        "problem": text,
        "observed_since": instant,
        "is_append_only": "boolean",
        "report_key": text,
        "format_version": "integer",
        "reads": text,
    }, **sql.own_columns)) }}
{% endmacro %}


{# The columns that say which table a row of ours is about, and which run wrote it. #}
{% macro _signature(run, table) %}
    {{ return({
        "fqn": table.fqn,
        "table_catalog": table.table_catalog,
        "table_schema": table.table_schema,
        "table_name": table.table_name,
        "unique_id": table.node.unique_id,
        "system": "dbt",
        "environment": run.context.environment,
        "invocation_id": invocation_id,
    }) }}
{% endmacro %}


{# An insert into the ledger, with the columns that the engine does not fill by itself. #}
{% macro _append(columns, query) %}
    {% set generated = dbt_freshness._sql().generated_columns %}
    {% set names = columns | list + generated | list %}
    insert into {{ dbt_freshness._ledger() }} ({{ names | join(", ") }})
    {% if generated %}
        select *, {{ generated.values() | join(", ") }}
        from ({{ query }}) as appended ({{ columns | join(", ") }})
    {% else %} {{ query }}
    {% endif %}
    ;
{% endmacro %}


{# An insert into the ledger of rows as `_values` takes them. #}
{% macro _append_rows(rows) %}
    {{ return(dbt_freshness._append(
        rows[0], dbt_freshness._values(rows, dbt_freshness._ledger_columns())
    )) }}
{% endmacro %}
