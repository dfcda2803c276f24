{# The views that exist and have a limit which only their rows can answer. #}
{% macro _observed_views(tables) %}
    {% set views = [] %}
    {% for table in tables if table.is_view and not table.is_ephemeral and not table.is_deferred %}
        {% set limits = table.settings.warn_after | list + table.settings.error_after | list %}
        {% if ("freshness" in limits or "ingestion_delay" in limits or table.settings.group_by)
            and adapter.get_relation(table.node.database, table.node.schema, table.node.alias) %}
            {% do views.append(table) %}
        {% endif %}
    {% endfor %}
    {{ return(views) }}
{% endmacro %}


{# Write one observation of each table, and the loads that it shows since the one before. #}
{% macro _observe(tables) %}
    {% set sql, speakers = dbt_freshness._sql(), {} %}
    {% set by_table = dbt_freshness._run().cache.sources_by_table or {} %}
    {% set may_share = by_table | length < graph.sources | length %}
    {% for table in tables %}
        {% set id = may_share and table.is_source
            and dbt_freshness._sharing(table.node).speaker %}
        {% do speakers.update({table.fqn: graph.sources[id] if id else table.node}) %}
    {% endfor %}
    {% for batch in speakers | batch(sql.tables_per_statement) %}
        {% set nodes = [] %}
        {% for fqn in batch %} {% do nodes.append(speakers[fqn]) %} {% endfor %}
        {# The time is taken first: what lands while the tables are read may be missed. #}
        {% set clock = dbt_freshness._rows_or_none(
            sql.begin_observing ~ " select cast(" ~ dbt_freshness._now() ~ " as varchar)"
        ) %}
        {% if clock and loop.first %}
            {% do dbt_freshness._look_up_sources(
                tables | selectattr("is_source") | selectattr("settings.names_no_time") | list
            ) %}
        {% endif %}
        {% set measures = dbt_freshness._measure(nodes) if clock else [] %}
        {% do dbt_freshness._store_future_times() %}
        {% set moved = [] %}
        {% for measure in measures if measure.table.is_source and measure.previous.effective_at
            and not measure.is_tracked
            and measure.highwater_end not in (none, measure.previous.highwater_end) %}
            {% do moved.append(measure) %}
        {% endfor %}
        {% set error = dbt_freshness._try_statements(
            (dbt_freshness._insert_arrivals(moved, clock[0][0]) if moved else "")
            ~ dbt_freshness._append_rows(dbt_freshness._observations(measures, clock[0][0])),
            commit=true,
        ) if clock else "the warehouse did not answer" %}
        {% for measure in measures if measure.table.settings.group_by %}
            {% do dbt_freshness._measure_groups(measure) %}
        {% endfor %}
        {% if error %}
            {% do dbt_freshness._run().outbox.warnings.append(
                "%d sources, from %s on, were not observed (%s). Their tables age until they are."
                % (batch | length, batch[0], error)
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A source that is empty or unreadable keeps its last `fresh_at`, so its marts go on ageing.
   A look with a `problem` and no `is_empty` confirms nothing, not even a breach. #}
{% macro _observations(measures, now) %}
    {% set run, rows = dbt_freshness._run(), [] %}
    {% for measure in measures %}
        {# The first look at a source's rows says nothing of a column that it has named since. #}
        {% set previous = measure.previous
            if measure.previous.basis != "unknown" or not measure.previous.reads
            else dict(measure.previous, basis=none, fresh_at=none, highwater_end=none) %}
        {% set trusts_ingestion = not measure.table.settings.basis
            and ("ingestion" in measure.clock or "ingestion" in measure.faults or measure.fault
                and "ingestion" in measure.expressions) %}
        {% set awaits_ingestion = trusts_ingestion and previous.basis == "ingestion_time" %}
        {% set basis, fresh_at = (
            (none, none) if measure.table.is_view
                or not (trusts_ingestion or "event" in measure.expressions)
            else ("ingestion_time", measure.newest_ingested_at)
                if trusts_ingestion and measure.newest_ingested_at
            else ("event_time", measure.newest_event_at)
                if measure.newest_event_at and not awaits_ingestion
            else (previous.basis, previous.fresh_at)
        ) %}
        {% set is_read = measure.is_readable
            and ("ingestion" in measure.clock or not awaits_ingestion) %}
        {% set is_garbled = measure.get(
            "unparsable_ingestion" if trusts_ingestion else "unparsable_event"
        ) != "0" %}
        {% set times = measure if is_read else previous %}
        {% do rows.append(dict(
            dbt_freshness._signature(run, measure.table),
            kind="observation",
            fresh_at=fresh_at,
            basis="unknown" if basis and measure.is_upper_bound else basis,
            job_started_at=now,
            job_ended_at=now,
            observed_since=previous.effective_at,
            highwater_start=times.highwater_end and (previous.highwater_end or measure.oldest)
                or none,
            highwater_end=times.get("highwater_end"),
            newest_event_at=times.get("newest_event_at"),
            newest_ingested_at=times.get("newest_ingested_at"),
            is_empty=measure.is_empty if is_read and not (is_garbled and measure.problem) else none,
            has_future_rows=times.has_future_rows,
            problem=measure.problem,
            reads=measure.get("reads"),
        )) %}
        {% if measure.is_tracked %}
            {% do rows[-1].update(dbt_freshness._dated_by_changes(measure, now)) %}
        {% endif %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
