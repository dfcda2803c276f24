-- The lateness in each table's newest partitions, as lists.
with
    numbered as (
        select *, row_number() over (partition by fqn order by partition_date desc) as position
        from {{ view("partitions") }}
    )

select
    fqn,
    {%- for name in (
        "lateness_p50", "lateness_p95", "lateness_p99", "reload_lag", "input_reload_lag"
    ) %}
        array_agg(cast({{ name }}_seconds as bigint) order by partition_date) as {{ name }},
    {%- endfor %}
    array_agg(partition_date order by partition_date) as dates,
    array_agg(missed_rows order by partition_date) as missed_rows,
    array_agg(distinct input_fqn) as inputs
from numbered
where position <= {{ most.partitions }}
group by fqn
