{% macro settle() %}
    {% do dbt_freshness._begin_operation("settle") %}
    {% do dbt_freshness._settle_or_fail() %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{% macro _settle_or_fail() %}
    {% set error = dbt_freshness._settle(in_slices=true) %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: the history in %s could not be settled (%s)."
            " Nothing was lost; try again."
            % (dbt_freshness._quoted(dbt_freshness._state_schema()), error)
        ) %}
    {% endif %}
{% endmacro %}


{# The upkeep at the end of a run or an observation. #}
{% macro _keep_up() %}
    {% do dbt_freshness._settle_if_due() %}
    {% do adapter.dispatch("_merge_small_files", "dbt_freshness")(
        dbt_freshness._ledger_names(),
        dbt_freshness._state_schema(),
        dbt_freshness._run().context.state_tables,
    ) %}
{% endmacro %}


{# The views are right without settling, only slower. So a run does it when it pays, and leaves a
   backlog that would hold it up to the operation. #}
{% macro _settle_if_due() %}
    {% set run, sql = dbt_freshness._run(), dbt_freshness._sql() %}
    {% set rows = run.context.stored.unsettled_rows | int %}
    {% if rows < sql.settle_after_rows and not run.context.was_reset
        and run.context.stored.unsettled_seconds | float < sql.settle_after_seconds %}
        {{ return(none) }}
    {% endif %}

    {# A first limit has a table's whole history scored again: about its share of the ledger. #}
    {% set share = dbt_freshness._attempt([
        "select avg(case when rescore_from < %s + interval '2' day then 1e0 else 0 end) from %s"
        % (sql.far_past, dbt_freshness._state("cursors"))
    ])[0].value | float %}
    {% set backlog = rows + share * run.context.stored.settled_id | int %}
    {% if backlog > 1000000 %}
        {% do log(
            "dbt_freshness: the views are slow until about %d ledger rows are rolled up." % backlog
            ~ " Run `dbt run-operation dbt_freshness.settle` once.",
            info=true,
        ) %}
    {% else %}
        {% set error = dbt_freshness._settle() %}
        {% if error %}
            {% do run.outbox.warnings.append(
                "the history was not rolled up (%s)."
                " The views stay right; the next run tries again."
                % error
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Store history up to the start of this run: later observations seldom reach back before that.
   Returns an error's text, or none. #}
{% macro _settle(in_slices=false) %}
    {% set run, sql = dbt_freshness._run(), dbt_freshness._sql() %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {% set until = dbt_freshness._attempt([
        "select cast(least(now, %s) as varchar) from (%s) as clock"
        % (instant % run.context.stored.now, dbt_freshness._clock())
    ], are_sound=true)[0] %}
    {% if until.error %} {{ return(until.error) }} {% endif %}
    {% set in_the_way = "another process is writing the ledger, or settling" if in_slices else none %}
    {% set lock = adapter.dispatch("_take_lock", "dbt_freshness")(dbt_freshness._state("lock")) %}
    {% if not lock.is_held %} {{ return(lock.error or in_the_way) }} {% endif %}

    {% set final_id = adapter.dispatch("_final_id", "dbt_freshness")(dbt_freshness._ledger_names()) %}
    {% set error = dbt_freshness._store_until(final_id.value, instant % until.value, in_slices)
        if final_id.value else final_id.error or in_the_way %}
    {% do adapter.dispatch("_release_lock", "dbt_freshness")(dbt_freshness._state("lock")) %}
    {{ return(error) }}
{% endmacro %}


{% macro _store_until(final_id, until, in_slices) %}
    {% set sql = dbt_freshness._sql() %}
    {% set error = dbt_freshness._change_state(
        sql.tune_heavy_queries ~ dbt_freshness._take_in_new_rows(final_id)
    ) %}
    {% if error %} {{ return(error) }} {% endif %}

    {% set ends = (dbt_freshness._slice_ends(until) if in_slices else []) + [until] %}
    {# This goes last: scoring from before `settled_until` makes DuckDB read the whole ledger. #}
    {% set move_on %}
        update {{ dbt_freshness._state("environment") }}
        set settled_until = {{ sql.greatest.format("settled_until, " ~ until) }};
        {{ dbt_freshness._store_head(final_id) }}
    {% endset %}
    {% for end in ends %}
        {% set error = dbt_freshness._change_state(
            sql.tune_heavy_queries ~ dbt_freshness._store_history(end)
            ~ (move_on if loop.last else "")
        ) %}
        {% if error %} {{ return(error) }} {% endif %}
        {% if loop.length > 1 %}
            {% do log(
                "dbt_freshness: settled %d of %d slices." % (loop.index, loop.length), info=true
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Midnights that cut a long backlog into slices that fit in memory, each a transaction. #}
{% macro _slice_ends(until) %}
    {% set sql, ends, gathered = dbt_freshness._sql(), [], [] %}
    {% set query %}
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
    {% for midnight, row_count in dbt_freshness._rows_or_none(query) or [] %}
        {% if gathered and gathered | sum + row_count > sql.rows_per_slice %}
            {% do ends.append("cast('%s' as %s)" % (midnight, sql.instant_type)) %}
            {% do gathered.clear() %}
        {% endif %}
        {% do gathered.append(row_count) %}
    {% endfor %}
    {{ return(ends) }}
{% endmacro %}
