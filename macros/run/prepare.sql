{# Install what is missing and register the given tables, or with none the whole project. #}
{% macro _prepare(tables=none) %}
    {% set run, is_whole_project = dbt_freshness._run(), tables is none %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list)
        if is_whole_project else tables %}
    {% do dbt_freshness._open_storage(install=true) %}

    {% if run.can_write_state %}
        {% set statements %}
            {{ dbt_freshness._store_environment() }}
            {{ dbt_freshness._register_tables(tables, is_whole_project) }}
            {{ dbt_freshness._register_exposures() if is_whole_project }}
        {% endset %}
        {% set error = statements | trim and dbt_freshness._change_state(statements) %}
        {% if error %} {% do run.update(can_write_state=false, state_error=error) %} {% endif %}
    {% endif %}

    {% if not run.can_write_ledger %}
        {% do run.warnings.append(
            "this run is not recorded, because %s cannot be written (%s)."
            % (dbt_freshness._ledger(), run.ledger_error)
            ~ " Give this role the grants that `dbt-freshness init` prints,"
            ~ " or set the var dbt_freshness_enabled to false."
        ) %}
    {% elif not run.can_write_state and dbt_freshness._state_schema() %}
        {% do run.warnings.append(
            "builds are recorded, but the views in %s were not updated (%s)."
            % (dbt_freshness._quoted(dbt_freshness._state_schema()), run.state_error)
            ~ (
                " Each target needs a schema of its own for the package's models, and must own it."
                if run.is_known_format else " Upgrade dbt_freshness in this project."
            )
        ) %}
    {% endif %}
{% endmacro %}


{# Change the state in a transaction of its own, one process at a time. #}
{% macro _change_state(statements) %}
    {{ return(dbt_freshness._try_statements(
        dbt_freshness._sql().lock_state.format(dbt_freshness._state("environment")) ~ statements,
        commit=true,
    )) }}
{% endmacro %}
