{# Before the whole project's `tables` are registered, give each that has a new name its history.
   Returns an error's text, or none. #}
{% macro _follow_moves(tables) %}
    {% set run, lock = dbt_freshness._run(), dbt_freshness._state("lock") %}
    {% set moves = dbt_freshness._find_moves(dbt_freshness._declarations(tables)) %}
    {% if not moves %}
        {{ return("its tables' earlier names could not be read" if moves is none else none) }}
    {% endif %}
    {% do dbt_freshness._look_at(moves | map(attribute="old_fqn")) %}

    {# Settling knows new rows by the names in the ledger, so it takes in those of the old ones. #}
    {% set busy = "a model has moved, and another process is writing the ledger, or settling" %}
    {% set taken = dbt_freshness._take_lock(lock) %}
    {% if not taken.is_held %} {{ return(taken.error or busy) }} {% endif %}
    {% set final_id = dbt_freshness._final_id(dbt_freshness._ledger_names()) %}
    {% set error = dbt_freshness._change_state(
        dbt_freshness._sql().tune_heavy_queries
        ~ dbt_freshness._take_in_new_rows(final_id.value)
        ~ dbt_freshness._doubt_moved_models(moves, run.cache.found)
        ~ dbt_freshness._make_moves(moves)
        ~ (dbt_freshness._store_excused() if moves | selectattr("is_late") | list else "")
    ) if final_id.value else final_id.error or busy %}
    {% do dbt_freshness._release_lock(lock) %}
    {% if error %} {{ return(error) }} {% endif %}

    {% set sources = [] %}
    {% for move in moves %}
        {% do log("dbt_freshness: the history of %s goes on as %s." % (move.old_fqn, move.fqn),
            info=true) %}
        {% do sources.append(run.cache.tables[move.unique_id]) if move.unique_id in graph.sources %}
    {% endfor %}
    {% do dbt_freshness._observe(sources) %}
    {% do dbt_freshness._look_at(moves | map(attribute="fqn"), again=true) %}
    {% do run.context.stored.update(tables=dbt_freshness._look_at_storage().stored.tables) %}
    {{ return(none) }}
{% endmacro %}
