{# One row: the oldest `fresh_at` among a table's parents as recorded when its job began, how many
   of them have a known age, and which have none. Static parents count as neither. #}
{% macro _inherited(run, table, started, began) -%}
    {%- set sql, rows = run.sql, run.recent_ledger or dbt_freshness._recent_ledger() %}
    {%- set by_then = "effective_at <= %s and coalesce(recorded_at <= %s, true)" % (
        started,
        began,
    ) %}
    select
        min(case when drags then fresh_at end) as oldest_fresh_at,
        count(fresh_at) as known,
        string_agg(distinct case when fresh_at is null then fqn end, ',') as unknown_parents
    from
        (
            {%- for parent in table.parents if parent.propagates and parent.fqn != table.fqn %}
                {%- set fqn = "'%s'" % parent.fqn | replace("'", "''") %}
                {%- set state %}
            from (select 1) as one
            left join (
                {{ run.pending[parent.fqn].query if parent.fqn in run.pending
                    else dbt_freshness._newest_row(rows, fqn, "'job'", by_then) }}
            ) as job on true
            {%- if parent.table.is_source or parent.gate %}
            left join (
                {{ dbt_freshness._newest_row(
                    rows, fqn, dbt_freshness._literal(run.environment), by_then
                ) }}
            ) as observation on true
            {%- endif %}
                {%- endset %}
                {%- if parent.gate %}
                    select {{ fqn }} as fqn, fresh_at, basis, late_at < {{ started }} as drags
                    from
                        (
                            {{ dbt_freshness._gated_state(
                                parent,
                                state,
                                dbt_freshness._newest_row(rows, fqn, "'undated'", by_then),
                            ) }}
                        ) as gated
                {%- elif parent.table.is_source %}
                    {%- set observed = dbt_freshness._observation_rules() %}
                    select
                        {{ fqn }} as fqn,
                        case
                            when {{ observed }} then observation.fresh_at else job.fresh_at
                        end as fresh_at,
                        case when {{ observed }} then observation.basis else job.basis end as basis,
                        true as drags
                        {{ state }}
                {%- else %}
                    select {{ fqn }} as fqn, job.fresh_at, job.basis, true as drags {{ state }}
                    {%- endif %} {{ "union all" if not loop.last }}
            {%- else %}
                select
                    '' as fqn,
                    cast(null as {{ sql.instant_type }}) as fresh_at,
                    'static' as basis,
                    false as drags
            {%- endfor %}
        ) as parents
    where basis is distinct from 'static'
{%- endmacro %}


{# A parent's state, judged by the limits of the `when_late` table through which it is read. #}
{% macro _gated_state(parent, state, undated) %}
    {% set types = dbt_freshness._limit_columns() %}
    {% set query %}
        select
            {{ dbt_freshness._table_state() }},
            {% for name, value in parent.gate.settings.limits.items() %}
                cast({{ dbt_freshness._literals([value]) }} as {{ types[name] }})
                as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        {{ state }}
        left join ({{ undated }}) as undated on true
    {% endset %}
    {{ dbt_freshness._with_deadlines(query, "fresh_at, basis") }}
{% endmacro %}
