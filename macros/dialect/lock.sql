{# Keep other processes from a job of many statements. Returns `{is_held, error}`, which has neither
   if another process holds the lock. An engine with transactions locks inside each of them.
   Elsewhere the lock is a view, since only one process can succeed in creating it. #}
{% macro _take_lock(lock) %}
    {% if dbt_freshness._sql().has_transactions %} {{ return({"is_held": true}) }} {% endif %}
    {% set clock = dbt_freshness._sql().view_clock %}
    {% set now, is_abandoned = dbt_freshness._attempt([
        "select " ~ clock, "select taken_at < %s - interval '6' hour from %s" % (clock, lock)
    ]) | map(attribute="value") %}
    {% if is_abandoned == "true" %} {% do dbt_freshness._release_lock(lock) %} {% endif %}
    {% set taken = dbt_freshness._caught(
        "create view %s as select timestamp '%s' as taken_at" % (lock, now)
    ) %}
    {% set is_in_use = taken.code in ("ALREADY_EXISTS", "TABLE_ALREADY_EXISTS") %}
    {{ return({"is_held": not taken.error, "error": none if is_in_use else taken.error}) }}
{% endmacro %}


{% macro _release_lock(lock) %}
    {% if not dbt_freshness._sql().has_transactions %}
        {% do dbt_freshness._try_statements("drop view %s;" % lock) %}
    {% endif %}
{% endmacro %}
