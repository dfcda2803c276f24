{% macro settle() %}
    {% do dbt_freshness._begin_operation("settle") %}
    {% do dbt_freshness._settle_or_fail() %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{% macro _settle_or_fail() %}
    {% set error = dbt_freshness._settle(batch_size=100) %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: the history in %s could not be settled (%s). Nothing was lost; try again."
            % (dbt_freshness._quoted(dbt_freshness._state_schema()), error)
        ) %}
    {% endif %}
{% endmacro %}


{# The views are right without settling, only slower. So a run does it when it pays, and leaves a
   backlog that would hold it up to the operation. #}
{% macro _settle_if_due() %}
    {% set run = dbt_freshness._run() %}
    {% set rows = run.stored.unsettled_rows | int %}
    {% if rows > 1000000 %}
        {% do log(
            "dbt_freshness: the views are slow until %d ledger rows have been rolled up." % rows
            ~ " Run `dbt run-operation dbt_freshness.settle` once.",
            info=true,
        ) %}
    {% elif rows >= 2000 or run.stored.unsettled_seconds | float >= 86400 or run.was_reset %}
        {% set error = dbt_freshness._settle() %}
        {% if error %}
            {% do run.warnings.append(
                "the history was not rolled up (%s). The views stay right; the next run tries again." % error
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Store history up to the start of this run: later observations seldom reach back before that.
   Returns an error's text, or none. #}
{% macro _settle(batch_size=none) %}
    {% set run, sql = dbt_freshness._run(), dbt_freshness._sql() %}
    {% set until = "cast('%s' as %s)" % (
        dbt_freshness._fetch("select cast(least(now, '%s') as text) from (%s) as clock" % (
            run.stored.now, dbt_freshness._clock()
        ))[0][0],
        sql.instant_type,
    ) %}
    {% set final_id = adapter.dispatch("_final_id", "dbt_freshness")() %}
    {% if not final_id %} {{ return("a writer holds the ledger open" if batch_size else none) }} {% endif %}

    {% set error = dbt_freshness._change_state(
        sql.tune_heavy_queries ~ dbt_freshness._take_in_new_rows(final_id, until)
    ) %}
    {% if error %} {{ return(error) }} {% endif %}

    {% set batches = 1 if not batch_size else 1 + dbt_freshness._fetch(
        "select count(*) from " ~ dbt_freshness._state("tables")
    )[0][0] | int // batch_size %}
    {% for batch in range(batches) %}
        {% set error = dbt_freshness._change_state(
            sql.tune_heavy_queries ~ dbt_freshness._store_history(until, batch, batch_size)
        ) %}
        {% if error %} {{ return(error) }} {% endif %}
        {% if batches > 1 %}
            {% do log("dbt_freshness: settled %d of %d batches." % (loop.index, batches), info=true) %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
