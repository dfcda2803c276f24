{# A node's settings, checked and with their defaults. Nodes that are set alike share one parse. #}
{% macro _settings(node) %}
    {% set config = node.get("config") or {} %}
    {% set meta = dict(node.get("source_meta") or {}, **(node.get("meta") or {})) %}
    {% do meta.update(config.get("meta") or {}) %}
    {% set from_dbt = {
        "event_time": config.get("event_time"),
        "loaded_at_field": node.get("loaded_at_field"),
        "loaded_at_query": node.get("loaded_at_query"),
        "freshness": node.get("freshness") if node.resource_type == "source" else none,
        "is_source": node.resource_type == "source",
    } %}
    {% set parsed, given = dbt_freshness._run().cache.settings, (meta, from_dbt) | string %}
    {% if given not in parsed %}
        {% do parsed.update({given: dbt_freshness._parse_settings(node, meta, from_dbt)}) %}
    {% endif %}
    {{ return(parsed[given]) }}
{% endmacro %}


{% macro _parse_settings(node, meta, from_dbt) %}
    {% set names = [
        "event_time", "ingestion_time", "delivery_time", "processing_time", "group_by",
        "propagate", "basis", "append_only", "timezone", "warn_after", "error_after", "schedule",
        "late_after", "window", "partitions",
    ] %}
    {% set choices = {
        "propagate": ["always", "when_late", "never"],
        "basis": [none, "loader", "inherited"],
        "append_only": ["false", "true"],
    } %}
    {% set given = {} %}
    {% for name in names %}
        {% do given.update({name: meta.get("freshness_" ~ name)}) %}
    {% endfor %}
    {% do dbt_freshness._warn_of_near_misses(node, meta, names) %}

    {% set settings = {
        "timezone": dbt_freshness._parse_timezone(given.timezone, node, "freshness_timezone"),
        "schedule": none if given.schedule is none
            else dbt_freshness._parse_schedule(given.schedule, node),
        "late_after": none if given.late_after is none
            else dbt_freshness._duration_seconds(given.late_after, node, "freshness_late_after"),
        "window": given.window,
        "partitions": given.partitions,
    } %}
    {% for name in names if name.endswith("_time") or name == "group_by" %}
        {% if given[name] is not none and (given[name] is not string or not given[name].strip()) %}
            {% do dbt_freshness._setting_error(
                node, "freshness_" ~ name, given[name], "a column's name or a SQL expression"
            ) %}
        {% endif %}
        {% do settings.update({name: given[name] and given[name].strip()}) %}
    {% endfor %}
    {% for name, options in choices.items() %}
        {% set choice = options[0] if given[name] is none
            else modules.re.sub("[ -]", "_", given[name] | string | trim | lower) %}
        {% if choice not in options %}
            {% do dbt_freshness._setting_error(
                node, "freshness_" ~ name, given[name], options | select | join(" or ")
            ) %}
        {% endif %}
        {% do settings.update({name: choice}) %}
    {% endfor %}

    {% set dbt_limits = from_dbt.freshness or {} %}
    {% for name in ["warn_after", "error_after"] %}
        {% set default = dbt_limits.get(name) or {} %}
        {# dbt accepts any count, such as a huge one for "never". #}
        {% set value = default
            if "freshness_" ~ name not in meta
            and dbt_freshness._duration_seconds(default, node, none) is not none
            else given[name] %}
        {% do settings.update(
            {name: dbt_freshness._parse_limits(value, node, "freshness_" ~ name)}
        ) %}
    {% endfor %}

    {% set limits = dict(
        dict.fromkeys(dbt_freshness._limit_columns()), **(settings.schedule or {})
    ) %}
    {% for level in ("warn", "error") %}
        {% for measure, seconds in settings[level ~ "_after"].items() %}
            {% do limits.update({level ~ "_" ~ measure: seconds}) %}
        {% endfor %}
    {% endfor %}
    {% set has_limit = (
        true if settings.warn_after or settings.error_after or settings.schedule else false
    ) %}
    {# `freshness: null` says that a source's age does not matter, unless it has a limit of ours. #}
    {% if from_dbt.is_source and from_dbt.freshness is none and given.propagate is none
        and not has_limit %}
        {% do settings.update(propagate="never") %}
    {% endif %}
    {% set like_dbt = "freshness_ingestion_time" not in meta %}
    {% set settings = dict(
        settings,
        limits=dict(limits, limits_key=local_md5(limits | string)[:16] if has_limit else none),
        basis=none if from_dbt.is_source and settings.basis == "inherited" else settings.basis,
        append_only=settings.append_only == "true",
        event_time=settings.event_time or from_dbt.event_time,
        ingestion_time=settings.ingestion_time or like_dbt and from_dbt.loaded_at_field or none,
        loaded_at_query=from_dbt.loaded_at_query if like_dbt else none,
        filter=dbt_limits.get("filter") if like_dbt else none,
        may_lack_times=like_dbt and not has_limit and not settings.event_time,
        has_limit=has_limit,
        declares_event_time=given.event_time is not none,
        declares_timezone=given.timezone is not none,
    ) %}
    {{ return(
        settings if given.partitions is none
        else dict(settings, partitions=dbt_freshness._parse_partitions(node, settings))
    ) }}
{% endmacro %}


{% macro _warn_of_near_misses(node, meta, names) %}
    {% set keys = [] %}
    {% for name in names %} {% do keys.append("freshness_" ~ name) %} {% endfor %}
    {% for typed, value in meta.items() if typed not in keys %}
        {% set nested = value | select("in", names) | first
            if typed in ("freshness", "dbt_freshness") and value is mapping %}
        {% set meant = "freshness_" ~ nested if nested else dbt_freshness._near_miss(typed, keys) %}
        {% if meant and execute %}
            {% do dbt_freshness._run().outbox.warnings.append(
                "%s has the meta key '%s', which is ignored. Did you mean '%s'?"
                % (node.unique_id, typed, meant)
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
