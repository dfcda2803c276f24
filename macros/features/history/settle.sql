{# The upkeep at the end of a run or an observation. The views are right without settling, only
   slower. So a run does it when it pays, and leaves a backlog that would hold it up to `settle`. #}
{% macro _keep_up() %}
    {% set run, sql = dbt_freshness._run(), dbt_freshness._sql() %}
    {% set stored = run.context.stored %}
    {% if run.context.was_reset or stored.unsettled_rows | int >= sql.settle_after_rows
        or stored.unsettled_seconds | float >= sql.settle_after_seconds %}
        {# A first limit has a table's whole history scored again: about its share of the ledger. #}
        {% set reopened_share %}
            select avg(
                case when rescore_from < {{ sql.far_past }} + interval '2' day then 1e0 else 0 end
            )
            from {{ dbt_freshness._state("cursors") }}
        {% endset %}
        {% set backlog = stored.unsettled_rows | int
            + dbt_freshness._attempt([reopened_share])[0].value | float * stored.settled_id | int %}
        {% if backlog > 1000000 %}
            {% do log(
                "dbt_freshness: the views are slow until about %d ledger rows are rolled up."
                " Run `dbt run-operation dbt_freshness.settle` once." % (backlog | int),
                info=true,
            ) %}
        {% else %}
            {% set outcome = dbt_freshness._settle(in_slices=backlog > sql.rows_per_slice) %}
            {% if outcome.error and not outcome.is_busy %}
                {% do run.outbox.warnings.append(
                    "the history was not rolled up (%s)."
                    " The views stay right; the next run tries again." % outcome.error
                ) %}
            {% endif %}
        {% endif %}
    {% endif %}
    {% do adapter.dispatch("_merge_small_files", "dbt_freshness")(
        dbt_freshness._ledger_names(), dbt_freshness._state_schema()
    ) %}
{% endmacro %}


{# Store history up to the start of this run: later observations seldom reach back before that.
   Returns `{error, is_busy}`. It is busy if another process is in the way. #}
{% macro _settle(in_slices) %}
    {% set sql, lock = dbt_freshness._sql(), dbt_freshness._state("lock") %}
    {% set busy = {"error": "another process is writing the ledger, or settling",
        "is_busy": true} %}
    {% set until = dbt_freshness._clock_at_most(
        "cast('%s' as %s)" % (dbt_freshness._run().context.stored.now, sql.instant_type)
    ) %}
    {% if until.error %} {{ return(until) }} {% endif %}
    {% set taken = dbt_freshness._take_lock(lock) %}
    {% if not taken.is_held %} {{ return(taken if taken.error else busy) }} {% endif %}

    {% set final_id = dbt_freshness._final_id(
        dbt_freshness._ledger_names()
    ) %}
    {% set outcome = {"error": dbt_freshness._store_until(final_id.value, until.instant, in_slices)}
        if final_id.value else final_id if final_id.error else busy %}
    {% do dbt_freshness._release_lock(lock) %}
    {{ return(outcome) }}
{% endmacro %}


{# `{instant, error}`: the earlier of a `moment` and the views' clock, as a literal. #}
{% macro _clock_at_most(moment) %}
    {% set query %}
        select cast(least(now, {{ moment }}) as varchar)
        from ({{ dbt_freshness._clock() }}) as clock
    {% endset %}
    {% set answer = dbt_freshness._attempt([query], are_sound=true)[0] %}
    {{ return({
        "instant": "cast('%s' as %s)" % (answer.value, dbt_freshness._sql().instant_type),
        "error": answer.error,
    }) }}
{% endmacro %}


{# Returns an error's text, or none. Each slice is a transaction, so a stop loses only the last. #}
{% macro _store_until(final_id, until, in_slices) %}
    {% set tuning = dbt_freshness._sql().tune_heavy_queries %}
    {% set taking_in = dbt_freshness._take_in_new_rows(final_id) %}
    {% set error = dbt_freshness._change_state(tuning ~ taking_in) %}
    {% if error %} {{ return(error) }} {% endif %}

    {% set slices = dbt_freshness._slices(until) if in_slices else [{"until": until, "done": 0}] %}
    {% if slices is none %}
        {{ return("the ledger's rows could not be counted; logs/dbt.log has the reason") }}
    {% endif %}
    {% set total = slices[-1].done %}
    {% if slices | length > 1 %}
        {% do log("dbt_freshness: settling %d ledger rows in %d slices. What is done is kept."
            % (total, slices | length), info=true) %}
    {% endif %}
    {% for slice in slices %}
        {# Last, since scoring from before `settled_until` has DuckDB read the whole ledger. #}
        {% set move_on = dbt_freshness._mark_settled_until(until, final_id) if loop.last else "" %}
        {% set error = dbt_freshness._change_state(
            tuning ~ dbt_freshness._store_history(slice.until) ~ move_on
        ) %}
        {% if error %} {{ return(error) }} {% endif %}
        {% if slices | length > 1 %}
            {% do log("dbt_freshness: settled %d of %d rows (%d%%)."
                % (slice.done, total, 100 * slice.done // total), info=true) %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The backlog cut at midnights into slices that fit in memory, each with its end, `until`, and the
   number of rows that are `done` by then. None if the ledger does not answer. #}
{% macro _slices(until) %}
    {% set sql, slices = dbt_freshness._sql(), [] %}
    {% set query %}
        {{ sql.tune_heavy_queries }}
        select cast({{ sql.from_local.format("day", "timezone") }} as varchar), row_count
        from (
            select {{ sql.local_date.format("effective_at", "timezone") }} as day,
                timezone, count(*) as row_count
            from {{ dbt_freshness._with_streams() }} as ledger
            inner join ({{ dbt_freshness._open_scope() }}) as scope using (fqn)
            where effective_at >= open_from and effective_at < {{ until }}
            group by 1, 2
        ) as days
        order by day
    {% endset %}
    {% set days = dbt_freshness._rows_or_none(query) %}
    {% if days is none %} {{ return(none) }} {% endif %}

    {% set counted = {"done": 0, "in_slice": 0} %}
    {% for day in days %}
        {% set row_count = day[1] | int %}
        {% if counted.in_slice and counted.in_slice + row_count > sql.rows_per_slice %}
            {% set midnight = "cast('%s' as %s)" % (day[0], sql.instant_type) %}
            {% do slices.append({"until": midnight, "done": counted.done}) %}
            {% do counted.update(in_slice=0) %}
        {% endif %}
        {% do counted.update(done=counted.done + row_count) %}
        {% do counted.update(in_slice=counted.in_slice + row_count) %}
    {% endfor %}
    {{ return(slices + [{"until": until, "done": counted.done}]) }}
{% endmacro %}
