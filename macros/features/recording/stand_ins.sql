{# Ledger rows for what changes a table's age and is no build. Each macro gives a statement. #}
{# `--empty` and `--sample` are no refresh, and a table that they have cut down has no age. #}
{% macro _insert_trial(table) %}
    {% set run, now = dbt_freshness._run(), dbt_freshness._now() %}
    {% set is_sample = run.context.is_sample %}
    {% set is_cut = model.depends_on.get("nodes")
        and (is_sample or dbt_freshness._is_built_anew()) %}
    {% if table.is_view and not is_cut %} {{ return("") }} {% endif %}
    {% set is_empty = ("false" if is_sample else "true") if table.is_view
        else "not exists (select 1 from " ~ table.relation ~ ")" %}
    {% set is_materialized_view = table.materialized == "materialized_view" %}
    {% do dbt_freshness._look_at([table.fqn] if is_materialized_view else []) %}
    {% set is_kept = is_materialized_view and dbt_freshness._note_definition(table).is_kept %}
    {% set outside = is_kept and run.cache.found[table.fqn].outside %}
    {% set row = dict(
        dbt_freshness._signature(run, table),
        kind="trial",
        basis="unknown",
        reads=none if table.is_view else dbt_freshness._reads_to_store(table, outside),
        problem="it was last built with " ~ ("--sample" if is_sample else "--empty")
            ~ ". Build it again, with --full-refresh if incremental.",
    ) %}
    {% set query %}
        select {{ dbt_freshness._literals(row.values()) }}, {{ now }}, {{ now }}, {{ is_empty }}
        where {{ "true" if is_cut else is_empty }}
    {% endset %}
    {{ dbt_freshness._append(row | list + ["fresh_at", "job_ended_at", "is_empty"], query) }}
{% endmacro %}


{# A clone is as old as the table that it was made from. #}
{% macro _insert_clone(table) %}
    {% set run, now = dbt_freshness._run(), dbt_freshness._now() %}
    {% set instant = dbt_freshness._sql().instant_type %}
    {% set origin = dbt_freshness._names(model.defer_relation).fqn %}
    {% do dbt_freshness._look_at([origin, table.fqn]) %}
    {% set parent = {"fqn": origin, "state": run.cache.found[origin]} %}
    {% set age = dbt_freshness._inherited([parent], now) %}
    {% set row = dict(
        dbt_freshness._signature(run, table),
        kind="clone",
        basis="cloned" if age.basis == "inherited" else age.basis,
        unknown_parents=age.unknown_parents,
        problem="it is a clone of a table of unknown age. Build it." if age.undated else none,
    ) %}
    {% set query %}
        select
            {{ dbt_freshness._literals(row.values()) }},
            coalesce(cast({{ dbt_freshness._literal(age.fresh_at) }} as {{ instant }}), {{ now }}),
            {{ now }},
            not exists (select 1 from {{ table.relation }})
    {% endset %}
    {{ dbt_freshness._append(row | list + ["fresh_at", "job_ended_at", "is_empty"], query) }}
{% endmacro %}
