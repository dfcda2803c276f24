{# Refuse a value. `owner` is the node that has it, and that fails. Or else it has `mistakes`, a map
   that takes the first sentence on each setting, and then the caller goes on with none. #}
{% macro _setting_error(owner, key, value, accepted) %}
    {% set shown = "'" ~ value ~ "'" if value is string else value | string %}
    {% set sentence = "has %s: %s. It takes %s." % (key, shown[:200], accepted) %}
    {% if "mistakes" not in owner %} {% do dbt_freshness._node_error(owner, sentence) %} {% endif %}
    {% do owner.mistakes.setdefault(key.split(".")[0], sentence) %}
    {{ return(none) }}
{% endmacro %}


{% macro _node_error(node, problem) %}
    {% do exceptions.raise_compiler_error("dbt_freshness: %s %s" % (node.unique_id, problem)) %}
{% endmacro %}


{# Warn if a key of `meta` was meant to be one of the settings' `names`: nested, in another case or
   with other separators, with one slip of the finger, or cut short. #}
{% macro _warn_of_near_miss(node, typed, value, names) %}
    {% set letters = modules.re.sub("^dbt|[^a-z]", "", typed | lower) %}
    {% if letters[:2] not in ("fr", "fe", "re") %} {{ return(none) }} {% endif %}
    {% set meant = value | select("in", names) | list
        if letters == "freshness" and value is mapping else [] %}
    {% set slips = [letters] %}
    {% for position in range(letters | length) %}
        {% do slips.append(letters[:position] ~ letters[position + 1:]) %}
    {% endfor %}
    {% for name in names %}
        {% set right = "freshness" ~ name | replace("_", "") %}
        {% for position in range(right | length + 1)
            if right[:position] ~ right[position + 1:] in slips
            or (right[:position] == letters and position > 12) %}
            {% do meant.append(name) %}
        {% endfor %}
    {% endfor %}
    {% if meant %}
        {% do dbt_freshness._run().outbox.warnings.append(
            "%s has the meta key '%s', which is ignored. Did you mean 'freshness_%s'?"
            % (node.unique_id, typed, meant[0])
        ) %}
    {% endif %}
{% endmacro %}
