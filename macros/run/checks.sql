{# At the end of a run: measure the partitions of what it built and of the sources it looked at.
   Record their verdicts, and those of the groups that the run's end has measured. #}
{% macro _check_tables_of_run(built) %}
    {% set run, partitioned, grouped = dbt_freshness._run(), [], [] %}
    {% set tables = run.cache.tables.values() | list %}
    {% set tables = tables | selectattr("settings.partitions") | list
        + tables | selectattr("settings.group_by") | rejectattr("settings.partitions") | list %}
    {% if not tables %} {{ return("") }} {% endif %}
    {% for table in tables if not table.is_ephemeral %}
        {% set is_built = table.node.unique_id in built %}
        {% if table.settings.partitions
            and (is_built or (table.is_source and table.fqn in run.cache.found)) %}
            {% do partitioned.append(table) %}
        {% elif table.settings.group_by and (is_built or table.is_view) %}
            {% do grouped.append(table) %}
        {% endif %}
    {% endfor %}
    {% do run.outbox.warnings.extend(dbt_freshness._fill_partitions(partitioned)) %}
    {% do dbt_freshness._record_checks(partitioned + grouped) %}
{% endmacro %}


{# Let what has been measured of these tables' groups and partitions count from now on. #}
{% macro _record_checks(tables) %}
    {% set run, fqns = dbt_freshness._run(), [] %}
    {% for table in tables if table.settings.group_by
        or (table.settings.partitions and table.settings.partitions.if_missing) %}
        {% do fqns.append(table.fqn) %}
    {% endfor %}
    {% set error = fqns and run.context.can_write_state and dbt_freshness._try_statements(
        dbt_freshness._renew_checks(dbt_freshness._literals(fqns)), commit=true
    ) %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "the groups and partitions of %d tables, from %s on, keep their last verdicts (%s)."
            " The next run tries again." % (fqns | length, fqns[0], error)
        ) %}
    {% endif %}
{% endmacro %}


{# Statements that do so for `fqns`: a list of texts as SQL, or a query. #}
{% macro _renew_checks(fqns) %}
    {% set now = dbt_freshness._now() %}
    {% set chosen %}
        select fqn from {{ dbt_freshness._state("declarations") }} where fqn in ({{ fqns }})
    {% endset %}
    {{ dbt_freshness._sql().tune_heavy_queries }}
    {{ dbt_freshness._store_checks(dbt_freshness._outlook(chosen, now), chosen, now) }}
{% endmacro %}
