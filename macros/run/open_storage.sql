{# Note in the run's context what it may read and write. With `install`, first create or mend what
   is missing, and return whether anything was. `seen` saves a `_look_at_storage`. #}
{% macro _open_storage(install, seen=none) %}
    {% set before = seen or dbt_freshness._look_at_storage() %}
    {% set condition = dbt_freshness._storage_condition(before) %}
    {% set lacks_state = condition.lacks_state
        and (dbt_freshness._run().context.wants_state or before.stored.format) %}
    {% set must_install = install and (condition.lacks_ledger or lacks_state) %}
    {# Of two processes that install at once, one fails here and then finds the other's work. #}
    {% set ledger_error = must_install and condition.lacks_ledger
        and dbt_freshness._install_ledger(before.survey, condition.too_strict) %}
    {% set state_error = must_install and lacks_state
        and dbt_freshness._install_state(before.survey, before.stored.format) %}

    {% set after = dbt_freshness._look_at_storage() if must_install else before %}
    {% set found = dbt_freshness._storage_condition(after).context if must_install
        else condition.context %}
    {% do dbt_freshness._run().context.update(dict(
        found,
        stored=after.stored,
        was_migrated=must_install and before.stored.format == 1,
        ledger_catalog=none if after.survey.can_refuse else dbt_freshness._ledger_names()[0],
        ledger_error=ledger_error or found.ledger_error,
        state_error=state_error or found.state_error,
    )) %}
    {% for repair in after.survey.get("repairs", []) if install %}
        {# If this fails, so does the write that needs it, and that is warned of. #}
        {% do dbt_freshness._try_statements(repair, commit=true) %}
    {% endfor %}
    {{ return(must_install or after.survey.repairs) }}
{% endmacro %}


{# A remedy is named only for the cause that it cures. #}
{% macro _storage_warning(context) %}
    {% set error = context.state_error if context.can_write_ledger else context.ledger_error %}
    {% set lacks_rights = modules.re.search("permission|may not|owner|belongs|DENIED", error) %}
    {% if not context.can_write_ledger %}
        {{ return(
            "this run is not recorded, because %s cannot be written (%s). %s, or set the var"
            " dbt_freshness_enabled to false." % (
                dbt_freshness._ledger(),
                error,
                context.ledger_remedy or (
                    "Give this role the grants that `dbt-freshness init` prints" if lacks_rights
                    else "Mend that"
                ),
            )
        ) }}
    {% endif %}
    {{ return("builds are recorded, but the views in %s were not updated (%s). %s." % (
        dbt_freshness._quoted(dbt_freshness._state_schema()),
        error,
        "Upgrade dbt_freshness in this project" if not context.is_known_format
        else "Each target needs a schema of its own for the package's models, and must own it"
        if lacks_rights else "The next run tries again",
    )) }}
{% endmacro %}
