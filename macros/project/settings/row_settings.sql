{# The settings that a row filter needs. Each comes from the filter's argument, else the model,
   else the model's only parent, so that both sides of a quarantine can share one threshold. #}
{% macro _row_settings(caller_name, arguments) %}
    {% set nodes = [model] %}
    {% if model.resource_type == "unit_test" %}
        {# dbt hides `meta` from a unit test. What the model's own text sets can still be read. #}
        {% set meta = {} %}
        {% for name in ["timezone"] + arguments | list %}
            {% set found = modules.re.search(
                "freshness_" ~ name ~ "['\"]?\\s*[:=]\\s*(['\"])(.*?)\\1", model.raw_code
            ) %}
            {% if found %} {% do meta.update({"freshness_" ~ name: found.group(2)}) %} {% endif %}
        {% endfor %}
        {% set nodes = [dict(model, meta=dict(meta, **var("dbt_freshness_meta", {})))] %}
    {% else %}
        {% set parent = dbt_freshness._only_parent(model) %}
        {% do nodes.append(dbt_freshness._with_passed_times(parent) if parent else model) %}
    {% endif %}

    {# Only a bad setting that is used fails the model. #}
    {% set own = dbt_freshness._settings(nodes[0], needs=["timezone"]) %}
    {% set inherited = dbt_freshness._settings(nodes[-1]) %}
    {% set has_own_times = own.ingestion_time or own.event_time %}
    {% set has_own_zone = own.timezone != "UTC"
        or "freshness_timezone" in (model.config.get("meta") or {}) %}
    {% set zone = own.timezone if has_own_times or has_own_zone
        else dbt_freshness._settings(nodes[-1], ["timezone"]).timezone %}
    {% set settings = {"timezone": zone, "zones": {}} %}
    {% for name, given in arguments.items() %}
        {% if given is none and dbt_freshness._settings(nodes[0], [name])[name] is none %}
            {% do dbt_freshness._settings(nodes[-1], [name]) %}
        {% endif %}
        {% set choices = [given, own[name], inherited[name]] | reject("none") | list %}
        {% if not choices %}
            {% do dbt_freshness._node_error(
                model,
                "calls %s, which needs freshness_%s. " % (caller_name, name) ~ (
                    "dbt hides meta from unit tests, so repeat it in the test: overrides: {vars: "
                    ~ "{dbt_freshness_meta: {freshness_%s: ...}}}." % name
                    if model.resource_type == "unit_test" else "Set it in the model's meta."
                ),
            ) %}
        {% endif %}
        {% do settings.update({name: choices[0]}) %}
        {# A time column of the parent's is in the parent's zone. #}
        {% do settings.zones.update({
            name: own.timezone if has_own_zone
            else zone if choices[0] != inherited[name]
            else dbt_freshness._settings(nodes[-1], ["timezone"]).timezone
        }) if name.endswith("_time") %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}
