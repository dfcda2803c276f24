{# A query for every word by which a person may select a table. A table that is gone keeps only its
   fqn, so that it is not mistaken for one that has taken its name. #}
{% macro _selectors() -%}
    {%- set sql = dbt_freshness._sql() %}
    with
        named as (
            select
                known.fqn,
                known.table_schema,
                known.table_name,
                known.retired_at,
                unique_id,
                tags,
                -- `orders` of `model.shop.orders`, and `raw.orders` of `source.shop.raw.orders`.
                regexp_replace(unique_id, '^[^.]*[.][^.]*[.]', '') as dbt_name,
                case when unique_id like 'source.%' then split_part(unique_id, '.', 3) end as source
            from ({{ dbt_freshness._known_tables() }}) as known
            left join {{ dbt_freshness._state("declarations") }} as tables on known.fqn = tables.fqn
        ),

        spelled as (
            select
                fqn,
                retired_at,
                case
                    form
                    when 1
                    then fqn
                    when 2
                    then table_schema || '.' || table_name
                    when 3
                    then table_name
                    when 4
                    then unique_id
                    when 5
                    then dbt_name
                    when 6
                    then 'source:' || source
                    when 7
                    then 'source:' || source || substr(dbt_name, length(source) + 1)
                    else 'tag:' || nullif(split_part(tags, ',', form - 7), '')
                end as selector
            from
                (
                    {{ sql.with_numbers.format(
                        "named",
                        1,
                        "coalesce(8 + length(tags) - length(replace(tags, ',', '')), 7)",
                        "form",
                    ) }}
                ) as forms
        )

    select distinct fqn, selector
    from spelled
    where selector is not null and (retired_at is null or selector = fqn)
{%- endmacro %}
