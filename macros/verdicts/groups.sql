{# A query for the groups that count, with their times as `_state_columns` names them. A model's
   rows stay as they were measured. Those of a source or a view are known up to its last reading.
   `groups` is a relation to read in place of the stored ones. #}
{% macro _measured_groups(groups=none) -%}
    select
        *,
        checked_until as age_checked_until,
        checked_until as times_checked_until,
        false as is_empty
    from
        (
            select
                measured.fqn,
                group_value,
                newest_event_at,
                newest_ingested_at,
                coalesce(newest_ingested_at, newest_event_at) as newest_at,
                case
                    when resource_type = 'source' or is_view
                    then max(measured_at) over (partition by measured.fqn)
                end as checked_until,
                strpos(
                    retired_groups, ',' || {{ dbt_freshness._list_item("group_value") }} || ','
                ) as place_among_retired
            from {{ groups or dbt_freshness._state("groups") }} as measured
            inner join
                {{ dbt_freshness._state("declarations") }} as tables
                on measured.fqn = tables.fqn
                and measured.group_by = tables.group_by
        ) as measured
    where coalesce(place_among_retired, 0) = 0
{%- endmacro %}
