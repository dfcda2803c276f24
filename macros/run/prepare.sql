{# Install what is missing and register the given tables, or with none the whole project. #}
{% macro _prepare(tables=none) %}
    {% set run, is_whole_project = dbt_freshness._run(), tables is none %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list)
        if is_whole_project else tables %}
    {% do dbt_freshness._open_storage(install=true) %}

    {% if run.context.can_write_state %}
        {% set statements %}
            {{ dbt_freshness._store_environment() }}
            {{ dbt_freshness._register_tables(tables, is_whole_project) }}
            {{ dbt_freshness._register_exposures() if is_whole_project }}
        {% endset %}
        {% set error = statements | trim and dbt_freshness._change_state(statements) %}
        {% if error %}
            {% do run.context.update(can_write_state=false, state_error=error) %}
        {% endif %}
    {% endif %}

    {% if not run.context.can_write_ledger or (run.cache.state_schema and not run.context.can_write_state) %}
        {% do run.outbox.warnings.append(dbt_freshness._storage_warning(run)) %}
    {% endif %}
{% endmacro %}


{# A remedy is named only for the cause that it cures. #}
{% macro _storage_warning(run) %}
    {% set error = run.context.state_error if run.context.can_write_ledger else run.context.ledger_error %}
    {% set lacks_rights = modules.re.search("permission|may not|owner|belongs|DENIED", error) %}
    {% if not run.context.can_write_ledger %}
        {{ return(
            "this run is not recorded, because %s cannot be written (%s). %s, or set the var"
            " dbt_freshness_enabled to false." % (
                dbt_freshness._ledger(),
                error,
                run.context.ledger_remedy or (
                    "Give this role the grants that `dbt-freshness init` prints" if lacks_rights
                    else "Mend that"
                ),
            )
        ) }}
    {% endif %}
    {{ return("builds are recorded, but the views in %s were not updated (%s). %s." % (
        dbt_freshness._quoted(run.cache.state_schema),
        error,
        "Upgrade dbt_freshness in this project" if not run.context.is_known_format
        else "Each target needs a schema of its own for the package's models, and must own it"
        if lacks_rights else "The next run tries again",
    )) }}
{% endmacro %}
