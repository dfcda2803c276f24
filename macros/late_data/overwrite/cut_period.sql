{# An input that drops its old rows can begin in the middle of a period. That period's total then
   comes back too small, looks like any other, and would replace the complete one. `oldest` is the
   oldest value that the query returned, whose rows are about to be written. #}
{% macro _refuse_cut_period(overwrite, oldest, input_columns) %}
    {% set window, time = overwrite.window, overwrite.window.time %}
    {# A period starts on a whole minute. Most other times do not, which saves the look. #}
    {% if modules.re.search(":\\d\\d:(?!00)|\\.0*[1-9]", oldest) %} {{ return(none) }} {% endif %}
    {% set value = "cast('%s' as %s)" % (oldest, time.type) %}
    {% set start = dbt_freshness._instant(value, time.kind, window.timezone) %}

    {% set inputs = dbt_freshness._filtered_inputs(input_columns) %}
    {# Where the model makes a column of that name itself, a joined table's may be another one. #}
    {% set aliases = modules.re.findall('\\bas\\s+("?\\w+"?)', model.compiled_code | lower) %}
    {% set is_unclear = not (dbt_freshness._only_parent(model) or {}).relation_name
        and inputs | map(attribute="column") | map("lower") | select("in", aliases) | list %}
    {% if not inputs or is_unclear %} {{ return(none) }} {% endif %}
    {% for input in inputs
        if dbt_freshness._reaches_back(input.relation, input.column, input.kind, window, start) %}
        {{ return(none) }}
    {% endfor %}

    {# Older stored rows show that the inputs once reached further back. #}
    {% set conditions = [] %}
    {% for operator in ["=", "<"] %}
        {% do conditions.append("exists (select 1 from %s where %s %s %s)" % (
            overwrite.target, time.value, operator, value
        )) %}
    {% endfor %}
    {% set backfill_from = var("dbt_freshness_backfill_from", none) %}
    {% if backfill_from %}
        {% do conditions.append("%s <> %s" % (start, dbt_freshness._local_moment(
            backfill_from, "dbt_freshness_backfill_from", window.timezone
        ))) %}
    {% endif %}
    {% if dbt_freshness._fetch("select 1 where " ~ conditions | join(" and ")) %}
        {% do dbt_freshness._node_error(
            overwrite.node,
            "would replace its rows with %s = %s, but its inputs now begin after that. "
            % (window.column, oldest)
            ~ "Nothing was changed. Shorten freshness_window.lookback, or filter out the periods "
            ~ "that the inputs hold only in part. If this one is whole, run once with the var "
            ~ "dbt_freshness_backfill_from set to '%s'." % oldest,
        ) %}
    {% endif %}
{% endmacro %}


{# Whether a relation has a row at or before an instant. Most have one in the day before it. #}
{% macro _reaches_back(relation, column, kind, window, instant) %}
    {% set compare = dbt_freshness._compare_time %}
    {% set day_before = dbt_freshness._sql().plus_seconds.format(instant, -86400) %}
    {% for near in [compare(column, kind, window.timezone, ">=", day_before), "true"]
        if dbt_freshness._fetch("select 1 from %s where %s and %s limit 1" % (
            relation, compare(column, kind, window.timezone, "<=", instant), near
        )) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
