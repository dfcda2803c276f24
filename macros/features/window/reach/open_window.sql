{# The stored window, with the sets of partitions that this build looks at. Each holds the last.

     own        made equal to the query, so rows that have vanished are cleared: the lookback, and
                what `touched_by`, a catch-up, a backfill or a parent's backfill adds
     wide       compared in every column: also from where a lagging input stood
     compared   all that is not final. `older` is the part of it that gets the narrow comparison

   `starts` has the bound from which each runs on, and `usual` for the lookback alone. #}
{% macro _open_window(relation, query, build) %}
    {% set sql, window = dbt_freshness._sql(), dbt_freshness._stored_window(model, relation) %}
    {% set is_sample = load_cached_relation(dbt_freshness._sample_flag()) %}
    {% set newest = dbt_freshness._complete_until(
        relation, window.time, build.seen_until
    ) %}
    {% do window.update(newest=newest, deletes_missing=window.deletes_missing or is_sample) %}
    {% set inputs = dbt_freshness._watch_inputs(window, build, relation, query) %}
    {% set asked = {} %}
    {% for name, day in {
        "dbt_freshness_backfill_from": var("dbt_freshness_backfill_from", none),
        "dbt_freshness_final_before": window.has_final and var("dbt_freshness_final_before", none),
    }.items() if day %}
        {% do asked.update({name: dbt_freshness._local_moment(day, name, window.timezone)}) %}
    {% endfor %}

    {% set labels = dbt_freshness._window_edges(window, newest) %}
    {% for name, instant in {
        "lagged": build.lagged_at and sql.plus_seconds.format(build.lagged_at, -window.lookback),
        "catch_up": build.is_catch_up
            and sql.plus_seconds.format(newest, -window.catch_up.lookback),
        "parent": build.restated_from,
        "backfill": dbt_freshness._dawn_of_time() if is_sample
            else asked.dbt_freshness_backfill_from,
        "sealed": asked.dbt_freshness_final_before,
    }.items() if instant %}
        {% do labels.update({name: dbt_freshness._partition_label(instant, "zoned", window)}) %}
    {% endfor %}
    {% if window.has_final and inputs.expired_until %}
        {% do labels.update(whole="%s + interval '1' %s" % (dbt_freshness._partition_label(
            sql.just_before.format(inputs.expired_until), "zoned", window
        ), window.grain)) %}
    {% endif %}
    {% set at = dbt_freshness._bounds(window, labels) %}

    {# Nothing reopens a final partition that an input no longer holds in full or a var seals. #}
    {% set floor = at.sealed
        or at.whole and (at.whole if at.whole.wall < at.final.wall else at.final) %}
    {% for name in ["lagged", "catch_up", "parent", "backfill", "usual", "final"]
        if floor and name in at and at[name].wall < floor.wall %}
        {% do at.update({name: floor}) %}
        {% do dbt_freshness._warn_of_expiry("the backfill", floor) if name == "backfill" %}
    {% endfor %}
    {% set touched = dbt_freshness._touched_ranges(relation, window, build, floor) %}

    {% set own = [at.usual, at.catch_up, at.parent, at.backfill] | select
        | sort(attribute="wall") | first %}
    {% set wide = [own, at.lagged] | select | sort(attribute="wall") | first %}
    {% set compared = wide if build.is_partial or wide.wall < at.final.wall else at.final %}
    {% set starts = {"usual": at.usual, "own": own, "wide": wide, "compared": compared} %}
    {% for name, start in starts.items() %}
        {% do window.update({name: {"ranges": touched + [[start, none]], "has_nulls": true}}) %}
    {% endfor %}
    {{ return(dict(
        window,
        starts=starts,
        touched={"ranges": touched},
        older={"ranges": [[compared, wide]] if compared.wall < wide.wall else []},
        inputs=inputs,
        reason="backfill" if at.backfill else "catch_up" if at.catch_up
            else "parent" if at.parent else none,
    )) }}
{% endmacro %}


{# The labels of the first partition in the `usual` window, and of the first that is not `final`. #}
{% macro _window_edges(window, newest) %}
    {% set back, label = dbt_freshness._sql().plus_seconds, dbt_freshness._partition_label %}
    {{ return({
        "usual": label(back.format(newest, -window.lookback), "zoned", window),
        "final": label(back.format(newest, -window.final_after), "zoned", window)
            if window.has_final else "timestamp '1000-01-01'",
    }) }}
{% endmacro %}


{% macro _warn_of_expiry(subject, floor) %}
    {% do dbt_freshness._run().outbox.warnings.append(
        "%s did not load %s before %s. " % (model.unique_id, subject, floor.wall)
        ~ "Those partitions are final, and its inputs no longer hold all their rows."
    ) %}
{% endmacro %}
