-- This month and the last, for all tables together and for each table, owner and tag.
{%- set this_month = "filter (where month = date %s)" % literal(this_month) %}
with
    months as materialized(
        select *
        from {{ view("monthly") }}
        where month >= date {{ literal(last_month) }} and coverage_percent is not null
    ),

    members as (
        select 'all' as kind, null as name, *
        from months
        union all
        select 'table', fqn, *
        from months
        union all
        select 'owner', owner, *
        from months
        union all
        select 'tag', tag, months.*
        from months
        cross join unnest(string_to_array(tags, ',')) as tagged(tag)
    )

select
    kind,
    name,
    count(distinct fqn) as tables,
    avg(kpi_percent) {{ this_month }} as kpi_percent,
    avg(kpi_percent) filter (where month = date {{ literal(last_month) }}) as last_kpi_percent,
    avg(days_met_percent) {{ this_month }} as days_met_percent,
    avg(coverage_percent) {{ this_month }} as coverage_percent,
    sum(source_error_seconds) {{ this_month }} as source_error_seconds,
    sum(pipeline_error_seconds) {{ this_month }} as pipeline_error_seconds
from members
group by kind, name
