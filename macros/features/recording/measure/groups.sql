{# Store each group's newest times. A group whose rows have all gone keeps its last ones, so that it
   grows stale and does not vanish. Never in a model's transaction: any row may raise an error. #}
{% macro _measure_groups(reading) %}
    {% set run, sql, table = dbt_freshness._run(), dbt_freshness._sql(), reading.table %}
    {% if reading.fault or not run.context.can_write_state
        or (reading.faults and not reading.clock) %}
        {{ return(none) }}
    {% endif %}
    {% set no_time = "cast(null as %s)" % sql.instant_type %}
    {% set rows = dbt_freshness._dated_rows(
        dict(reading, filter=none), group_by=table.settings.group_by
    ) %}
    {% do adapter.execute(sql.begin_observing ~ " select 1") %}
    {% set futures = dbt_freshness._group_futures(reading, rows) %}
    {% set query %}
        select
            {{ dbt_freshness._literals([table.fqn, table.settings.group_by]) }},
            coalesce(cast(group_value as varchar), '(null)'),
            {{ reading.clock.event.newest if "event" in reading.clock else no_time }},
            {{ reading.clock.ingestion.newest
                if "ingestion" in reading.clock and not reading.is_query else no_time }},
            {{ dbt_freshness._now() }}
        from {{ futures.rows }}
        group by 3
    {% endset %}
    {% set upsert = dbt_freshness._store("groups", query) %}
    {% set probe = dbt_freshness._time_types(rows, ["group_value"]) %}
    {% set error = dbt_freshness._attempt([probe])[0].error %}
    {% set error = dbt_freshness._try_statements(
        "" if error else futures.note ~ upsert ~ futures.forget, commit=true
    ) or error %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "the groups of %s are unchecked (%s). Mend its freshness_group_by." % (table.fqn, error)
        ) %}
    {% endif %}
{% endmacro %}
