{# Statements that store what some builds leave behind. The restatements go first: if the rest is
   lost, the next window is only wider. #}
{% macro _remember_windows(builds) %}
    {% set builds = builds | selectattr("next_state") | list %}
    {% if not builds %} {{ return("") }} {% endif %}
    {% set restatements = builds | map(attribute="restatements", default=[]) | sum(start=[]) %}
    {{ dbt_freshness._add_state("restatements", restatements) }}
    {% for batch in builds | batch(100) %}
        {% set rows = batch | sum(attribute="next_state", start=[]) %}
        {% set fqns = batch | map(attribute="next_state.0.fqn") | map("replace", "'", "''") %}
        {{ dbt_freshness._swap_rows(
            dbt_freshness._state("windows"),
            rows[0] | list,
            dbt_freshness._values(rows, dbt_freshness._run().state_tables.windows.columns),
            ("values ('%s')" % fqns | join("'), ('"), ["fqn"]),
            "stored.fqn = doomed.fqn",
        ) }}
    {% endfor %}
{% endmacro %}


{% macro _add_state(name, rows) %}
    {% for batch in rows | batch(1000) %}
        insert into {{ dbt_freshness._state(name) }} ({{ batch[0] | join(", ") }})
        {{ dbt_freshness._values(batch, dbt_freshness._run().state_tables[name].columns) }}
        ;
    {% endfor %}
{% endmacro %}


{# For the hook `record()`, since dbt calls no strategy on a full build. Returns statements for the
   build's transaction, where the engine has one. #}
{% macro _end_windowed_build(began) %}
    {% set run = dbt_freshness._run() %}
    {% if model.unique_id not in run.window_builds %}
        {% set build = dict(dbt_freshness._window_history(began), is_loaded=true, scratch=[]) %}
        {% if run.sql.has_transactions %}
            {{ return(dbt_freshness._remember_windows([build])) }}
        {% endif %}
        {% do run.window_builds.update({model.unique_id: build}) %}
    {% endif %}
    {% set build = run.window_builds[model.unique_id] %}
    {% do dbt_freshness._drop_scratch(build.scratch) %}

    {# An input's first position cannot wait for the end of the run: with none to fall back on, a
       crash would hide that it lags. Inserts collide less than merges, so one is tried first. #}
    {% if not run.sql.has_transactions and build.is_loaded and build.has_new_mark and (
        not build.is_first
        or dbt_freshness._try_statements(dbt_freshness._add_state("windows", build.next_state))
    ) %}
        {% do dbt_freshness._try_statements(
            dbt_freshness._remember_windows([{"next_state": build.next_state}])
        ) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# Where there are no transactions, the state waits for the end of the run. Only then is it known
   which overwrites have committed, and models that wrote it at once would collide. #}
{% macro _end_windowed_run(results) %}
    {% set run, loaded, schemas = dbt_freshness._run(), [], [] %}
    {% for result in results if result.node.unique_id in run.window_builds %}
        {% set build = run.window_builds[result.node.unique_id] %}
        {% do dbt_freshness._drop_scratch(build.scratch) %}
        {% do schemas.append((result.node.database, result.node.schema)) %}
        {% if result.status == "success" and build.is_loaded %}
            {% do loaded.append(build) %}
        {% endif %}
    {% endfor %}
    {% set error = dbt_freshness._try_statements(dbt_freshness._remember_windows(loaded)) %}
    {% if error %}
        {% do run.warnings.append(
            "the windows and restatements of this run were not stored (%s)." % error
            ~ " The next windows are wider for it."
        ) %}
    {% endif %}
    {% for schema in schemas | unique %} {% do dbt_freshness._clear_scratch(schema) %} {% endfor %}
{% endmacro %}
