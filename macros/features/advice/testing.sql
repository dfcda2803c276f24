{# The model, seed, snapshot or source that a generic test is attached to. Inside the test `model`
   names the relation. Here it is still the test's own node. #}
{% macro _attached_table() %}
    {{ return(dbt_freshness._plan([model.attached_node or model.depends_on.nodes[-1]])[-1]) }}
{% endmacro %}


{# `{table, times, end}` for a test of one stage. `end` is the column at which the stage ends. #}
{% macro _stage_under_test(relation, stage) %}
    {% set table, stages = dbt_freshness._attached_table(), dbt_freshness._stages() %}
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
    {{ return({"table": table, "times": times, "end": times.columns[stages[stage][1]]}) }}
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
    {% set text = "cast(cast(({0}) / {1}.0 as decimal(18, 1)) as varchar) || ' {2}'".format %}
    {{ return("case when {0} < 120 then {1} when {0} < 7200 then {2} when {0} < 172800 then {3}
        else {4} end".format(
        seconds, text(seconds, 1, "seconds"), text(seconds, 60, "minutes"),
        text(seconds, 3600, "hours"), text(seconds, 86400, "days"),
    )) }}
{% endmacro %}
