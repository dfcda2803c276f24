{% macro utc_copy(column, timezone=none, alias=none) %}
    {% if not execute %} {{ return("null") }} {% endif %}
    {% set name = column is string and modules.re.match('(?:\\w+\\.)?("?)(\\w+)\\1$', column) %}
    {% if not (alias or name) %}
        {% do dbt_freshness._node_error(
            model,
            "calls utc_copy('" ~ column ~ "'), which is no plain column's name."
            ~ " Name the copy with alias='...'.",
        ) %}
    {% endif %}
    {% set zone = dbt_freshness._parse_timezone(timezone, model, "utc_copy's timezone") if timezone
        else dbt_freshness._row_settings("utc_copy()", {}).timezone %}
    {{ return("%s as %s" % (
        dbt_freshness._any_instant(column, zone),
        alias or name.group(1) ~ name.group(2) ~ "_utc" ~ name.group(1)
    )) }}
{% endmacro %}
