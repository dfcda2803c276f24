{# The table that a generic test is attached to, with the state made ready for reading.
   None where there is nothing to judge: while parsing, or with the package switched off. #}
{% macro _table_under_test() %}
    {% if not execute or not dbt_freshness._is_enabled() or not dbt_freshness._sql().supported %}
        {{ return(none) }}
    {% endif %}
    {% set run, id = dbt_freshness._run(), model.attached_node or model.depends_on.nodes[-1] %}
    {% if flags.WHICH in ("test", "build") %}
        {% if run.context.stored is none %}
            {% do dbt_freshness._open_storage(install=false) %}
        {% endif %}
        {% if run.context.is_trial %} {{ return(none) }} {% endif %}
        {% if not run.context.can_read_state %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: this target has no history to test (%s). Start with `dbt run`."
                % run.context.state_error
            ) %}
        {% endif %}
        {% do adapter.execute(dbt_freshness._sql().tune_heavy_queries ~ "select 1") %}
    {% endif %}
    {{ return(dbt_freshness._table(graph.nodes.get(id) or graph.sources[id])) }}
{% endmacro %}
