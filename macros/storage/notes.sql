{# The notes as a relation, with a row for each table that a note is on. Entries are only added:
   a withdrawal is a later one with the same `note_id`, and no table. #}
{% macro _notes() -%}
    (
        select *
        from
            (
                select
                    *
                    {%- for column, name in [
                        ("written_at", "withdrawn_at"),
                        ("author", "withdrawn_by"),
                        ("reason", "withdrawal_reason"),
                    ] %}
                        ,
                        max(case when is_withdrawal then {{ column }} end) over (
                            partition by note_id
                        ) as {{ name }}
                    {%- endfor %}
                from {{ dbt_freshness._state("notes") }}
            ) as entries
        where not is_withdrawal
    )
{%- endmacro %}


{# A statement that adds an `entry` for each of `fqns`. Its values are SQL. #}
{% macro _append_note(entry, fqns) %}
    {% set tables = [] %}
    {% for fqn in fqns %} {% do tables.append({"fqn": fqn}) %} {% endfor %}
    {% set rows %}
        select fqn, {{ entry.values() | join(", ") }}
        from ({{ dbt_freshness._values(tables, {"fqn": dbt_freshness._sql().text_type}) }}) as noted
    {% endset %}
    {{ dbt_freshness._store("notes", rows, ["fqn"] + entry | list) }}
{% endmacro %}
