{# Whether a windowed model's build can use the state tables. #}
{% macro _has_window_state(node) %}
    {% set schema = dbt_freshness._state_schema() %}
    {% if not schema
        or not dbt_freshness._can_write_both(schema[0], dbt_freshness._names(node).table_catalog) %}
        {{ return(false) }}
    {% elif flags.WHICH in ["run", "build", "retry"] %}
        {{ return(dbt_freshness._run().context.can_write_state) }}
    {% endif %}
    {# Nothing has opened the state for `dbt compile`, which should still know of a catch-up. #}
    {% set probe = "select count(oldest_at) from %s, %s where false" % (
        dbt_freshness._state("windows"), dbt_freshness._ledger()
    ) %}
    {{ return(not dbt_freshness._attempt([probe])[0].error) }}
{% endmacro %}


{# Statements that store the `next_state` and the `restatements` of some builds. The restatements
   go first: if the rest is lost, the next window is only wider. Tables that `are_new` have no
   state to replace. #}
{% macro _remember_windows(builds, are_new=false) %}
    {% set builds, restatements = builds | selectattr("next_state") | list, [] %}
    {% if not builds %} {{ return("") }} {% endif %}
    {% for build in builds %}
        {% do restatements.extend(build.get("restatements") or []) %}
    {% endfor %}
    {{ dbt_freshness._store("restatements", restatements) }}
    {% for batch in builds | batch(100) %}
        {% set rows, fqns = [], [] %}
        {% for build in batch %}
            {% do rows.extend(build.next_state) %}
            {% do fqns.append(dbt_freshness._literal(build.next_state[0].fqn)) %}
        {% endfor %}
        {{ dbt_freshness._store("windows", rows, replacing=none if are_new else (
            "values (%s)" % fqns | join("), ("), ["fqn"], "stored.fqn = doomed.fqn"
        )) }}
    {% endfor %}
{% endmacro %}


{# A statement that sets `has_failed` or `was_advised` for some tables. #}
{% macro _flag_windows(flag, fqns) %}
    {% if fqns %}
        update {{ dbt_freshness._state("windows") }} set {{ flag }} = true
        where fqn in ({{ dbt_freshness._literals(fqns) }});
    {% endif %}
{% endmacro %}


{# Statements that replace the fingerprints of a table's `stale` slices with the rows of a query,
   and say from which slices on they describe which `version` of the table. The next
   `_remember_windows` forgets that, so a build that does not call this leaves none in use. #}
{% macro _remember_fingerprints(fqn, stale, summaries, version, narrow_from, wide_from) %}
    {% set fqn = dbt_freshness._literal(fqn) %}
    delete from {{ dbt_freshness._state("fingerprints") }}
    where fqn = {{ fqn }} and ({{ stale }})
    ;

    insert into {{ dbt_freshness._state("fingerprints") }} (fqn, slice, row_count, narrow, wide)
    select {{ fqn }}, slice, row_count, narrow, wide from ({{ summaries }}) as summaries;

    update {{ dbt_freshness._state("windows") }}
    set table_version = {{ version }}, narrow_from = {{ narrow_from }}, wide_from = {{ wide_from }}
    where fqn = {{ fqn }}
{% endmacro %}
