{# A statement that has tables scored again. `marks` is a query for each one's fqn and from when. #}
{% macro _rewind(marks) %}
    {{ dbt_freshness._store(
        "cursors",
        marks,
        ["fqn", "rescore_from"],
        condition="coalesce(stored.rescore_from > excluded.rescore_from, true)",
    ) }}
{% endmacro %}


{# Statements that note how far back the ledger rows up to `final_id` reach. `scope` has for each
   table its cursors as they were read, and where it is `rewound_to`. #}
{% macro _mark_taken_in(scope, final_id) %}
    {% set columns = ["fqn", "table_catalog", "table_schema", "table_name", "revived_from"] %}
    {% set cursors %}
        select
            {{ columns | join(", ") }},
            {{ dbt_freshness._sql().least.format("rewound_to, new_mark") }}
        from ({{ dbt_freshness._with_new_marks(scope) }}) as marked
    {% endset %}
    {% set has_changed %}
        stored.rescore_from is distinct from excluded.rescore_from
        or stored.revived_from is distinct from excluded.revived_from
    {% endset %}
    {{ dbt_freshness._store("cursors", cursors, columns + ["rescore_from"], has_changed) }}
    {{ dbt_freshness._mark_settled_id(final_id, scope) }}
{% endmacro %}


{# Where each statement commits by itself, the views must not trust what is stored of the days that
   `scope` continues, from here until `_mark_scored`. #}
{% macro _mark_scoring(scope) %}
    {% set sql = dbt_freshness._sql() %}
    {% set marks %}
        select fqn, {{ sql.just_before.format("open_from") }} from {{ scope }}
        where open_from = scored_until
    {% endset %}
    {{ sql.between_commits.format(dbt_freshness._rewind(marks)) }}
{% endmacro %}


{# A statement that notes that the tables of `scope` are stored from `open_from` to `open_until`. #}
{% macro _mark_scored(scope) %}
    {% set cursors %}
        select
            fqn,
            open_until,
            nullif(new_mark, {{ dbt_freshness._sql().just_before.format("open_from") }})
        from ({{ dbt_freshness._with_new_marks(scope) }}) as marked
        where open_from is not null
    {% endset %}
    {{ dbt_freshness._store("cursors", cursors, ["fqn", "scored_until", "rescore_from"]) }}
{% endmacro %}


{# A query for `scope` with `new_mark`: a `rescore_from` that has been set since the scope was read.
   Only where the state cannot be locked can another process have done that. #}
{% macro _with_new_marks(scope) %}
    select scope.*, nullif(marks.rescore_from, scope.rescore_from) as new_mark
    from {{ scope }} as scope
    left join {{ dbt_freshness._state("cursors") }} as marks on scope.fqn = marks.fqn
{% endmacro %}
