{# Where the engine can tell that nothing else has written a large table, its fingerprints are kept
   from one build to the next, which halves the work of comparing. #}
{% macro _fingerprint_scope(pair) %}
    {% set window, time = pair.window, pair.window.time %}
    {{ return({
        "fqn": dbt_freshness._names(pair.node).fqn,
        "method": local_md5([time, pair.narrow, pair.wide, pair.columns] | string),
        "narrow_from": dbt_freshness._slice_at(window.starts.compared, time),
        "wide_from": dbt_freshness._slice_at(window.starts.wide, time),
    }) }}
{% endmacro %}


{# A query for the stored table's fingerprints as the last build left them, or none. #}
{% macro _kept_fingerprints(pair, build, hold) %}
    {% if not pair.keeps_fingerprints %} {{ return(none) }} {% endif %}
    {% set scope, kept = dbt_freshness._fingerprint_scope(pair), build.fingerprints %}
    {% if kept.table_version != scope.method ~ hold.version
        or kept.narrow_from | int > scope.narrow_from or kept.wide_from | int > scope.wide_from %}
        {{ return(none) }}
    {% endif %}
    {% set query %}
        select
            slice,
            row_count,
            narrow,
            case when slice >= {{ scope.wide_from }} then wide end as wide,
            cast(null as double precision) as newest
        from {{ dbt_freshness._state("fingerprints") }}
        where fqn = {{ dbt_freshness._literal(scope.fqn) }} and slice >= {{ scope.narrow_from }}
    {% endset %}
    {{ return(query) }}
{% endmacro %}


{# Statements to follow the write. They describe the rows written, not those read earlier. #}
{% macro _keep_fingerprints(pair, changes, hold) %}
    {% if not pair.keeps_fingerprints %} {{ return("") }} {% endif %}
    {% set scope = dbt_freshness._fingerprint_scope(pair) %}
    {% set summaries %}
        select slice, rows_before as row_count, narrow_after as narrow, wide_before as wide, newest
        from {{ changes.slices }}
        where not is_rebuilt and {{ "false" if changes.used_kept else "true" }}
        {% if changes.days %}
            union all {{ dbt_freshness._fingerprints(pair, changes.rows) }}
        {% endif %}
    {% endset %}
    {{ return(";" ~ dbt_freshness._remember_fingerprints(
        scope.fqn,
        "slice < %d or slice in (%s)" % (scope.narrow_from, changes.by_slice.slices)
            if changes.used_kept else "true",
        summaries,
        "'%s' || %s" % (scope.method, hold.next_version),
        scope.narrow_from,
        scope.wide_from,
    )) }}
{% endmacro %}
