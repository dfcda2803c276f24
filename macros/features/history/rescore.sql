{% macro rescore(since=none, select=none) %}
    {% set moment = dbt_freshness._moment(since, "since") %}
    {% do dbt_freshness._begin_operation("rescore") %}
    {% set tables = dbt_freshness._select_tables(dbt_freshness._run().cache.tables.values(), select) %}
    {% set chosen = dbt_freshness._literals([""] + tables | map(attribute="fqn") | list) %}
    {# A date starts in the zone of the views' days. #}
    {% set sql = dbt_freshness._sql() %}
    {% set moment = dbt_freshness._fetch("select cast(least(now, %s) as varchar) from (%s) as clock" % (
        sql.from_local.format("'%s'" % since | string | trim, "timezone")
            if since | string | trim | length == 10 else moment,
        dbt_freshness._clock(),
    ))[0][0] %}
    {% set moment = "cast('%s' as %s)" % (moment, sql.instant_type) %}
    {% set marks %}
        select fqn, {{ moment }} from {{ dbt_freshness._state("declarations") }}
        where fqn in ({{ chosen }})
    {% endset %}
    {% set statements %}
        {{ dbt_freshness._rewind(marks) }}
        {{ dbt_freshness._backdate_limits(moment, chosen) }}
        {{ dbt_freshness._backdate_edges(moment, chosen) }}
    {% endset %}
    {# The lock keeps settling from using the old limits. #}
    {% set lock = adapter.dispatch("_take_lock", "dbt_freshness")(dbt_freshness._state("lock")) %}
    {% set error = dbt_freshness._change_state(statements) if lock.is_held
        else lock.error or "another process is settling" %}
    {% if lock.is_held %}
        {% do adapter.dispatch("_release_lock", "dbt_freshness")(dbt_freshness._state("lock")) %}
    {% endif %}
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
