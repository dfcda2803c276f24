{% macro record() %}
    {% if not execute or model.package_name == "dbt_freshness" %} {{ return("") }} {% endif %}
    {% set run = dbt_freshness._run() %}
    {# dbt adds up hooks, so a model can get this one from its folder and from the project. #}
    {% if not run.is_recording or model.unique_id in run.recorded %} {{ return("") }} {% endif %}
    {% do run.recorded.update({model.unique_id: true}) %}

    {% set table = run.tables.get(model.unique_id) or dbt_freshness._table(model) %}
    {% if table.is_deferred %}
        {# Under `dbt retry` nothing counts as selected, but what is being built is not deferred. #}
        {% do run.selected.add(model.unique_id) %}
        {% do run.tables.pop(model.unique_id) %}
        {% set table = dbt_freshness._table(model) %}
    {% endif %}
    {% set is_committed = run.is_committed.get(model.unique_id) %}
    {% if not is_committed and adapter.dispatch("_reading_may_undo", "dbt_freshness")(table) %}
        {% do dbt_freshness._postpone_record() %} {{ return("") }}
    {% endif %}
    {% set strategy = model.config.materialized == "incremental"
        and model.config.get("incremental_strategy") %}
    {% set is_microbatch = strategy == "microbatch" %}
    {% set is_elsewhere = run.sql.has_transactions and table.table_catalog != run.ledger_catalog %}
    {% set must_wait = is_microbatch or is_elsewhere or (is_committed and not run.is_trial) %}
    {% if run.is_trial %}
        {% set statements = "" if must_wait else dbt_freshness._insert_trial(table) %}
        {% set error = statements | trim and dbt_freshness._try_statements(statements) %}
    {% else %}
        {% set measure = dbt_freshness._measure_build(table) %}
        {% set row = dbt_freshness._build_row(run, table, measure, is_microbatch) %}
        {% set further = (
            dbt_freshness._end_windowed_build(row.began)
            if strategy == "insert_overwrite_window" else ""
        ) %}
        {% set insert = "insert into %s (%s) select %s %s" % (
            run.ledger, row.columns | join(", "), row.columns.values() | join(", "), row.source
        ) %}
        {% if must_wait or not run.sql.has_transactions %}
            {% set error = dbt_freshness._hold_row(table, row, further, is_microbatch) %}
        {% elif run.sql.is_only_writer %}
            {# No other process can build it again, so its children need not look it up. #}
            {% do run.built.update({table.fqn: dbt_freshness._fetch(
                insert ~ " returning cast(fresh_at as text) as fresh_at, basis"
            )[0]}) %}
            {% set error = further | trim and dbt_freshness._try_statements(further) %}
        {% else %} {% set error = dbt_freshness._try_statements("%s; %s" % (insert, further)) %}
        {% endif %}
    {% endif %}

    {% if error %}
        {% do run.warnings.append(
            "the build of %s was not recorded (%s). It ages until its next build."
            % (table.fqn, error)
        ) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# The new table's times, or none where there is nothing to read but whether it has rows. #}
{% macro _measure_build(table) %}
    {% set materialized = model.config.materialized %}
    {% set keeps_rows = materialized in ("incremental", "snapshot") %}
    {% set is_plain = keeps_rows or materialized in ("table", "seed", "materialized_view") %}
    {% set settings = table.settings %}
    {% if table.is_view or (is_plain and not (settings.ingestion_time or settings.event_time)) %}
        {{ return(none) }}
    {% endif %}
    {% set is_full = not keeps_rows or not load_cached_relation(this)
        or (materialized == "incremental" and should_full_refresh()) %}
    {% set measure = dbt_freshness._measure([model], is_full, with_previous=not is_full)[0] %}
    {{ return(dict(measure, is_full=is_full)) }}
{% endmacro %}


{# `--empty` and `--sample` are no refresh. All they can tell is that a table has been emptied. #}
{% macro _insert_trial(table) %}
    {% if table.is_view and not (flags.EMPTY and model.depends_on.nodes) %}
        {{ return("") }}
    {% endif %}
    {% set signature, now = (
        dbt_freshness._signature(dbt_freshness._run(), table),
        dbt_freshness._now(),
    ) %}
    {{ return(dbt_freshness._append(
        signature | list + ["kind", "job_ended_at", "is_empty"],
        "select %s, 'observation', %s, true where %s" % (
            dbt_freshness._literals(signature.values()),
            now,
            "true" if table.is_view else "not exists (select 1 from %s)" % table.relation,
        ),
    )) }}
{% endmacro %}
