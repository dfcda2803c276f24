{# A query for the engine's type names of expressions over a relation, separated by `|`.
   It reads no row. Run it through `_attempt`, and pass each name to `_time_kind`. #}
{% macro _time_types(relation, expressions) %}
    {% set type_name, names, columns = dbt_freshness._sql().type_name, [], [] %}
    {% for expression in expressions %}
        {% do columns.append("%s as time_%d" % (dbt_freshness._users_sql(expression), loop.index)) %}
        {% do names.append(type_name.format("time_%d" % loop.index)) %}
    {% endfor %}
    {{ return(
        "select %s from (select 1) as one left join (select %s from %s limit 0) as no_rows on true"
        % (names | join(" || '|' || "), columns | join(", "), relation)
    ) }}
{% endmacro %}


{# `zoned`, `zoneless`, `date` or `text`; none for a type that cannot hold a time. #}
{% macro _time_kind(type_name) %}
    {% set name = modules.re.sub("\\(\\d+\\)", "", type_name | lower) %}
    {{ return(
        "zoned" if name in ("timestamp with time zone", "timestamptz_ns")
        else "zoneless" if modules.re.match("timestamp(_[mn]?s| without time zone)?$", name)
        else "date" if name == "date"
        else "text" if name in ("text", "varchar", "char", "character", "character varying")
        else none
    ) }}
{% endmacro %}
