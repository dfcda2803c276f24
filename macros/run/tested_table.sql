{# The model, seed, snapshot or source that a generic test is attached to, as `_table` describes it.
   Inside the test `model` names the relation. Here it is still the test's own node. #}
{% macro _tested_table() %}
    {% set id = model.attached_node or model.depends_on.nodes[-1] %}
    {% set table = dbt_freshness._table(graph.nodes.get(id) or graph.sources[id]) %}
    {% set node = dbt_freshness._with_passed_times(table.node) %}
    {{ return(dict(table, node=node, settings=dbt_freshness._settings(node))) }}
{% endmacro %}


{# Make the state ready for a test that reads verdicts. False where there is nothing to judge:
   while parsing, in a trial, or with the package switched off. #}
{% macro _open_verdicts() %}
    {% if not execute or not dbt_freshness._is_enabled() or not dbt_freshness._is_supported() %}
        {{ return(false) }}
    {% endif %}
    {% set context = dbt_freshness._run().context %}
    {% if flags.WHICH in ("test", "build") %}
        {% if not context.stored %} {% do dbt_freshness._open_storage(install=false) %} {% endif %}
        {% if context.is_trial %} {{ return(false) }} {% endif %}
        {% if not context.can_read_state %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: this target has no history to test (%s). Start with `dbt run`."
                % context.state_error
            ) %}
        {% endif %}
        {% do adapter.execute(dbt_freshness._sql().tune_heavy_queries ~ "select 1") %}
    {% endif %}
    {{ return(true) }}
{% endmacro %}
