{# Lay stretches over each other. A query for the rows of `stretches`, which have `started_at` and
   `ended_at`, each cut wherever any with the same `key` starts or ends. The pieces with the same
   key and `cut_number` are a slice. Some rows of a slice tell its `slice_start` and `slice_end`,
   the latest of each being right. A row that is no `is_piece` is there only for that.

   `is_moment` says that only one microsecond counts, so that there is nothing to cut. A slice then
   ends with its longest stretch, which may be after that microsecond. #}
{% macro _cut_together(stretches, key, is_moment) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- if is_moment %}
        select
            *, true as is_piece, 1 as cut_number, started_at as slice_start, ended_at as slice_end
        from {{ stretches }} as stretches
    {%- else %}
        with
            ends as (
                select *, case when is_piece then started_at else ended_at end as cut_at
                from (select *, row_number() over () as stretch from {{ stretches }}) as stretches
                cross join (values (true), (false)) as ends(is_piece)
            ),

            cuts as (
                select
                    *,
                    dense_rank() over in_time as own_cut,
                    lead(cut_at) over in_time as next_cut_at
                from ends
                window in_time as (partition by {{ key }} order by cut_at)
            ),

            -- A start is repeated for each cut before its end. An end only lends its time.
            spans as (
                select
                    *,
                    case
                        when is_piece then max(own_cut) over (partition by stretch) - 1 else own_cut
                    end as last_cut
                from cuts
            )

        select
            *,
            cut_at as slice_start,
            case when cut_number = own_cut then next_cut_at end as slice_end
        from ({{ sql.with_numbers.format("spans", "own_cut", "last_cut", "cut_number") }}) as pieces
        where {{ sql.expect_few.format(key) }}
    {%- endif %}
{%- endmacro %}
