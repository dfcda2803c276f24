{# `{times, end}` for a test of one stage. `end` is the column at which the stage ends. #}
{% macro _stage_under_test(table, relation, stage) %}
    {% set stages = dbt_freshness._stages() %}
    {% if stage is not string or stage not in stages %}
        {% do dbt_freshness._setting_error(model, "stage", stage, stages | join(" or ")) %}
    {% endif %}
    {% do dbt_freshness._settings(table.node, needs=[
        "timezone", "late_after", stages[stage][0] ~ "_time", stages[stage][1] ~ "_time",
    ]) %}
    {% for role in stages[stage] if not table.settings[role ~ "_time"] %}
        {% do dbt_freshness._node_error(
            model, "needs the %s time of %s. Set freshness_%s_time in its meta."
            % (role, table.node.unique_id, role)
        ) %}
    {% endfor %}
    {% set times = dbt_freshness._row_times(
        relation, dbt_freshness._times_by_role(table.settings), table.settings.timezone
    ) %}
    {% if times.problem %}
        {% do dbt_freshness._node_error(
            model, "cannot test %s: %s" % (table.fqn, times.problem)
        ) %}
    {% endif %}
    {{ return({"times": times, "end": times.columns[stages[stage][1]]}) }}
{% endmacro %}


{# A test's query for the rows of some queries, which have a `message`, a number of `failures`
   and the `details`, a map from column to type. dbt shows only a count, so a test that is about to
   run fetches the rows here, logs their messages, and hands them on as values. #}
{% macro _findings(queries, details) %}
    {% if queries and flags.WHICH not in ("test", "build", "retry") %}
        {{ return("select * from (%s) as findings"
            % queries | join(") as findings union all select * from (")) }}
    {% endif %}
    {% set types = dict({"message": "varchar", "failures": "integer"}, **details) %}
    {% set rows = [] %}
    {% for query in queries %}
        {% for row in dbt_freshness._fetch(query) %}
            {% do rows.append(dict(zip(types, row))) %}
            {% do log("dbt_freshness: " ~ row.message, info=true) %}
        {% endfor %}
    {% endfor %}
    {{ return(dbt_freshness._values(rows, types)) }}
{% endmacro %}


{# Seconds as text for a message, such as `3.5 hours`. #}
{% macro _in_words(seconds) %}
    case
        {% for unit, size in {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}.items() %}
            {% if loop.last %} else
            {% else %} when {{ seconds }} >= {{ 2 * size }} then
            {% endif %}
                cast(cast(({{ seconds }}) / {{ size }}.0 as decimal(18, 1)) as varchar)
                || ' {{ unit }}'
        {% endfor %}
    end
{% endmacro %}
