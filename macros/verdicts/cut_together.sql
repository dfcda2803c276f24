{# Lay stretches over each other. A query for the rows of the CTE `stretches`, which have
   `started_at` and `ended_at`, each cut wherever any with the same `keys` starts or ends.
   Those with the same keys and `cut_number` then all last from `slice_start` to `slice_end`. #}
{% macro _cut_together(stretches, keys) -%}
    {%- set sql = dbt_freshness._sql() %}
    with
        ends as (
            select *, case when is_start then started_at else ended_at end as cut_at
            from (select *, row_number() over () as stretch from {{ stretches }}) as stretches
            cross join (values (true), (false)) as ends(is_start)
        ),

        cuts as (
            select *, dense_rank() over in_time as own_cut, lead(cut_at) over in_time as next_cut_at
            from ends
            window in_time as (partition by {{ keys }} order by cut_at)
        ),

        -- A start is repeated for each cut before its end. An end only lends its time.
        spans as (
            select
                *,
                case
                    when is_start then max(own_cut) over (partition by stretch) - 1 else own_cut
                end as last_cut
            from cuts
        ),

        pieces as ({{ sql.with_numbers.format("spans", "own_cut", "last_cut", "cut_number") }}),

        timed as (
            select
                *,
                max(case when cut_number = own_cut then cut_at end) over slice as slice_start,
                max(case when cut_number = own_cut then next_cut_at end) over slice as slice_end
            from pieces
            where {{ sql.expect_few }}
            window slice as (partition by {{ keys }}, cut_number)
        )

    select *
    from timed
    where is_start
{%- endmacro %}
