{% macro prune(older_than=none, dry_run=false, force=false) %}
    {% set seconds = dbt_freshness._duration_seconds(
        older_than, {"unique_id": "prune"}, "older_than"
    ) %}
    {% set flags = {} %}
    {% for name, value in {"dry_run": dry_run, "force": force}.items() %}
        {% if value | string | lower not in ("true", "false") %}
            {% do dbt_freshness._setting_error(
                {"unique_id": "prune"}, name, value, "true or false"
            ) %}
        {% endif %}
        {% do flags.update({name: value | string | lower == "true"}) %}
    {% endfor %}
    {% do dbt_freshness._begin_operation("prune") %}

    {# Whole days only: a day is either stored for good or can be scored again. #}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._ledger() %}
    {% set horizon = dbt_freshness._fetch("select cast(%s as varchar) from (%s) as clock" % (
        sql.from_local.format(
            sql.local_date.format(sql.plus_seconds.format("now", -seconds), "timezone"), "timezone"
        ),
        dbt_freshness._clock(),
    ))[0][0] %}
    {% set old_rows %}
        select
            *,
            row_number() over (
                partition by fqn, stream, {{ dbt_freshness._is_ours() }}
                order by effective_at desc, id desc
            ) as position
        from {{ dbt_freshness._with_streams() }} as ledger
        where effective_at < cast('{{ horizon }}' as {{ sql.instant_type }})
            and kind is distinct from 'prune'
    {% endset %}
    {% set count = dbt_freshness._fetch(
        "select count(*) from (%s) as old_rows where position > 1" % old_rows
    )[0][0] %}

    {% if count and not flags.dry_run %}
        {% do dbt_freshness._settle_every_environment(flags.force) %}
        {# The marker tells every environment, later ones too, where the ledger has gaps.
           A row that came since the settling has not been counted yet, and stays. Where rows
           are sealed, the marker keeps the highest number from being deleted and given again. #}
        {% set error = dbt_freshness._try_statements(
            "%s %s delete from %s where id in (
                select id from (%s and not (%s)) as old_rows where position > 1
            );" % (
                dbt_freshness._append_rows([{
                    "kind": "prune",
                    "system": "dbt",
                    "fqn": dbt_freshness._ledger_names() | join("."),
                    "table_catalog": dbt_freshness._ledger_names()[0],
                    "table_schema": dbt_freshness._ledger_names()[1],
                    "table_name": "tbl_freshness",
                    "environment": dbt_freshness._run().context.environment,
                    "fresh_at": horizon,
                    "job_ended_at": dbt_freshness._run().context.stored.now,
                }]),
                adapter.dispatch("_seal_ledger", "dbt_freshness")(dbt_freshness._ledger_names()),
                ledger,
                old_rows,
                dbt_freshness._is_unsettled(),
            ),
            commit=true,
        ) %}
        {% if error %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: nothing was pruned (%s). Prune as the role that owns %s."
                % (error, ledger)
            ) %}
        {% endif %}
    {% endif %}
    {% do log("dbt_freshness: %s %d ledger rows from before %s." % (
        "would delete" if flags.dry_run else "deleted", count, horizon
    ), info=true) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{# Environments share the ledger, so each must have stored its KPIs before rows go. #}
{% macro _settle_every_environment(force) %}
    {% do dbt_freshness._settle_or_fail() %}
    {% set run = dbt_freshness._run() %}
    {% set own = run.cache.state_schema %}
    {% for (schema,) in dbt_freshness._fetch(dbt_freshness._sql().schemas_with_table.format(
        own[0] | replace("'", "''"), "freshness_state_environment"
    )) if schema != own[1] %}
        {% do run.cache.update(state_schema=[own[0], schema]) %}
        {% set its = dbt_freshness._attempt(["select format_version from %s where ledger = %s" % (
            dbt_freshness._state("environment"), dbt_freshness._literal(dbt_freshness._ledger())
        )])[0] %}
        {% set error = its.error or its.value and (
            "a later release of the package wrote it"
            if its.value | int > dbt_freshness._format_version()
            else "an earlier release wrote it, so run dbt once for that target"
            if its.value | int < dbt_freshness._format_version()
            else dbt_freshness._settle(in_slices=true)
        ) %}
        {% if error and not force %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: nothing was pruned, because the history in %s"
                " could not be settled (%s)."
                % (schema, error)
                ~ " Prune as a role that may write there, or pass force: true to"
                " let that environment"
                ~ " lose the KPIs that it has not stored yet."
            ) %}
        {% endif %}
    {% endfor %}
    {% do run.cache.update(state_schema=own) %}
{% endmacro %}
