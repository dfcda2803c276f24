{% macro rescore(since=none, select=none) %}
    {% set moment = dbt_freshness._moment(since, "since") %}
    {% do dbt_freshness._begin_operation("rescore") %}
    {% set declared = dbt_freshness._run().cache.tables.values() %}
    {% set fqns = dbt_freshness._select_tables(declared, select) | map(attribute="fqn") | list %}
    {# A date starts in the zone of the views' days. #}
    {% set typed = since | string | trim %}
    {% set midnight = dbt_freshness._sql().from_local.format("'" ~ typed ~ "'", "timezone") %}
    {% set error = dbt_freshness._reopen_history(
        fqns, midnight if typed | length == 10 else moment
    ) %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: the rescore did not finish (%s). Run it again." % error
        ) %}
    {% endif %}
    {% do dbt_freshness._settle_or_fail() %}
    {% do log(
        "dbt_freshness: %d tables are scored by their present limits and lineage since %s,"
        " or since the last prune."
        % (fqns | length, since),
        info=true,
    ) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
