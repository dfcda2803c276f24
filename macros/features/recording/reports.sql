{# Another system's report on a model makes it no fresher than its last build, until it has been
   weighed against what the model's parents were when the reported job began, and against its own
   rows where those date a build. Parents go first. #}
{% macro _weigh_reports(tables) %}
    {% set found = dbt_freshness._run().cache.found %}
    {% set models = tables | rejectattr("is_view") | rejectattr("is_deferred")
        | selectattr("depth") | list %}
    {% do dbt_freshness._look_at(models | map(attribute="fqn")) %}
    {% for table in models if found[table.fqn].reported_fresh_at %}
        {% do dbt_freshness._weigh_report(table, found[table.fqn]) %}
        {% do dbt_freshness._look_at([table.fqn], again=true) %}
    {% endfor %}
{% endmacro %}


{% macro _weigh_report(table, report) %}
    {% set run, sql = dbt_freshness._run(), dbt_freshness._sql() %}
    {% set as_instant = "cast('{0}' as " ~ sql.instant_type ~ ")" %}
    {% set started = as_instant.format(report.reported_start) %}
    {% set parents = dbt_freshness._parent_states(table, run.cache) %}
    {% set states = dbt_freshness._states(
        set([table.fqn] + parents | map(attribute="fqn") | list) | list,
        dbt_freshness._with_streams(),
        started,
    ) %}
    {% for parent in parents %} {% do parent.update(state=states[parent.fqn]) %} {% endfor %}
    {% set inherited = dbt_freshness._inherited(parents, started) %}

    {% set has_rows = dbt_freshness._is_dated_by_rows(table, inherited, report.outside) %}
    {% if has_rows %}
        {% do dbt_freshness._rows_or_none(sql.begin_observing ~ " select 1") %}
    {% endif %}
    {% set rows = has_rows and dbt_freshness._measure([table.node], true, with_previous=false)[0] %}
    {% do dbt_freshness._store_future_times() %}
    {% set age = dbt_freshness._limited_age(
        table, inherited, started, report.outside, rows, report,
        caps=[as_instant.format(report.reported_fresh_at)],
    ) %}
    {% set error = dbt_freshness._try_statements(dbt_freshness._append_rows([dict(
        dbt_freshness._signature(run, table),
        kind="weighed",
        job_started_at=report.reported_start,
        job_ended_at=report.reported_end,
        fresh_at=age.fresh_at,
        basis=age.basis,
        unknown_parents=age.unknown_parents,
        reads=dbt_freshness._reads_to_store(table, report.outside),
    )]), commit=true) if age.fresh_at else "the warehouse did not answer" %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "the report on " ~ table.fqn ~ " was not weighed (" ~ error ~ ")."
            ~ " It keeps the age of its last build."
        ) %}
    {% endif %}
{% endmacro %}
