{# A node's settings, with their defaults. A bad one is left out, with a warning, and its sentence
   is in `mistakes`. But it fails the caller that `needs` it, by name, to decide rows.
   Nodes that are set alike share one parse. #}
{% macro _settings(node, needs=[]) %}
    {% set run, config = dbt_freshness._run(), node.get("config") or {} %}
    {% set meta = dict(node.get("source_meta") or {}, **(node.get("meta") or {})) %}
    {% do meta.update(config.get("meta") or {}) %}
    {# dbt takes a value of any type for `event_time`. #}
    {% set from_dbt = {
        "event_time": config.get("event_time") | string if config.get("event_time") else none,
        "loaded_at_field": node.get("loaded_at_field"),
        "loaded_at_query": node.get("loaded_at_query"),
        "freshness": node.get("freshness") if node.resource_type == "source" else none,
        "is_source": node.resource_type == "source",
    } %}
    {% set parsed, given = run.cache.settings, (meta, from_dbt) | string %}
    {% if given not in parsed %}
        {% do parsed.update({given: dbt_freshness._parse_settings(node, meta, from_dbt)}) %}
    {% endif %}
    {% for key, sentence in parsed[given].mistakes.items() %}
        {% if key[10:] in needs %} {% do dbt_freshness._node_error(node, sentence) %} {% endif %}
        {% do run.outbox.warnings.append(
            "%s %s Meanwhile it is unchecked." % (node.unique_id, sentence)
        ) %}
    {% endfor %}
    {{ return(parsed[given]) }}
{% endmacro %}


{# Beside a key for each setting, the result has

     limits           the values of `_limit_columns`
     typed            the `meta` that it was read from
     time_problem     why the table's times must not be read: a setting that says how is bad
     names_no_time    no setting says how to date it, nor narrows it to rows that may be stale alone
     may_lack_times   its time column is dbt's, and nothing is promised of it #}
{% macro _parse_settings(node, meta, from_dbt) %}
    {% set names = [
        "event_time", "ingestion_time", "delivery_time", "processing_time", "group_by", "timezone",
        "warn_after", "error_after", "schedule", "late_after", "propagate", "basis", "append_only",
        "window", "partitions", "may_be_empty", "retired_groups", "previously",
    ] %}
    {% set parsers = {
        "timezone": dbt_freshness._parse_timezone,
        "warn_after": dbt_freshness._parse_limits,
        "error_after": dbt_freshness._parse_limits,
        "schedule": dbt_freshness._parse_schedule,
        "late_after": dbt_freshness._duration_seconds,
        "retired_groups": dbt_freshness._parse_group_names,
    } %}
    {% set choices = {
        "propagate": ["always", "when_late", "never"],
        "basis": ["loader", "inherited"],
        "append_only": ["true", "false", "yes", "no"],
        "may_be_empty": ["true", "false", "yes", "no"],
    } %}
    {% set owner, given = {"mistakes": {}}, {} %}
    {% for name in names %}
        {% set key, value = "freshness_" ~ name, meta.get("freshness_" ~ name) %}
        {% do given.update({name:
            value if value is none or name in ("window", "partitions")
            else dbt_freshness._parse_choice(value, owner, key, choices[name]) if name in choices
            else dbt_freshness._parse_sql(value, owner, key, "the node's earlier name")
            if name == "previously"
            else parsers.get(name, dbt_freshness._parse_sql)(value, owner, key)
        }) %}
    {% endfor %}
    {% for typed in meta if typed[:10] != "freshness_" or typed[10:] not in names %}
        {% do dbt_freshness._warn_of_near_miss(node, typed, meta[typed], names) %}
    {% endfor %}
    {% set dbt_limits = from_dbt.freshness or {} %}
    {% for name in ["warn_after", "error_after"] if not given[name] %}
        {# dbt accepts any count, such as a huge one for "never", and that is no mistake. #}
        {% do given.update({name:
            dbt_freshness._parse_limits(dbt_limits[name], {"mistakes": {}}, name)
            if dbt_limits.get(name) and "freshness_" ~ name not in meta else {}
        }) %}
    {% endfor %}

    {% set mistakes = owner.mistakes %}
    {% set has_bad_limit = "freshness_warn_after" in mistakes or "freshness_error_after" in mistakes
        or "freshness_schedule" in mistakes %}
    {% set has_limit = true
        if given.warn_after or given.error_after or given.schedule or has_bad_limit else false %}
    {# `freshness: null` says that a source's age does not matter, unless it has a limit of ours. #}
    {% set is_reference = from_dbt.is_source and from_dbt.freshness is none and not has_limit
        and meta.get("freshness_propagate") is none %}
    {% set time_mistakes = mistakes | select("in", [
        "freshness_timezone", "freshness_ingestion_time", "freshness_event_time", "freshness_basis",
    ]) | list %}
    {% set like_dbt = "freshness_ingestion_time" not in meta %}
    {# A bad ingestion time is still one that its table must be dated by, and cannot be. #}
    {% set ingestion_time = "its freshness_ingestion_time"
        if "freshness_ingestion_time" in mistakes else given.ingestion_time %}
    {% set settings = dict(
        given,
        mistakes=mistakes,
        typed=meta,
        time_problem="it has a bad %s, so its times are not read." % time_mistakes[0]
            if time_mistakes else none,
        timezone=given.timezone or "UTC",
        propagate="never" if is_reference
            else "always" if given.propagate == "when_late" and has_bad_limit
            else given.propagate or "always",
        basis=none if from_dbt.is_source and given.basis == "inherited" else given.basis,
        append_only=given.append_only in ("true", "yes"),
        may_be_empty=given.may_be_empty in ("true", "yes"),
        event_time=given.event_time or from_dbt.event_time,
        ingestion_time=ingestion_time or like_dbt and from_dbt.loaded_at_field or none,
        loaded_at_query=from_dbt.loaded_at_query if like_dbt else none,
        filter=dbt_limits.get("filter") if like_dbt else none,
        may_lack_times=like_dbt and not has_limit and not given.event_time,
        has_limit=has_limit,
        declares_event_time=given.event_time is not none,
        declares_timezone=given.timezone is not none,
    ) %}

    {% do settings.update({"names_no_time": not (
        settings.ingestion_time or settings.event_time or settings.loaded_at_query
        or settings.basis or settings.filter or settings.time_problem
    )}) %}

    {# The last two columns count in `limits_key` only where they are set. #}
    {% set limits = dict.fromkeys(
        dbt_freshness._limit_columns() | reject("in", ["setting_problem", "may_be_empty"]) | list
    ) %}
    {% do limits.update(given.schedule or {}) %}
    {% for level in ("warn", "error") %}
        {% for measure, seconds in given[level ~ "_after"].items() %}
            {% do limits.update({level ~ "_" ~ measure: seconds}) %}
        {% endfor %}
    {% endfor %}
    {% do settings.update({"limits": limits}) %}
    {% do settings.update({"partitions":
        dbt_freshness._parse_partitions(given.partitions, owner, settings)
        if given.partitions is not none and not mistakes else none
    }) %}
    {% set problem = "it " ~ mistakes.values() | join(" It also ") if mistakes else "" %}
    {% set promise = limits | string ~ problem ~ ("empty" if settings.may_be_empty else "") %}
    {% do limits.update({
        "limits_key": local_md5(promise)[:16] if has_limit or problem else none,
        "setting_problem": problem or none,
        "may_be_empty": settings.may_be_empty,
    }) %}
    {{ return(settings) }}
{% endmacro %}
