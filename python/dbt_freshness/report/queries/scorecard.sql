-- This month and the last, for all tables together and for each table, owner and tag.
{%- set this_month = "filter (where month = date %s)" % literal(this_month) %}
{#- A table's row counts once under each label, such as `all,table,owner,#core,#money`. #}
{%- set labels = "'all,table,owner' || coalesce(replace(',' || nullif(tags, ''), ',', ',#'), '')" %}
with
    members as (
        select
            case when label like '#%' then 'tag' else label end as kind,
            case
                when label like '#%'
                then substr(label, 2)
                when label = 'table'
                then fqn
                when label = 'owner'
                then owner
            end as name,
            months.*
        from {{ view("monthly") }} as months
        cross join unnest({{ sql.split_at_commas.format(labels) }}) as labels(label)
        where month >= date {{ literal(last_month) }} and coverage_percent is not null
    )

select
    kind,
    name,
    count(distinct fqn) as tables,
    avg(kpi_percent) {{ this_month }} as kpi_percent,
    avg(kpi_percent) filter (where month = date {{ literal(last_month) }}) as last_kpi_percent,
    avg(days_met_percent) {{ this_month }} as days_met_percent,
    avg(coverage_percent) {{ this_month }} as coverage_percent,
    sum(excused_seconds) {{ this_month }} as excused_seconds,
    sum(source_error_seconds) {{ this_month }} as source_error_seconds,
    sum(pipeline_error_seconds) {{ this_month }} as pipeline_error_seconds
from members
group by kind, name
