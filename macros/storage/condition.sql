{# What a run may do with the storage that `_look_at_storage` has `seen`, and what that lacks.

     context        the former, under the keys of the run's context
     lacks_ledger   it has to be created or adopted. Its `too_strict` columns refuse nulls
     lacks_state    its tables have to be created, completed or migrated #}
{% macro _storage_condition(seen) %}
    {% set survey, stored, errors = seen.survey, seen.stored, seen.errors %}
    {% set differences = dbt_freshness._compare_ledger(survey.get("columns", [])) %}
    {% set obstacle, too_strict = survey.obstacle or differences.obstacle, differences.too_strict %}
    {% if obstacle %}
        {{ return({"context": {
            "can_write_ledger": false, "can_read_state": false, "can_write_state": false,
            "ledger_error": obstacle[0], "ledger_remedy": obstacle[1], "state_error": obstacle[0],
        }}) }}
    {% endif %}

    {% set present, unwritable = survey.tables or {}, survey.get("unwritable", []) %}
    {% set ledger = dbt_freshness._ledger_names()[2] %}
    {% set missing = (["id"] + dbt_freshness._ledger_columns() | list)
        | reject("in", present.get(ledger, [])) | list %}
    {% set ledger_error = errors.ledger
        or (too_strict and "its column %s refuses nulls" % too_strict[0])
        or (missing and "it lacks the column %s, which only its owner may add" % missing[0]) %}

    {% set gaps = [] %}
    {% for name, table in dbt_freshness._state_tables().items() %}
        {% set columns = present.get("freshness_state_" ~ name, []) %}
        {% do gaps.extend(table.columns | reject("in", columns)) %}
    {% endfor %}
    {# The format is stored last, so it is missing where an installation stopped half-way. #}
    {% set is_incomplete = gaps
        or (stored.format < dbt_freshness._format_version() and not errors.format) %}
    {% set is_known_format = stored.format <= dbt_freshness._format_version() %}
    {% set not_ours = "the package's models are disabled" if not dbt_freshness._state_schema()
        else "it belongs to this project's target schema '%s'" % stored.target_schema
        if stored.target_schema not in (none, target.schema)
        else "a later release of the package wrote it" if not is_known_format else none %}
    {% set state_error = not_ours or (is_incomplete and "no run of this release has set it up")
        or errors.format or errors.state or errors.ledger %}

    {{ return({
        "lacks_ledger": too_strict or missing,
        "too_strict": too_strict,
        "lacks_state": is_incomplete and not not_ours,
        "context": {
            "can_write_ledger": not ledger_error and ledger not in unwritable,
            "can_read_state": not state_error,
            "can_write_state": not state_error and not unwritable | reject("eq", ledger) | list,
            "is_known_format": is_known_format,
            "ledger_error": ledger_error
                or "this role may not insert into it, or its connection is read-only",
            "ledger_remedy": "Run dbt once as its owner" if too_strict else none,
            "state_error": state_error or "this role may not write to it",
        },
    }) }}
{% endmacro %}
