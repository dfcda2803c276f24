{# A zone's name in its proper spelling. Offsets are refused: the engines disagree on their sign. #}
{% macro _parse_timezone(value, node, key) %}
    {% if value is none %} {{ return("UTC") }} {% endif %}
    {% set typed = value | string | trim | lower | replace(" ", "_") %}
    {% for name in modules.pytz.all_timezones if name.lower() == typed %}
        {# Postgres reads these four as fixed offsets, with no daylight saving. #}
        {{ return({
            "CET": "Europe/Brussels", "MET": "Europe/Brussels",
            "EET": "Europe/Athens", "WET": "Europe/Lisbon",
        }.get(name, name)) }}
    {% endfor %}
    {% do dbt_freshness._setting_error(
        node, key, value, "the name of a time zone, such as UTC or America/New_York"
    ) %}
{% endmacro %}
