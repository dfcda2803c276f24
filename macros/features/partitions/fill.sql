{# Measure and store a table's partitions, chosen as `_partition_scope` says. Returns why that
   failed, or none. #}
{% macro _measure_partitions(table, missed, start, end) %}
    {% set scope = dbt_freshness._readable_scope(table, missed, start, end) %}
    {{ return(scope.problem or dbt_freshness._try_statements(
        dbt_freshness._sql().tune_one_pass ~ dbt_freshness._store_partitions(table, scope),
        commit=true,
    )) }}
{% endmacro %}


{# The `_partition_scope` with the table's `times`, or only a `problem` if a column is amiss. #}
{% macro _readable_scope(table, missed, start, end) %}
    {% set window = table.settings.partitions %}
    {% set times = dbt_freshness._row_times(
        table.relation,
        dict({"partition": window.column}, **dbt_freshness._times_by_role(table.settings)),
        window.timezone,
    ) %}
    {% if times.problem %} {{ return({"problem": times.problem}) }} {% endif %}
    {% set error = window.not_null and dbt_freshness._attempt(
        [dbt_freshness._time_types(table.relation, window.not_null)]
    )[0].error %}
    {% if error %}
        {{ return({
            "problem": "%s could not be read (%s)" % (window.not_null | join(" or "), error)
        }) }}
    {% endif %}

    {% set scope = dbt_freshness._partition_scope(table, times, missed, start, end) %}
    {{ return(dict(scope, times=times)) }}
{% endmacro %}


{# Statements that replace the stored partitions of a scope, and move the table's mark. #}
{% macro _store_partitions(table, scope) %}
    {% set fqn = dbt_freshness._literal(table.fqn) %}
    {% set columns = [
        "partition_date", "month", "partition_start", "status", "failed_checks", "null_column",
        "null_percents", "is_closed", "usual_row_count", "least_row_count",
    ] + dbt_freshness._partition_measures() | list %}
    {% set judged %}
        select
            {{ fqn }}, '{{ table.settings.partitions.grain }}', {{ dbt_freshness._now() }},
            {{ columns | join(", ") }}
        from ({{ dbt_freshness._judged_partitions(table, scope.times, scope) }}) as judged
    {% endset %}
    {% set replaced = ("select " ~ fqn, ["fqn"], "stored.fqn = doomed.fqn") if scope.is_recut else (
        "select cast(label as date) from (%s) as labels" % scope.labels,
        ["day"],
        "stored.fqn = %s and stored.partition_date = doomed.day" % fqn,
    ) %}
    {% set mark = dict(scope.mark, fqn=table.fqn) %}
    {% set move_mark = dbt_freshness._store("partition_marks", [mark]) %}

    {# Two runs take turns. Wherever this stops, no mark vouches for rows that are not there. #}
    {{ dbt_freshness._sql().for_its_locks.format(move_mark) }}
    {% if scope.has_old_cut %}
        {{ dbt_freshness._store("partition_marks", [dict(dict.fromkeys(mark), fqn=table.fqn)]) }}
    {% endif %}
    {{ dbt_freshness._store(
        "partitions", judged, ["fqn", "grain", "measured_at"] + columns, replacing=replaced
    ) }}
    {{ move_mark }}
{% endmacro %}
