{# At the end of a run: the partitions of what it built, and of the sources upstream. #}
{% macro _fill_partitions_of_run(results) %}
    {% set run, chosen = dbt_freshness._run(), [] %}
    {% if not run.tables.values() | selectattr("settings.partitions") | list %}
        {{ return("") }}
    {% endif %}
    {% set built = results | selectattr("status", "eq", "success")
        | map(attribute="node.unique_id") | list %}
    {% for table in dbt_freshness._plan(selected_resources) if table.settings.partitions
        and not table.is_ephemeral and (table.is_source or table.node.unique_id in built) %}
        {% do chosen.append(table) %}
    {% endfor %}
    {% do run.warnings.extend(dbt_freshness._fill_partitions(chosen)) %}
{% endmacro %}


{# Measure and store the days from `start` to `end`, or else the partitions that may have changed.
   Returns a sentence for each table that could not be measured. #}
{% macro _fill_partitions(tables, start=none, end=none) %}
    {% set sql, problems = dbt_freshness._sql(), [] %}
    {% for table in tables | unique(attribute="fqn", case_sensitive=true) %}
        {% set window = table.settings.partitions %}
        {% if sql.begin_observing %} {% do adapter.execute(sql.begin_observing) %} {% endif %}
        {% set times = dbt_freshness._row_times(
            table.relation, table.settings, partition=window.column, also=window.not_null
        ) %}
        {% set scope = times if times.problem
            else dbt_freshness._partition_scope(table, times, start, end) %}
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


{# Statements that replace the stored partitions of a scope. The first one locks the table's mark,
   so that two runs take turns. #}
{% macro _store_partitions(table, times, scope) %}
    {% set state, fqn = dbt_freshness._state, dbt_freshness._literal(table.fqn) %}
    {% set columns = [
        "partition_date", "month", "partition_start", "status", "failed_checks", "null_column",
        "null_percents",
    ] + dbt_freshness._partition_measures() | list %}
    {% set values = [fqn, "'%s'" % table.settings.partitions.grain, dbt_freshness._now()] %}
    {% set mark = dbt_freshness._insert(state("partition_marks"), [dict(scope.mark, fqn=table.fqn)])
        ~ " on conflict (fqn) do update set cut_by = excluded.cut_by,
        filled_at = excluded.filled_at, seen_until = excluded.seen_until" %}
    {{ mark }}
    ;
    delete from {{ state("partitions") }}
    where
        fqn = {{ fqn }}
        {% if not scope.is_recut %}
            and partition_date in (select cast(label as date) from ({{ scope.labels }}) as labels)
        {% endif %}
    ;
    insert into {{ state("partitions") }} (fqn, grain, measured_at, {{ columns | join(", ") }})
    select {{ (values + columns) | join(", ") }}
    from ({{ dbt_freshness._judged_partitions(table, times, scope) }}) as judged
    ;
{% endmacro %}
