{# Ledger rows for what changes a table's age and is no build. Each macro gives statements. #}
{# `--empty` and `--sample` are no refresh, and a table that they have cut down has no age. #}
{% macro _insert_trial(table) %}
    {% set is_sample, now = invocation_args_dict.get("sample"), dbt_freshness._now() %}
    {% set is_cut = model.depends_on.get("nodes")
        and (is_sample or dbt_freshness._is_built_anew()) %}
    {% if table.is_view and not is_cut %} {{ return("") }} {% endif %}
    {% set is_empty = ("false" if is_sample else "true") if table.is_view
        else "not exists (select 1 from %s)" % table.relation %}
    {% do dbt_freshness._look_at(
        [table.fqn] if model.config.materialized == "materialized_view" else []
    ) %}
    {% do dbt_freshness._note_new_definition(table) %}
    {% set row = dict(
        dbt_freshness._signature(dbt_freshness._run(), table),
        kind="trial",
        basis="unknown",
        reads=none if table.is_view else dbt_freshness._reads_to_store(table),
        problem="it was last built with %s. Build it again, with --full-refresh if incremental."
            % ("--sample" if is_sample else "--empty"),
    ) %}
    {{ return(dbt_freshness._append(
        row | list + ["fresh_at", "job_ended_at", "is_empty"],
        "select %s, %s, %s, %s where %s" % (
            dbt_freshness._literals(row.values()), now, now, is_empty,
            "true" if is_cut else is_empty
        ),
    )) }}
{% endmacro %}


{# A clone is as old as the table that it was made from. #}
{% macro _insert_clone(table) %}
    {% set run, now = dbt_freshness._run(), dbt_freshness._now() %}
    {% set origin = dbt_freshness._names(model.defer_relation).fqn %}
    {% do dbt_freshness._look_at([origin]) %}
    {% set signature = dbt_freshness._signature(run, table) %}
    {% set query %}
        select
            {{ dbt_freshness._literals(signature.values()) }},
            'clone',
            {{ now }},
            fresh_at,
            case when basis = 'inherited' then 'cloned' else basis end,
            unknown_parents,
            case
                when basis = 'unknown' then 'it is a clone of a table of unknown age. Build it.'
            end,
            not exists (select 1 from {{ table.relation }})
        from (
            {{ dbt_freshness._inherited([{"fqn": origin, "state": run.cache.found[origin]}], now) }}
        ) as age
    {% endset %}
    {{ return(dbt_freshness._append(signature | list + [
        "kind", "job_ended_at", "fresh_at", "basis", "unknown_parents", "problem", "is_empty",
    ], query)) }}
{% endmacro %}


{# Another system's report on a model makes it no fresher than its last build, until it has been
   weighed against what the model's parents were when the reported job began, and against its own
   rows where those date a build. Parents go first. #}
{% macro _weigh_reports(tables) %}
    {% set run = dbt_freshness._run() %}
    {% set models = tables | rejectattr("is_view") | rejectattr("is_deferred")
        | selectattr("depth") | list %}
    {% do dbt_freshness._look_at(models | map(attribute="fqn")) %}
    {% for table in models if run.cache.found[table.fqn].reported_fresh_at %}
        {% set report, parents = run.cache.found[table.fqn], dbt_freshness._parent_states(table) %}
        {% set instant = "cast('%%s' as %s)" % dbt_freshness._sql().instant_type %}
        {% set states = dbt_freshness._states(
            [table.fqn] + parents | map(attribute="fqn") | list,
            dbt_freshness._with_streams(),
            instant % report.reported_start,
        ) %}
        {% for parent in parents %} {% do parent.update(state=states[parent.fqn]) %} {% endfor %}
        {% set age = dbt_freshness._inherited(parents, instant % report.reported_start) %}
        {% if table.is_dated_by_rows %}
            {% do dbt_freshness._rows_or_none(dbt_freshness._sql().begin_observing ~ " select 1") %}
            {% set measure = dbt_freshness._measure([table.node], true, with_previous=false)[0] %}
            {% do dbt_freshness._store_future_times() %}
            {% set age = dbt_freshness._capped_by_own_rows(age, measure, report) %}
        {% endif %}
        {% set signature = dict(
            dbt_freshness._signature(run, table), reads=dbt_freshness._reads_to_store(table)
        ) %}
        {% set query %}
            select
                {{ dbt_freshness._literals(signature.values()) }},
                'weighed',
                {{ instant % report.reported_start }},
                {{ instant % report.reported_end }},
                least(fresh_at, {{ instant % report.reported_fresh_at }}),
                basis,
                unknown_parents
            from ({{ age }}) as age
        {% endset %}
        {% set error = dbt_freshness._try_statements(dbt_freshness._append(
            signature | list + [
                "kind", "job_started_at", "job_ended_at", "fresh_at", "basis", "unknown_parents",
            ],
            query,
        ), commit=true) %}
        {% if error %}
            {% do run.outbox.warnings.append(
                "the report on %s was not weighed (%s). It keeps the age of its last build."
                % (table.fqn, error)
            ) %}
        {% endif %}
        {% do run.cache.found.pop(table.fqn) %}
        {% do dbt_freshness._look_at([table.fqn]) %}
    {% endfor %}
{% endmacro %}
