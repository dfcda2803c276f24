{% test is_fresh(model, allow_warn=true) %}
    {% if not dbt_freshness._open_verdicts() %}
        {{ return("select 1 as unused where false") }}
    {% endif %}
    {% set table = dbt_freshness._tested_table() %}

    {% set now, unwritten = dbt_freshness._now(), [] %}
    {% set pending = dbt_freshness._run().outbox.pending %}
    {% for read in [table] + (table.parents if table.is_view else []) if read.fqn in pending %}
        {% do unwritten.append(pending[read.fqn].row) %}
    {% endfor %}
    {# `dbt test` records nothing, so a source is read now and not judged by an old observation. #}
    {% if table.is_source and flags.WHICH == "test" %}
        {% set moment = dbt_freshness._fetch("select cast(%s as varchar)" % now)[0][0] %}
        {% set now = dbt_freshness._moment(moment, "the warehouse's clock") %}
        {% set measures = dbt_freshness._measure([table.node]) %}
        {% set unwritten = dbt_freshness._observations(measures, moment) %}
    {% endif %}
    {% set checks = dbt_freshness._checks_for_test(table, now) %}

    select
        {{ dbt_freshness._literal(table.fqn) }} as fqn,
        coalesce(status, 'never_built') as status,
        fresh_at,
        data_age_seconds,
        cause,
        root_cause_fqn,
        case
            when status = 'no_limit' then 'Set freshness_error_after or a schedule.' else problem
        end as problem
    from (select 1) as one
    left join ({{ dbt_freshness._current(now, table.fqn, unwritten, checks) }}) as verdict on true
    where status is null or status not in ('pass' {{ ", 'warn'" if allow_warn }})
{% endtest %}
