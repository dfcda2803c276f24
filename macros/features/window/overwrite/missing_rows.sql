{# Stored rows that no longer come back may have been deleted, updated with no key, or expired from
   an input. Only the model's owner knows, so fail unless they have said. #}
{% macro _refuse_missing_rows(pair, changes) %}
    {% set window, inputs = pair.window, pair.window.inputs %}
    {% if changes.is_empty
        and not dbt_freshness._fetch("select 1 from %s limit 1" % pair.returned) %}
        {% do dbt_freshness._node_error(
            pair.node,
            "has a query that returns no row at all. Nothing was changed. If an input is being "
            ~ "reloaded, run it again afterwards. To empty the table, use --full-refresh.",
        ) %}
    {% endif %}
    {% if window.deletes_missing %} {{ return(none) }} {% endif %}
    {% set is_older = changes.days[0] < dbt_freshness._slice_at(window.starts.own, window.time) %}
    {% if inputs.is_blind or window.reason %}
        {% do changes.update(begins_at=dbt_freshness._query_start(pair, changes)) %}
    {% endif %}
    {% if not (is_older or inputs.drops or changes.begins_at) %} {{ return(none) }} {% endif %}

    {% set losses = dbt_freshness._fetch(dbt_freshness._losses(pair, changes)) %}
    {% if not losses %} {{ return(none) }} {% endif %}
    {% set names = [] %}
    {% for row in losses[:5] %}
        {% do names.append((row.partition_name or "no time")[:16].replace(" 00:00", "")) %}
    {% endfor %}
    {% do dbt_freshness._node_error(
        pair.node,
        "would lose or change %d stored row(s) in %d partition(s) (%s%s), because %s. " % (
            losses | map(attribute="lost_rows") | map("int") | sum,
            losses | length,
            names | join(", "),
            " and later" if losses | length > 5 else "",
            "an input has dropped its oldest rows" if losses | selectattr("has_expired") | list
            else "its query no longer returns them",
        )
        ~ "Nothing was changed. If rows are updated, give the model a unique_key. If they were "
        ~ "deleted and the table should follow, set freshness_window.on_missing_rows to delete. If "
        ~ "an input keeps only recent rows, set freshness_window.final_after to less than it "
        ~ "keeps." ~ (
            " If runs have paused for too long for that, run once with the var "
            ~ "dbt_freshness_final_before set to the first day that the inputs hold in full."
            if window.has_final else ""
        ),
    ) %}
{% endmacro %}


{# Where an input has no time to look at, or old partitions are reopened, stored rows from before
   the query's first also show that an input has dropped some. This gives a condition for the rows
   up to that first one, or none. Nobody watches a catch-up, so there a stray row that has outlived
   its input's retention does not count as the query's first. #}
{% macro _query_start(pair, changes) %}
    {% set first, slice, window = changes.first_returned, changes.by_slice.slice, pair.window %}
    {% if changes.days[0] > first %} {{ return(none) }} {% endif %}
    {% set is_catch_up = window.reason == "catch_up" %}
    {% set has_dropped %}
        select 1
        from {{ pair.target }}
        where
            {{ slice }} < {{ first }}
            {% if is_catch_up %} and {{ dbt_freshness._is_in(pair, "compared") }}
            {% elif window.has_final %}
                and not exists (select 1 from {{ pair.returned }} where {{ slice }} < {{ first }})
            {% endif %}
        limit 1
    {% endset %}
    {{ return("%s <= %d" % (slice, first) if dbt_freshness._fetch(has_dropped) else none) }}
{% endmacro %}
