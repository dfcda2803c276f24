{# At the end of a run: the partitions of what it built, and of the sources upstream. #}
{% macro _fill_partitions_of_run(results) %}
    {% set run, chosen = dbt_freshness._run(), [] %}
    {% if not run.cache.tables.values() | selectattr("settings.partitions") | list %}
        {{ return("") }}
    {% endif %}
    {% set built = results | selectattr("status", "eq", "success")
        | map(attribute="node.unique_id") | list %}
    {% for table in dbt_freshness._plan(selected_resources) if table.settings.partitions
        and not table.is_ephemeral and (table.is_source or table.node.unique_id in built) %}
        {% do chosen.append(table) %}
    {% endfor %}
    {% do run.outbox.warnings.extend(dbt_freshness._fill_partitions(chosen)) %}
{% endmacro %}


{# Measure and store the days from `start` to `end`, or else the partitions that may have changed.
   Returns a sentence for each table that could not be measured. #}
{% macro _fill_partitions(tables, start=none, end=none) %}
    {% set sql, problems = dbt_freshness._sql(), [] %}
    {% for table in tables | unique(attribute="fqn", case_sensitive=true) %}
        {% set window = table.settings.partitions %}
        {% if sql.begin_observing %} {% do adapter.execute(sql.begin_observing) %} {% endif %}
        {% set times = dbt_freshness._row_times(
            table.relation,
            dict({"partition": window.column}, **dbt_freshness._times_by_role(table.settings)),
            window.timezone,
        ) %}
        {% set error = window.not_null and not times.problem and dbt_freshness._attempt(
            [dbt_freshness._time_types(table.relation, window.not_null)]
        )[0].error %}
        {% set scope = times if times.problem
            else {"problem": "%s could not be read (%s)" % (window.not_null | join(" or "), error)}
            if error else dbt_freshness._partition_scope(table, times, start, end) %}
        {% set problem = scope.problem or dbt_freshness._try_statements(
            sql.tune_one_pass ~ dbt_freshness._store_partitions(table, times, scope), commit=true
        ) %}
        {% if problem %}
            {% do problems.append(
                "the partitions of %s were not measured: %s. Mend the table or its settings."
                % (table.fqn, problem | trim("."))
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{# Statements that replace the stored partitions of a scope, and move the table's mark. #}
{% macro _store_partitions(table, times, scope) %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set fqn = dbt_freshness._literal(table.fqn) %}
    {% set columns = [
        "partition_date", "month", "partition_start", "status", "failed_checks", "null_column",
        "null_percents",
    ] + dbt_freshness._partition_measures() | list %}
    {% set values = [fqn, "'%s'" % table.settings.partitions.grain, dbt_freshness._now()] %}
    {% set mark = dbt_freshness._store("partition_marks", [dict(scope.mark, fqn=table.fqn)]) %}
    {% set swap = dbt_freshness._swap_rows(
        state("partitions"),
        ["fqn", "grain", "measured_at"] + columns,
        "select %s from (%s) as judged" % (
            (values + columns) | join(", "), dbt_freshness._judged_partitions(table, times, scope)
        ),
        doomed=("select " ~ fqn, ["fqn"]) if scope.is_recut
            else ("select cast(label as date) from (%s) as labels" % scope.labels, ["day"]),
        match="stored.fqn = doomed.fqn" if scope.is_recut
            else "stored.fqn = %s and stored.partition_date = doomed.day" % fqn,
    ) %}
    {% if sql.has_transactions %}
        {# Writing the mark locks it, so that two runs take turns. #}
        {{ mark }} {{ swap }}
    {% else %}
        {# Wherever this stops, no mark vouches for rows that are not there. #}
        {% if scope.has_old_cut %}
            delete from {{ state("partition_marks") }}
            where fqn = {{ fqn }}
            ;
        {% endif %}
        {{ swap }} {{ mark }}
    {% endif %}
{% endmacro %}
