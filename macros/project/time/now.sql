{# The present as SQL: the fixed clock of `dbt_freshness_now`, or else the warehouse's. #}
{% macro _now() %}
    {{ return(dbt_freshness._fixed_now() or dbt_freshness._wall_clock()) }}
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


{# Whether a run can be dated. If not, it gets a warning, and only what asks the time fails. #}
{% macro _has_clock() %}
    {% set name, project = "dbt_freshness_now", {"mistakes": {}} %}
    {% if var(name, none) and not dbt_freshness._moment(var(name), name, project) %}
        {% do dbt_freshness._run().outbox.warnings.append(
            "this run is not recorded, because the project " ~ project.mistakes[name]
        ) %}
    {% endif %}
    {{ return(not project.mistakes) }}
{% endmacro %}


{# A date or time that a user typed, as SQL. With no offset it is UTC, never the connection's. #}
{% macro _moment(value, name, owner=none) %}
    {% set parts = modules.re.match(
        "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[t ]((?:[01]\\d|2[0-3]):[0-5]\\d)(:[0-5]\\d(?:\\.\\d+)?)?"
        ~ " ?(?:z|utc|([+-](?:0\\d|1[0-5])(?::?[0-5]\\d)?))?)?$",
        value | string | trim,
    ) %}
    {% if not parts or not dbt_freshness._calendar_day(parts.group(1)) %}
        {{ return(dbt_freshness._setting_error(
            owner or {"unique_id": "this run"}, name, value,
            "a date or an ISO time, such as 2026-03-10T12:00:00Z",
        )) }}
    {% endif %}
    {% set sql = dbt_freshness._sql() %}
    {{ return(sql.as_instant.format("cast('%s %s%s%s' as %s)" % (
        parts.group(1), parts.group(2) or "00:00", parts.group(3) or ":00",
        parts.group(4) or "+00", sql.instant_type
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
