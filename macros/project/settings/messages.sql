{% macro _setting_error(node, key, value, accepted) %}
    {% do exceptions.raise_compiler_error(
        "dbt_freshness: %s has %s: %r. It takes %s." % (node.unique_id, key, value, accepted)
    ) %}
{% endmacro %}


{# The known key that a typed one was meant to be, or none: the same letters in another case or
   with other separators, one slip of the finger, or the key cut short. #}
{% macro _near_miss(typed, known_keys) %}
    {% set letters = modules.re.sub("[^a-z]", "", typed | string | lower) %}
    {% if not letters.startswith(("fr", "fe", "re", "dbtfr")) %} {{ return(none) }} {% endif %}
    {% set letters = letters[3:] if letters.startswith("dbt") else letters %}
    {% set slips = [letters] %}
    {% for position in range(letters | length) %}
        {% do slips.append(letters[:position] ~ letters[position + 1:]) %}
    {% endfor %}
    {% for key in known_keys %}
        {% set right = key | replace("_", "") %}
        {% if right in slips or (right.startswith(letters) and letters | length > 12) %}
            {{ return(key) }}
        {% endif %}
        {% for position in range(right | length)
            if right[:position] ~ right[position + 1:] in slips %}
            {{ return(key) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro _node_error(node, problem) %}
    {% do exceptions.raise_compiler_error("dbt_freshness: %s %s" % (node.unique_id, problem)) %}
{% endmacro %}
