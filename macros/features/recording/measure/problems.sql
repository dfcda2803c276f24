{# Turn a measure's faults into its `problem` and `is_readable`, and warn of each. A fault in a time
   that neither dates the table nor has a limit is only a warning. #}
{% macro _conclude(measure) %}
    {% set faults = measure.faults %}
    {% for role, column in measure.columns.items()
        if measure.get("unparsable_" ~ role) not in (none, "0") %}
        {% do faults.update({role: "%s has values that are not ISO times." % column.typed
            ~ " Mend those rows, or set an expression that leaves them out,"
            ~ " such as nullif(column, 'n/a')."
        }) %}
    {% endfor %}
    {% if "ingestion" in faults and "ingestion" not in measure.clock %}
        {# The event time does not stand in for a watermark of ingestion times. #}
        {% do measure.update(oldest=none, highwater_end=none) %}
    {% endif %}

    {% set settings, messages = measure.table.settings, [] %}
    {% set problems = [measure.fault] if measure.fault else [] %}
    {% for role, fault in faults.items() %}
        {% if dbt_freshness._time_matters(measure, role) %} {% do problems.append(fault) %}
        {% else %} {% do messages.append(["has no %s time: %s" % (role, fault), true]) %}
        {% endif %}
    {% endfor %}
    {% set problem = problems | unique | join(" Also, ") %}
    {% if problem and problem != settings.time_problem %}
        {% do messages.append([
            "cannot be checked: " ~ problem,
            problem == faults.get("event") and not settings.has_limit,
        ]) %}
    {% endif %}
    {# dbt's own `event_time` may never have been meant for us, and must not fail `--warn-error`. #}
    {% for message, is_only_event in messages %}
        {% if is_only_event and not settings.declares_event_time %}
            {% do log("dbt_freshness: %s %s" % (measure.fqn, message), info=true) %}
        {% else %} {% do dbt_freshness._run().outbox.warnings.append(measure.fqn ~ " " ~ message) %}
        {% endif %}
    {% endfor %}
    {% do measure.update(
        problem=dbt_freshness._unmatched_filter() if measure.is_unmatched else problem or none,
        is_readable=true if not measure.fault and (measure.clock or not problem) else false,
    ) %}
{% endmacro %}


{% macro _time_matters(measure, role) %}
    {% set settings = measure.table.settings %}
    {% set limits = settings.warn_after | list + settings.error_after | list %}
    {% set is_dated_by_ingestion = "ingestion" in measure.clock and not settings.basis %}
    {{ return(
        role == "ingestion" or "freshness" in limits or "ingestion_delay" in limits
        or (measure.table.is_source and not is_dated_by_ingestion)
    ) }}
{% endmacro %}


{# After a pass has failed, drop the columns that are to blame. Returns whether to go on without
   them; otherwise the table itself has the `fault`. #}
{% macro _drop_failing_columns(measure, error) %}
    {% set queries, failing = [], [] %}
    {% for role, column in measure.clock.items() if "timeout" not in error %}
        {% do queries.append("select %s from %s" % (
            column.max, dbt_freshness._dated_rows(dict(measure, clock={role: column}))
        )) %}
    {% endfor %}
    {% set answers = [{"error": error}] if queries | length == 1
        else dbt_freshness._attempt(queries) %}
    {% set sentence = "a query for %s" ~ (" with its filter" if measure.filter else "")
        ~ " failed (%s). Mend the data or the setting." %}
    {% for role, answer in zip(measure.clock | list, answers) if answer.error %}
        {% do failing.append(measure.clock.pop(role)) %}
        {% do measure.faults.update(
            {role: sentence % (measure.columns.pop(role).typed, answer.error)}
        ) %}
    {% endfor %}
    {% if not failing %} {% do measure.update(fault=sentence % ("its rows", error)) %} {% endif %}
    {{ return(failing | length > 0) }}
{% endmacro %}
