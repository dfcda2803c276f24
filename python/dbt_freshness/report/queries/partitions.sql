-- The lateness in each table's newest partitions, as lists.
with
    numbered as (
        select *, row_number() over (partition by fqn order by partition_date desc) as position
        from {{ view("partitions") }}
        where reload_lag_seconds is not null
    )

select
    fqn,
    {%- for name in ("lateness_p50", "lateness_p95", "lateness_p99", "reload_lag") %}
        array_agg(cast({{ name }}_seconds as bigint) order by partition_date) as {{ name }},
    {%- endfor %}
    array_agg(partition_date order by partition_date) as dates
from numbered
where position <= {{ most_partitions }}
group by fqn
