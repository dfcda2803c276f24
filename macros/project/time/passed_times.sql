{# A node, with the time settings of its one parent if it is a view that has none and passes those
   columns on. A column is passed on unless some view on the way gives its name to an expression,
   or the view has been built and lacks it. That costs a query, so ask only where times count. #}
{% macro _with_passed_times(node) %}
    {% set roles, chain = ["event", "ingestion", "delivery", "processing"], [node] %}
    {% for _ in range(1000) %}
        {% set config = chain[-1].get("config") or {} %}
        {% set parent = config.get("materialized") in ("view", "ephemeral")
            and not config.get("event_time")
            and not modules.re.search(
                "freshness_(\\w+_time|timezone)\\b", (config.get("meta") or {}) | list | join(" ")
            ) and dbt_freshness._only_parent(chain[-1]) %}
        {% if not parent %} {% break %} {% endif %}
        {% do chain.append(parent) %}
    {% endfor %}
    {% set theirs = chain | length > 1 and dbt_freshness._settings(chain[-1]) %}
    {% if not theirs or theirs.time_problem %} {{ return(node) }} {% endif %}

    {% set code, times = chain[:-1] | map(attribute="raw_code") | join(" "), {} %}
    {% set keywords = [
        "select", "distinct", "where", "and", "or", "not", "on", "by", "when", "then", "else",
    ] %}
    {% for role in roles if theirs[role ~ "_time"] %}
        {# A name that follows any other word, or the end of an expression, is an alias. #}
        {% set names = modules.re.findall("\\w+", theirs[role ~ "_time"] | lower)
            | reject("in", keywords + ["as"]) | join("|") %}
        {% set before = modules.re.findall(
            "(\\w+|[)'\"])\\s+\"?(?:" ~ names ~ ")\\b", code | lower
        ) %}
        {% if not before | reject("in", keywords) | list %}
            {% do times.update({role: theirs[role ~ "_time"]}) %}
        {% endif %}
    {% endfor %}
    {% set is_deferred = node.get("defer_relation") and dbt_freshness._is_deferred(node) %}
    {% set relation = (node.defer_relation if is_deferred else node).relation_name %}
    {% set lacking = dbt_freshness._row_times(relation, times, theirs.timezone).faults
        if times and relation else {} %}

    {% set meta = {"freshness_timezone": theirs.timezone} if theirs.declares_timezone else {} %}
    {% for role in times if role not in lacking %}
        {% do meta.update({"freshness_" ~ role ~ "_time": times[role]}) %}
    {% endfor %}
    {% do meta.update(freshness_late_after=(theirs.late_after | int) ~ "s") if theirs.late_after %}
    {{ return(
        dict(node, meta=dict(meta, **(node.get("meta") or {})))
        if times | reject("in", lacking) | list else node
    ) }}
{% endmacro %}
