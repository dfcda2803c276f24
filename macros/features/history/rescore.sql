{% macro rescore(since=none, select=none) %}
    {% set moment = dbt_freshness._moment(since, "since") %}
    {% do dbt_freshness._begin_operation("rescore") %}
    {% set tables = dbt_freshness._select_tables(dbt_freshness._run().cache.tables.values(), select) %}
    {% set chosen = dbt_freshness._literals([""] + tables | map(attribute="fqn") | list) %}
    {# A date starts in the zone of the views' days. #}
    {% set moment = "(select least(now, %s) from (%s) as clock)" % (
        dbt_freshness._sql().from_local.format("'%s'" % since | string | trim, "timezone")
            if since | string | trim | length == 10 else moment,
        dbt_freshness._clock(),
    ) %}
    {% set mark = "update %s set rescore_from = %s" % (
        dbt_freshness._state("tables"), dbt_freshness._sql().least.format("rescore_from, " ~ moment)
    ) %}
    {# If this stops half-way, the fingerprints make the next run register the tables again. #}
    {% set statements %}
        {{ mark }}, fingerprint = '?' || fingerprint where fqn in ({{ chosen }});
        {{ dbt_freshness._apply_limits(moment, chosen) }}
        {{ dbt_freshness._apply_edges(moment, chosen) }}
        {{ mark }}, fingerprint = substr(fingerprint, 2) where fqn in ({{ chosen }});
    {% endset %}
    {# Where the state cannot be locked, settling's own lock keeps it from using the old limits. #}
    {% set unlock = dbt_freshness._sql().end_settling.format(dbt_freshness._state("lock")) %}
    {% set lock = adapter.dispatch("_final_id", "dbt_freshness")() if unlock else {"value": true} %}
    {% set error = dbt_freshness._change_state(statements) if lock.value
        else lock.error or "another process is settling" %}
    {% if unlock and lock.value %} {% do dbt_freshness._try_statements(unlock) %} {% endif %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: the rescore did not finish (%s). Run it again." % error
        ) %}
    {% endif %}
    {% do dbt_freshness._settle_or_fail() %}
    {% do log(
        "dbt_freshness: %d tables are scored by their present limits and lineage since %s,"
        " or since the last prune."
        % (tables | length, since),
        info=true,
    ) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
