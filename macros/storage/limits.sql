{# The limits as a relation, each from `valid_from` to `valid_to`: the present ones, which then hold
   at any time, or all that there have been. A table that never had any has no row. #}
{% macro _limits(with_past=false) -%}
    {%- set sql = dbt_freshness._sql() -%}
    (
        select
            fqn,
            {{ "valid_from" if with_past else sql.far_past }} as valid_from,
            valid_to,
            {{ dbt_freshness._limit_columns() | join(", ") }}
        from {{ dbt_freshness._state("limits") }}
        where valid_to {{ "> valid_from" if with_past else "= " ~ sql.far_future }}
    )
{%- endmacro %}


{# Statements that make `rows` the present limits of the tables in the query `fqns`. A table with no
   row has none from now on. A first limit applies to all history.

   A new version waits with no `valid_to`, until one statement starts it and ends the old one. So
   wherever this stops, each table has one version in force. #}
{% macro _store_limits(rows, fqns) %}
    {% set sql, stored = dbt_freshness._sql(), dbt_freshness._state("limits") %}
    {% set columns, now = dbt_freshness._limit_columns() | list, dbt_freshness._now() %}
    {% set types = dbt_freshness._state_tables().limits.columns %}
    {% set new_versions %}
        select
            chosen.fqn,
            case
                when chosen.fqn not in (select fqn from {{ stored }} where valid_to > valid_from)
                then {{ sql.far_past }}
            end,
            given.{{ columns | join(", given.") }}
        from ({{ fqns }}) as chosen
        left join ({{ dbt_freshness._values(rows, types) }}) as given on chosen.fqn = given.fqn
        left join {{ dbt_freshness._limits() }} as present on chosen.fqn = present.fqn
        where given.limits_key is distinct from present.limits_key
    {% endset %}
    {% set waiting %}
        select fqn, valid_from from {{ stored }} where valid_to is null and fqn in ({{ fqns }})
    {% endset %}
    {% set first_limits %}
        select fqn, valid_from
        from ({{ waiting }}) as waiting
        inner join {{ dbt_freshness._state("cursors") }} as cursors using (fqn)
        where valid_from is not null and scored_until is not null
    {% endset %}
    {{ dbt_freshness._store(
        "limits",
        new_versions,
        ["fqn", "valid_from"] + columns,
        replacing=(
            fqns,
            ["fqn"],
            "stored.fqn = doomed.fqn and coalesce(stored.valid_to <= stored.valid_from, true)",
        ),
    ) }}
    {{ dbt_freshness._rewind(first_limits) }}
    update {{ stored }} set
        valid_from = coalesce(valid_from, {{ now }}),
        valid_to = case when valid_to is null then {{ sql.far_future }} else {{ now }} end
    where coalesce(valid_to > {{ now }}, true)
        and fqn in (select fqn from ({{ waiting }}) as waiting);
{% endmacro %}


{# A statement that lets the present limits of the tables in `fqns` hold since a past moment. #}
{% macro _backdate_limits(since, fqns) %}
    update {{ dbt_freshness._state("limits") }} set
        valid_from = least(valid_from, {{ since }}),
        valid_to = case
            when valid_to = {{ dbt_freshness._sql().far_future }} then valid_to else {{ since }}
        end
    where valid_to > {{ since }} and fqn in ({{ fqns }});
{% endmacro %}
