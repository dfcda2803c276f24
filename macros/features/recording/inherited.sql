{# The parents that a table inherits from, each with its `state`: as this run has built it, or else
   as the run found it. A seed is static, whether or not it is recorded. #}
{% macro _parent_states(table) %}
    {% set run, parents = dbt_freshness._run(), [] %}
    {% for parent in dbt_freshness._inputs(table)
        if parent.propagates and not parent.is_seed and parent.fqn != table.fqn %}
        {% do parents.append({
            "fqn": parent.fqn,
            "gate": parent.gate,
            "state": parent.is_awaited and run.cache.built.get(parent.fqn) or run.cache.found.get(parent.fqn),
        }) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}


{# A query for one row: the `fresh_at`, `basis` and `unknown_parents` that a job which `started`
   then takes from `parents`. Where the basis is `unknown`, `fresh_at` is the latest it can be. #}
{% macro _inherited(parents, started) %}
    {% set sql = dbt_freshness._sql() %}
    {% set inputs %}
        (
            select
                parent_fqn, cast(fresh_at as {{ sql.instant_type }}) as fresh_at, basis,
                unknown_parents, 'always' as propagate, false as is_late
            from (
                values ('', cast(null as varchar), 'static', cast(null as varchar))
                {%- for parent in parents if not parent.gate %}
                    {%- set state = parent.state or {} %}
                    , ({{ dbt_freshness._literals([
                        parent.fqn, state.get("fresh_at"), state.get("basis"),
                        state.get("unknown_parents"),
                    ]) }})
                {%- endfor %}
            ) as parents (parent_fqn, fresh_at, basis, unknown_parents)
            {%- for parent in parents if parent.gate %}
                union all
                select
                    {{ dbt_freshness._literal(parent.fqn) }}, fresh_at, basis, unknown_parents,
                    'when_late',
                    coalesce(late_at < {{ started }}, false)
                from ({{ dbt_freshness._gated_state(parent) }}) as gated
            {%- endfor %}
        )
    {% endset %}
    select
        {{ sql.least.format("min(oldest_fresh_at), " ~ started) }} as fresh_at,
        case
            when min(undated) is not null
            then 'unknown'
            when min(oldest_fresh_at) is not null
            then 'inherited'
            when bool_and(coalesce(basis = 'static', false))
            then 'static'
            else 'job_start'
        end as basis,
        min(undated) as unknown_parents
    from ({{ dbt_freshness._inherit(inputs) }}) as inherited
{% endmacro %}


{# A parent's state, judged by the limits of the `when_late` table through which it is read. #}
{% macro _gated_state(parent) %}
    {% set sql, row = dbt_freshness._sql(), dict(parent.gate.settings.limits) %}
    {% set types = dbt_freshness._limit_columns() %}
    {% for name in dbt_freshness._state_columns().split(", ") %}
        {% do row.update({name: (parent.state or {}).get(name)}) %}
        {% do types.update({
            name: sql.instant_type if name.endswith(("_at", "_until")) else sql.text_type
        }) %}
    {% endfor %}
    {{ dbt_freshness._deadlines("(" ~ dbt_freshness._values([row], types) ~ ")") }}
{% endmacro %}
