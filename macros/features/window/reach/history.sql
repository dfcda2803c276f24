{# What the model's earlier builds mean for this one:

     seen_until      the last build. A later stored value was then in the future, and proves nothing
     lagged_at       the oldest position from which an input has moved since
     restated_from   the oldest time that a parent's backfill or catch-up has changed since
     is_catch_up     true too when no catch-up is on record
     is_first        no build is on record
     has_new_mark    an input's position is not on record
     oldest          how far back each input reached, by its mark
     fingerprints    which version of the table the stored fingerprints describe
     next_state      the rows to remember if this build commits

   A full build asks only after it has read its inputs, and so says when it began. #}
{% macro _window_history(full_build_began=none) %}
    {% set settings = dbt_freshness._window_settings(model) %}
    {% if not dbt_freshness._has_window_state(model) %}
        {{ return({"is_catch_up": settings.catch_up is not none}) }}
    {% endif %}

    {% set fqn = dbt_freshness._names(model).fqn %}
    {% set instant = "cast('%%s' as %s)" % dbt_freshness._sql().instant_type %}
    {% set parents = dbt_freshness._table(model).parents
        | unique(case_sensitive=true, attribute="fqn") | list %}
    {% set restated = dbt_freshness._parents_restatements(parents, settings) %}
    {% set remembered %}
        select * from {{ dbt_freshness._state("windows") }}
        where fqn = {{ dbt_freshness._literal(fqn) }}
    {% endset %}
    {% set kept = [
        "was_advised", "comparing_since", "built_at", "caught_up_at", "reached_at",
        "reached_at_catch_up", "mark",
    ] %}
    {% set now = dbt_freshness._attempt_rows(
        dbt_freshness._next_state(remembered, parents, restated, settings, full_build_began),
        ["is_catch_up", "is_first", "has_new_mark", "seen_until", "lagged_at", "followed_until"]
        + kept,
        are_sound=true,
    ) %}
    {% set before = {"rows": []} if full_build_began else dbt_freshness._attempt_rows(
        remembered,
        ["table_version", "narrow_from", "wide_from", "oldest_at", "dropped_until", "mark"],
        are_sound=true,
    ) %}
    {% if now.error and full_build_began %}
        {% do dbt_freshness._run().outbox.warnings.append(
            "the inputs' positions for %s were not stored, so its next window cannot" % fqn
            ~ " allow for one that lags."
        ) %}
        {{ return({}) }}
    {% elif now.error or before.error %}
        {% do dbt_freshness._node_error(
            model,
            "could not read its window's state (%s). Nothing was changed. Run it again."
            % (now.error or before.error),
        ) %}
    {% endif %}

    {% set last, next_state = now.rows[0], [] %}
    {% for row in now.rows %}
        {% do next_state.append({"fqn": fqn, "oldest_at": none, "dropped_until": none}) %}
        {% for name in kept %} {% do next_state[-1].update({name: row[name]}) %} {% endfor %}
    {% endfor %}
    {% set to_follow %}
        select cast(min(reaches_back_to) as varchar) from ({{ restated }}) as restated
        where
            restated_at >= {{ instant % last.seen_until }}
            {{ "or restated_at > " ~ instant % last.followed_until if last.followed_until }}
    {% endset %}
    {% set follows = restated and not full_build_began and dbt_freshness._fetch(to_follow)[0][0] %}
    {{ return({
        "is_catch_up": last.is_catch_up == "true",
        "is_first": last.is_first == "true",
        "has_new_mark": last.has_new_mark == "true",
        "was_advised": last.was_advised == "true",
        "seen_until": instant % last.seen_until,
        "lagged_at": last.lagged_at and instant % last.lagged_at,
        "restated_from": follows and instant % follows,
        "oldest": dict(zip(before.rows | map(attribute="mark"), before.rows)),
        "fingerprints": before.rows[0] if before.rows else {},
        "next_state": next_state,
    }) }}
{% endmacro %}
