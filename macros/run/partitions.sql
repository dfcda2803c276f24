{# Measure and store the days from `start` to `end`, or else the partitions that may have changed.
   Returns a sentence for each table that could not be measured. #}
{% macro _fill_partitions(tables, start=none, end=none) %}
    {% set problems = [] %}
    {% for table in tables | unique(attribute="fqn", case_sensitive=true) %}
        {% do adapter.execute(dbt_freshness._sql().begin_observing ~ " select 1") %}
        {% set problem = dbt_freshness._measure_partitions(
            table, dbt_freshness._missed_by_partition(table), start, end
        ) %}
        {% do problems.append(
            "the partitions of %s were not measured: %s. Mend the table or its settings."
            % (table.fqn, problem | trim("."))
        ) if problem %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{# A query for the `label` and `missed_rows` of the partitions that lack input rows, or none.
   Only a `no_missed_rows` test says how a model's rows relate to its input's, so it needs one. #}
{% macro _missed_by_partition(table) %}
    {% set node, partitions, run = table.node, table.settings.partitions, dbt_freshness._run() %}
    {% set test = dbt_freshness._is_windowed(node)
        and graph.nodes.values() | selectattr("attached_node", "eq", node.unique_id)
            | selectattr("test_metadata.name", "eq", "no_missed_rows") | first %}
    {% set window = test and dbt_freshness._window_settings(node) %}
    {% set inputs = test and (
        test.depends_on.nodes | reject("eq", node.unique_id) | list or node.depends_on.nodes
    ) %}
    {% set reading_input = test and dict(node, depends_on={"nodes": inputs}) %}
    {% set input = test and dbt_freshness._only_parent(reading_input) %}
    {% set unchecked = "missed_rows of %s is unchecked" % table.fqn %}
    {% if not input or not input.relation_name or window.column != partitions.column
        or (window.grain, partitions.grain) == ("month", "day") %}
        {% if "missed_rows" in partitions.warn or "missed_rows" in partitions.error %}
            {% do run.outbox.warnings.append(
                unchecked ~ ". It needs a no_missed_rows test on the model, and partitions of"
                ~ " the window's column that are no finer than the window's grain."
            ) %}
        {% endif %}
        {{ return(none) }}
    {% endif %}

    {# `_missed_rows` raises an error for a column that it cannot read, so look first. #}
    {% set given = test.test_metadata.kwargs %}
    {% set theirs = dbt_freshness._settings(dbt_freshness._with_passed_times(input)) %}
    {% set ingestion_time = theirs.ingestion_time or window.ingestion_time %}
    {% set column = given.get("column")
        or (ingestion_time if window.column == window.ingestion_time else theirs.event_time)
        or window.column %}
    {% set problem = theirs.time_problem or dbt_freshness._row_times(
        input.relation_name, {"ingestion": ingestion_time, "partition": column}, "UTC"
    ).problem or dbt_freshness._row_times(
        table.relation, {"ingestion": window.ingestion_time, "partition": window.column}, "UTC"
    ).problem %}
    {% set query %}
        select
            {{ dbt_freshness._partition_label("partition_start", "zoned", partitions) }} as label,
            sum(missed_rows) as missed_rows
        from (
            {{ not problem and dbt_freshness._missed_rows(
                reading_input, table.relation, none, column,
                given.get("input_where"), given.get("row_count"), given.get("key"),
            ) }}
        ) as missed
        group by 1
    {% endset %}
    {% set types = {"label": dbt_freshness._sql().wall_type, "missed_rows": "bigint"} %}
    {% set answer = {"error": problem} if problem
        else dbt_freshness._attempt_rows(query, types | list) %}
    {% if answer.error %}
        {% do run.outbox.warnings.append(
            "%s: %s. Mend its no_missed_rows test." % (unchecked, answer.error | trim("."))
        ) %}
        {{ return(none) }}
    {% endif %}
    {{ return(dbt_freshness._values(answer.rows, types)) }}
{% endmacro %}
