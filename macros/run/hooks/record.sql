{# The post-hook: write the build's row to the ledger. #}
{% macro record() %}
    {% if not execute or model.package_name == "dbt_freshness" %} {{ return("") }} {% endif %}
    {% set run, is_windowed = dbt_freshness._run(), dbt_freshness._is_windowed(model) %}
    {% if flags.WHICH == "clone" %} {% do dbt_freshness._start_cloning() %} {% endif %}
    {% if is_windowed %} {% do dbt_freshness._note_sample() %} {% endif %}
    {# dbt adds up hooks, so a model can get this one from its folder and from the project. #}
    {% if not run.context.is_recording or model.unique_id in run.cache.recorded %}
        {{ return("") }}
    {% endif %}
    {% do run.cache.recorded.update({model.unique_id: none}) %}

    {% set table = run.cache.tables[model.unique_id] if model.unique_id in run.context.building
        else dbt_freshness._take_on(model) %}
    {% set error = dbt_freshness._record_stand_in(run, table)
        if run.context.is_trial or flags.WHICH == "clone"
        else dbt_freshness._record_build(run, table, is_windowed) %}
    {% if error %}
        {% do run.outbox.unrecorded.setdefault(error, []).append(table.fqn) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# Returns an error's text, or none. A row waits for the end of the run if its model may still fail
   in another batch, or if the model's transaction is over or cannot write to the ledger. #}
{% macro _record_build(run, table, is_windowed) %}
    {% set times = [table.settings.ingestion_time, table.settings.event_time] | select | list %}
    {% set may_be_view = table.materialized not in ("table", "incremental", "seed", "snapshot") %}
    {% if (times or may_be_view) and not table.is_view
        and adapter.dispatch("_reading_may_undo", "dbt_freshness")(times, may_be_view and table.fqn)
        and dbt_freshness._waits_for_commit() %}
        {{ return(none) }}
    {% endif %}

    {% set is_microbatch = table.materialized == "incremental"
        and model.config.get("incremental_strategy") == "microbatch" %}
    {% set row = dbt_freshness._build_row(run, table, is_microbatch) %}
    {% set further = dbt_freshness._end_windowed_build(row.began) if is_windowed else "" %}
    {% set must_wait = is_microbatch or model.unique_id in run.cache.is_committed
        or table.table_catalog != run.context.ledger_catalog %}
    {% set outcome = (
        not must_wait
        and adapter.dispatch("_write_build", "dbt_freshness")(run.cache.ledger, row, further)
    ) or dbt_freshness._hold_row(row, further, is_microbatch) %}

    {% if not outcome.error %} {% do run.cache.built.update({table.fqn: row.state}) %} {% endif %}
    {% if table.is_view and row.state.outside %}
        {% do run.cache.repointed.update({table.fqn: model.unique_id}) %}
    {% endif %}
    {{ return(outcome.error) }}
{% endmacro %}


{# The same for a trial or a clone. #}
{% macro _record_stand_in(run, table) %}
    {% set is_elsewhere = table.table_catalog != run.context.ledger_catalog %}
    {% if is_elsewhere and dbt_freshness._waits_for_commit() %} {{ return(none) }} {% endif %}
    {% set statements = dbt_freshness._insert_trial(table) if run.context.is_trial
        else dbt_freshness._insert_clone(table) %}
    {% set error = statements | trim
        and dbt_freshness._try_statements(statements, commit=is_elsewhere) %}
    {% if flags.WHICH == "clone" and run.context.can_read_state and (
        is_elsewhere
        or not dbt_freshness._postpone("{{ dbt_freshness._register_views_on_clone() }}")
    ) %}
        {% do dbt_freshness._register_views_on_clone() %}
    {% endif %}
    {{ return(error) }}
{% endmacro %}


{# Have dbt call `record()` again after the model's commit. False if that has happened. #}
{% macro _waits_for_commit() %}
    {% set is_committed = dbt_freshness._run().cache.is_committed %}
    {% set waits = model.unique_id not in is_committed
        and dbt_freshness._postpone("{{ dbt_freshness._record_after_commit() }}") %}
    {% do is_committed.update({model.unique_id: not waits}) %}
    {{ return(waits) }}
{% endmacro %}


{% macro _record_after_commit() %}
    {% set cache = dbt_freshness._run().cache %}
    {% do cache.is_committed.update({model.unique_id: true}) %}
    {% do cache.recorded.pop(model.unique_id) %}
    {{ return(dbt_freshness.record()) }}
{% endmacro %}


{# A model that is being built, though the run's start did not know: `dbt retry` and `dbt clone`
   tell hooks no selection. What is being built is not deferred. #}
{% macro _take_on(node) %}
    {% set run = dbt_freshness._run() %}
    {% do run.context.building.add(node.unique_id) %}
    {% set upstream = dbt_freshness._plan([node.unique_id]) %}
    {% set table = dbt_freshness._describe(graph.nodes[node.unique_id], run.cache.tables) %}
    {% do run.cache.tables.update({node.unique_id: table}) %}
    {% if flags.WHICH != "clone" %}
        {% do dbt_freshness._look_before_building(upstream[:-1] + [table]) %}
    {% endif %}
    {{ return(table) }}
{% endmacro %}
