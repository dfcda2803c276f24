{# A query for one row: the views' clock, and the time zone of their days. #}
{% macro _clock(now=none) %}
    {{ return("select %s as now, timezone, pruned_before from %s" % (
        now or "coalesce(fixed_now, %s)" % dbt_freshness._sql().view_clock,
        dbt_freshness._state("environment"),
    )) }}
{% endmacro %}


{# A query for every table that this environment knows: those in the state, and those that other
   systems have reported since it was settled. A report revives a retired table.

   `with_changes` adds what else the unsettled rows tell: how far back a table's reach, as
   `first_change`, and before when rows have been pruned, as `horizon`. #}
{% macro _known_tables(with_changes=false) -%}
    {%- set tables = dbt_freshness._state("declarations") %}
    {%- set is_report = "system is distinct from 'dbt'" %}
    with
        new_rows as (
            select
                ledger.fqn,
                {%- for name in ("table_catalog", "table_schema", "table_name") %}
                    max(case when {{ is_report }} then ledger.{{ name }} end) as {{ name }},
                {%- endfor %}
                {%- if with_changes %}
                    min(
                        case
                            when stream in ('job', 'undated', tables.environment)
                            then coalesce(observed_since, effective_at)
                        end
                    ) as first_change,
                    max(case when kind = 'prune' then fresh_at end) as horizon,
                {%- endif %}
                bool_or({{ is_report }}) as is_reported
            from {{ dbt_freshness._with_streams() }} as ledger
            {%- if with_changes %}
                left join {{ tables }} as tables on ledger.fqn = tables.fqn
            {%- endif %}
            where
                {{ dbt_freshness._is_unsettled() }} and ledger.fqn is not null
                {%- if not with_changes %} and {{ is_report }} {% endif %}
            group by ledger.fqn
        ),

        all_tables as (
            select
                {%- for name in ("fqn", "table_catalog", "table_schema", "table_name") %}
                    coalesce(
                        declared.{{ name }}, cursors.{{ name }}, new_rows.{{ name }}
                    ) as {{ name }},
                {%- endfor %}
                {%- if with_changes %} first_change, max(horizon) over () as horizon, {%- endif %}
                environment,
                coalesce(resource_type, 'external') as resource_type,
                -- Retiring a table changes its type, and must not change whose fault its past was.
                coalesce(split_part(unique_id, '.', 1) in ('source', 'seed'), false) as is_source,
                coalesce(resource_type in ('model', 'snapshot') and depth > 0, false) as is_derived,
                coalesce(is_view, false) as is_view,
                coalesce(is_listed, true) as is_listed,
                coalesce(depth, 0) as depth,
                case
                    when is_reported then null else nullif(retired_at, revived_from)
                end as retired_at,
                case when is_reported then retired_at else revived_from end as revived_from,
                scored_until,
                rescore_from,
                is_reported or coalesce(declared.fqn, cursors.fqn) is not null as is_known
            from {{ tables }} as declared
            full join {{ dbt_freshness._state("cursors") }} as cursors on declared.fqn = cursors.fqn
            full join new_rows on coalesce(declared.fqn, cursors.fqn) = new_rows.fqn
        )

    select *
    from all_tables
    where is_known
{%- endmacro %}
