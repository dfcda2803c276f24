{# The settings that a row filter needs. Each comes from the filter's argument, else the model,
   else the model's only parent, so that both sides of a quarantine can share one threshold. #}
{% macro _row_settings(caller_name, arguments) %}
    {% set nodes = [model] %}
    {% if model.resource_type == "unit_test" %}
        {# dbt hides `meta` from a unit test. What the model's own text sets can still be read. #}
        {% set meta = {} %}
        {% for key, _, value in modules.re.findall(
            "(freshness_\\w+)['\"]?\\s*[:=]\\s*(['\"])(.*?)\\2", model.raw_code
        ) if key[10:] in ["timezone"] + arguments | list %}
            {% do meta.update({key: value}) %}
        {% endfor %}
        {% set nodes = [dict(model, meta=dict(meta, **var("dbt_freshness_meta", {})))] %}
    {% else %} {% do nodes.append(dbt_freshness._only_parent(model) or model) %}
    {% endif %}

    {% set own, inherited = dbt_freshness._settings(nodes[0]), dbt_freshness._settings(nodes[-1]) %}
    {% set has_own_times = own.ingestion_time or own.event_time or own.timezone != "UTC" %}
    {% set settings = {"timezone": (own if has_own_times else inherited).timezone, "zones": {}} %}
    {% set has_own_zone = own.timezone != "UTC"
        or "freshness_timezone" in (model.config.get("meta") or {}) %}
    {% for name, given in arguments.items() %}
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
            else inherited.timezone if choices[0] == inherited[name] else settings.timezone
        }) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}
