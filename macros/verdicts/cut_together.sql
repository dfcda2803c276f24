{# Lay two sets of stretches over each other. For CTEs `first` and `second` with `started_at` and
   `ended_at`, defines `<name>_slices` for each: its rows, cut wherever any stretch with the same
   `keys` starts or ends. Slices then match by equality, which spares a join on ranges. #}
{% macro _cut_together(first, second, keys) -%}
    {%- set cuts = first ~ "_cuts" %}
    {{ cuts }} as (
        select *, row_number() over in_time as cut_number, lead(cut_at) over in_time as next_cut_at
        from
            (
                {%- for stretches in (first, second) %}
                    select {{ keys }}, started_at as cut_at
                    from {{ stretches }}
                    union
                    select {{ keys }}, ended_at
                    from {{ stretches }} {{ "union" if loop.first }}
                {%- endfor %}
            ) as moments
        window in_time as (partition by {{ keys }} order by cut_at)
    )
    {%- for stretches in (first, second) %}
        ,

        {{ stretches }}_slices as (
            select numbered.*, cut_at as slice_start, next_cut_at as slice_end
            from
                (
                    select
                        stretches.*,
                        {{ dbt_freshness._sql().each_number.format(
                            "opening.cut_number", "closing.cut_number - 1"
                        ) }} as cut_number
                    from {{ stretches }} as stretches
                    inner join
                        (
                            select {{ keys }}, cut_at as started_at, cut_number from {{ cuts }}
                        ) as opening using ({{ keys }}, started_at)
                    inner join
                        (
                            select {{ keys }}, cut_at as ended_at, cut_number from {{ cuts }}
                        ) as closing using ({{ keys }}, ended_at)
                ) as numbered
            inner join {{ cuts }} using ({{ keys }}, cut_number)
            where {{ dbt_freshness._sql().expect_few }}
        )
    {%- endfor %}
{%- endmacro %}
