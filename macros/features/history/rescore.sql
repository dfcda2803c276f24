{# Let the present limits and lineage of some tables hold since a past moment, and have them scored
   again. `since` is SQL that may use `_clock`'s columns. Returns an error's text, or none. #}
{% macro _reopen_history(fqns, since) %}
    {% set chosen, lock = dbt_freshness._literals([""] + fqns), dbt_freshness._state("lock") %}
    {% set moment = dbt_freshness._clock_at_most(since) %}
    {% if moment.error %} {{ return(moment.error) }} {% endif %}
    {% set marks %}
        select fqn, {{ moment.instant }} from {{ dbt_freshness._state("declarations") }}
        where fqn in ({{ chosen }})
    {% endset %}
    {% set statements %}
        {{ dbt_freshness._rewind(marks) }}
        {{ dbt_freshness._backdate_limits(moment.instant, chosen) }}
        {{ dbt_freshness._backdate_edges(moment.instant, chosen) }}
    {% endset %}

    {# The lock keeps settling from using the old limits. #}
    {% set taken = dbt_freshness._take_lock(lock) %}
    {% if not taken.is_held %}
        {{ return(taken.error or "another process is settling") }}
    {% endif %}
    {% set error = dbt_freshness._change_state(statements) %}
    {% do dbt_freshness._release_lock(lock) %}
    {{ return(error) }}
{% endmacro %}
