{# The present as SQL: the fixed clock of `dbt_freshness_now`, or else the warehouse's. #}
{% macro _now() %}
    {{ return(dbt_freshness._fixed_now() or adapter.dispatch("_wall_clock", "dbt_freshness")()) }}
{% endmacro %}


{% macro _fixed_now() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.fixed_now is none %}
        {% set given = var("dbt_freshness_now", none) %}
        {% do run.cache.update(
            fixed_now=dbt_freshness._moment(given, "dbt_freshness_now") if given else ""
        ) %}
    {% endif %}
    {{ return(run.cache.fixed_now or none) }}
{% endmacro %}


{# A date or time that a user typed, as SQL. With no offset it is UTC, never the connection's. #}
{% macro _moment(value, name) %}
    {% set parts = modules.re.fullmatch(
        "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[t ](\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d+)?)?"
        ~ " ?(?:z|utc|([+-]\\d\\d(?::?\\d\\d)?))?)?",
        value | string | trim,
    ) %}
    {% if not parts %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: %s is '%s'. Give a date or an ISO time, such as 2026-03-10T12:00:00Z."
            % (name, value)
        ) %}
    {% endif %}
    {% set sql = dbt_freshness._sql() %}
    {{ return(sql.as_instant.format("cast('%s %s%s%s' as %s)" % (
        parts[1], parts[2] or "00:00", parts[3] or ":00", parts[4] or "+00", sql.instant_type
    ))) }}
{% endmacro %}


{# A date or time that a user typed, as an instant. With no offset it is read in `timezone`. #}
{% macro _local_moment(value, name, timezone) %}
    {% set in_utc = dbt_freshness._moment(value, name) %}
    {% if modules.re.search("(?i):.*[-+zu]", value | string) %} {{ return(in_utc) }} {% endif %}
    {% set sql = dbt_freshness._sql() %}
    {{ return(sql.from_local.format(
        sql.local_time.format(in_utc, "'UTC'"), dbt_freshness._literal(timezone)
    )) }}
{% endmacro %}
