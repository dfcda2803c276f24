{# A query for one row: the views' clock, and the time zone of their days. #}
{% macro _clock(now=none) %}
    {{ return("select %s as now, timezone, pruned_before from %s" % (
        now or "coalesce(fixed_now, %s)" % dbt_freshness._sql().view_clock,
        dbt_freshness._state("environment"),
    )) }}
{% endmacro %}


{# A query for the tables that other systems have reported since the state was last settled. #}
{% macro _newly_reported() -%}
    select
        fqn,
        max(table_catalog) as table_catalog,
        max(table_schema) as table_schema,
        max(table_name) as table_name
    from {{ dbt_freshness._ledger() }}
    where {{ dbt_freshness._is_unsettled() }} and system is distinct from 'dbt' and fqn is not null
    group by fqn
{%- endmacro %}


{# A query for every table that this environment knows, with any further `stored_columns`.
   A report revives a retired table. #}
{% macro _known_tables(stored_columns=[]) -%}
    select
        fqn,
        {%- for name in stored_columns %} {{ name }}, {%- endfor %}
        {%- for name in ("table_catalog", "table_schema", "table_name") %}
            coalesce(stored.{{ name }}, reported.{{ name }}) as {{ name }},
        {%- endfor %}
        environment,
        coalesce(resource_type, 'external') as resource_type,
        coalesce(is_view, false) as is_view,
        coalesce(is_listed, true) as is_listed,
        coalesce(depth, 0) as depth,
        case when reported.fqn is null then retired_at end as retired_at,
        scored_until,
        rescore_from
    from {{ dbt_freshness._state("tables") }} as stored
    full join ({{ dbt_freshness._newly_reported() }}) as reported using (fqn)
{%- endmacro %}


{# A query for the earliest `since` of each table in `seeds (fqn, since)`, passed on along the
   lineage to all ancestors, or to all descendants. #}
{% macro _spread(seeds, upstream) -%}
    {%- set near, far = ("fqn", "parent_fqn") if upstream else ("parent_fqn", "fqn") %}
    with recursive
        reached(fqn, since) as (
            {{ seeds }}
            union
            select edges.{{ far }}, reached.since
            from reached
            inner join
                {{ dbt_freshness._state("edges") }} as edges on reached.fqn = edges.{{ near }}
        )
    select fqn, min(since) as since
    from reached
    group by fqn
{%- endmacro %}
