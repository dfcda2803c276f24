{# The model, seed, snapshot or source that a generic test is attached to. Inside the test `model`
   names the relation. Here it is still the test's own node. #}
{% macro _attached_table() %}
    {{ return(dbt_freshness._plan([model.attached_node or model.depends_on.nodes[-1]])[-1]) }}
{% endmacro %}


{# `{table, times, end}` for a test of one stage. `end` is the column at which the stage ends.
   Periods are counted back from its newest value, so a stalled table is still tested. #}
{% macro _stage_under_test(relation, stage) %}
    {% set table, stages = dbt_freshness._attached_table(), dbt_freshness._stages() %}
    {% if stage is not string or stage not in stages %}
        {% do dbt_freshness._setting_error(model, "stage", stage, stages | join(" or ")) %}
    {% endif %}
    {% for role in stages[stage] if not table.settings[role ~ "_time"] %}
        {% do dbt_freshness._late_data_error(
            model, "needs the %s time of %s. Set freshness_%s_time in its meta."
            % (role, table.node.unique_id, role)
        ) %}
    {% endfor %}
    {% set times = dbt_freshness._row_times(relation, table.settings) %}
    {% if times.problem %}
        {% do dbt_freshness._late_data_error(
            model, "cannot test %s: %s" % (table.fqn, times.problem)
        ) %}
    {% endif %}
    {{ return({"table": table, "times": times, "end": times.columns[stages[stage][1]]}) }}
{% endmacro %}


{# dbt shows only a count, so this logs each row's `message` before it returns the query. #}
{% macro _with_messages(query) %}
    {% if flags.WHICH in ("test", "build", "retry") %}
        {% set said = dbt_freshness._attempt(
            ["select string_agg(message, ' ') from (%s) as findings" % query]
        )[0].value %}
        {% if said %} {% do log("dbt_freshness: " ~ said, info=true) %} {% endif %}
    {% endif %}
    {{ return(query) }}
{% endmacro %}


{# Seconds as text for a message, such as `3.5 hours`. #}
{% macro _in_words(seconds) %}
    {% set text = "cast(cast(({0}) / {1}.0 as decimal(18, 1)) as text) || ' {2}'".format %}
    {{ return("case when {0} < 120 then {1} when {0} < 7200 then {2} when {0} < 172800 then {3}
        else {4} end".format(
        seconds, text(seconds, 1, "seconds"), text(seconds, 60, "minutes"),
        text(seconds, 3600, "hours"), text(seconds, 86400, "days"),
    )) }}
{% endmacro %}
