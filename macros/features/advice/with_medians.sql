{# A query for the rows of a relation, each with more columns: for each name in `medians`, the
   median of its expression over all rows, or over those that share the column `within`.

   Joining an aggregate back would name the relation twice, and Trino would work it out twice. #}
{% macro _with_medians(relation, medians, within=none) %}
    {% set peers = "partition by " ~ within if within else "" %}
    select
        *
        {% for name, value in medians.items() %}
            ,
            avg(case when abs({{ name }}_off_middle) <= 1 then {{ value }} end) over (
                {{ peers }}
            ) as {{ name }}
        {% endfor %}
    from
        (
            select
                *
                {% for name, value in medians.items() %}
                    ,
                    2 * row_number() over ({{ peers }} order by {{ value }} nulls last)
                    - count({{ value }}) over ({{ peers }})
                    - 1 as {{ name }}_off_middle
                {% endfor %}
            from {{ relation }}
        ) as ranked
{% endmacro %}
