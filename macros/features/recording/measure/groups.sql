{# Store each group's newest times. A group whose rows have all gone keeps its last ones, so that it
   grows stale and does not vanish. Never in a model's transaction: any row may raise an error. #}
{% macro _measure_groups(reading) %}
    {% set run, table = dbt_freshness._run(), reading.table %}
    {% if not run.context.can_write_state %} {{ return(none) }} {% endif %}
    {% do adapter.execute(dbt_freshness._sql().begin_observing ~ " select 1") %}
    {% set groups = dbt_freshness._group_times(reading) %}
    {% if not groups %} {{ return(none) }} {% endif %}
    {% set probe = dbt_freshness._time_types(groups.rows, ["group_value"]) %}
    {% set error = dbt_freshness._attempt([probe])[0].error %}
    {% set error = dbt_freshness._try_statements(
        "" if error else groups.note ~ dbt_freshness._store("groups", groups.query) ~ groups.forget,
        commit=true,
    ) or error %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "the groups of %s are unchecked (%s). Mend its freshness_group_by." % (table.fqn, error)
        ) %}
    {% endif %}
{% endmacro %}


{# A `query` for a reading's rows of the state table `groups`, the `rows` that it reads, and the
   `note` and `forget` of `_group_futures`. None if its times cannot be read. #}
{% macro _group_times(reading) %}
    {% set sql, table = dbt_freshness._sql(), reading.table %}
    {% if reading.fault or (reading.faults and not reading.clock) %} {{ return(none) }} {% endif %}
    {% set no_time = "cast(null as %s)" % sql.instant_type %}
    {% set rows = dbt_freshness._dated_rows(
        dict(reading, filter=none), group_by=table.settings.group_by
    ) %}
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
    {{ return(dict(futures, query=query, rows=rows)) }}
{% endmacro %}
