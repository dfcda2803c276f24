{# Look-ups in `rows`, which are ordered by `effective_at` and `id` within each `fqn` and `stream`.
   In a condition, such a row is called `candidate`. #}
{# A query for the newest row of one stream. `fqn` and `stream` are SQL. #}
{% macro _newest_row(rows, fqn, stream, condition="true") -%}
    select *
    from {{ rows }} as candidate
    where candidate.fqn = {{ fqn }} and candidate.stream = {{ stream }} and {{ condition }}
    order by candidate.effective_at desc, candidate.id desc
    limit 1
{%- endmacro %}


{# The same, for a `condition` that compares the row with the outer query. #}
{% macro default___newest_row_then(rows, fqn, stream, condition) %}
    {{ dbt_freshness._newest_row(rows, fqn, stream, condition) }}
{% endmacro %}


{# Trino can join such a subquery only if it is an aggregate. No row then comes as one of nulls. #}
{% macro trino___newest_row_then(rows, fqn, stream, condition) %}
    select
        {% for column in [
            "id", "kind", "effective_at", "fresh_at", "basis", "highwater_end", "reads",
        ] %}
            max_by({{ column }}, row(effective_at, id)) as {{ column }}{{ "," if not loop.last }}
        {% endfor %}
    from {{ rows }} as candidate
    where candidate.fqn = {{ fqn }} and candidate.stream = {{ stream }} and {{ condition }}
{% endmacro %}


{# A query for the columns `keep` of each of `tables`, and its newest row for each of `picks`, as
   `<pick>_<column>` for the columns in `types`. A pick has a `stream` and a `condition`. It may
   stay null unless it `is_needed`, which can look at the picks before it. #}
{% macro default___newest_rows(tables, keep, rows, types, picks) %}
    {% set fields = [] %}
    {% for column, type in types.items() %} {% do fields.append(column ~ " " ~ type) %} {% endfor %}
    select
        {{ keep | join(", ") }}
        {%- for name in picks %}
            {%- for column in types %}
                , {{ name }}.{{ column }} as {{ name }}_{{ column }}
            {%- endfor %}
        {%- endfor %}
    from
        (
            select
                tables.{{ keep | join(", tables.") }}
                {%- for name, pick in picks.items() %}
                    ,
                    max_by(whole_row, position) filter (
                        where candidate.stream = {{ pick.stream }} and {{ pick.condition }}
                    ) as {{ name }}
                {%- endfor %}
            from
                (
                    select
                        *,
                        row(effective_at, id) as position,
                        cast(
                            row({{ types | join(", ") }}) as row({{ fields | join(", ") }})
                        ) as whole_row
                    from {{ rows }} as candidate
                ) as candidate
            right join {{ tables }} as tables on candidate.fqn = tables.fqn
            group by tables.{{ keep | join(", tables.") }}
        ) as newest
{% endmacro %}


{# A look-up compares every entry of its stream on the index's page, which takes most of its time.
   So a pick that is `likely_after` some moment first tries only those after it. #}
{% macro postgres___newest_rows(tables, keep, rows, types, picks) %}
    select
        tables.{{ keep | join(", tables.") }}
        {%- for name in picks %}
            {%- for column in types %}
                , {{ name }}.{{ column }} as {{ name }}_{{ column }}
            {%- endfor %}
        {%- endfor %}
    from {{ tables }} as tables
    {%- for name, pick in picks.items() %}
            {%- set condition = pick.condition ~ " and " ~ pick.get("is_needed", "true") %}
        left join
            lateral(
                {%- if pick.likely_after %}
                    (
                        {{ dbt_freshness._newest_row(
                            rows, "tables.fqn", pick.stream,
                            condition ~ " and candidate.effective_at > " ~ pick.likely_after,
                        ) }}
                    )
                    union all
                    ({{ dbt_freshness._newest_row(rows, "tables.fqn", pick.stream, condition) }})
                    limit 1
                {%- else %}
                    {{ dbt_freshness._newest_row(rows, "tables.fqn", pick.stream, condition) }}
                {%- endif %}
            ) as {{ name }}
            on true
    {%- endfor %}
{% endmacro %}
