{# In format 1 a build listed its `unknown_parents`, and took its age from the others. From now on
   such a table, and each that was built from it, is of unknown age. A `doubted` row says so: a
   copy of the build's, which is no load and leaves the past as it was judged. #}
{% macro _doubt_early_builds() %}
    {% set run, doubts, copies = dbt_freshness._run(), {}, [] %}
    {% set tables = dbt_freshness._plan(graph.nodes | list) | selectattr("depth")
        | rejectattr("is_view") | rejectattr("is_deferred") | list %}
    {% do dbt_freshness._look_at(tables | map(attribute="fqn")) %}
    {% for table in tables if run.cache.found[table.fqn].basis not in (none, "unknown") %}
        {% set listed = (run.cache.found[table.fqn].unknown_parents or "").split(",") %}
        {% set undated = set(listed | select | list) %}
        {% for parent in table.parents if not parent.propagates or parent.is_seed %}
            {% do undated.discard(parent.fqn) %}
        {% endfor %}
        {% for parent in table.parents if parent.propagates %}
            {% do undated.update(doubts.get(parent.fqn, [])) %}
        {% endfor %}
        {% if undated %} {% do doubts.update({table.fqn: undated | sort}) %} {% endif %}
    {% endfor %}

    {% set copied = [
        "fqn", "table_catalog", "table_schema", "table_name", "unique_id", "system", "environment",
        "fresh_at", "highwater_end", "newest_event_at", "newest_ingested_at", "is_empty",
        "has_future_rows", "problem",
    ] %}
    {% for fqn, undated in doubts.items() if not run.cache.found[fqn].reported_fresh_at %}
        {% do copies.append(dbt_freshness._literals([fqn, undated | join(",")])) %}
    {% endfor %}
    {% if not copies %} {{ return(none) }} {% endif %}
    {% set query %}
        select
            {{ copied | join(", ") }},
            'doubted', 'unknown', undated, effective_at, {{ dbt_freshness._now() }}
        from (
            select
                *, row_number() over (partition by fqn order by effective_at desc, id desc) as place
            from {{ dbt_freshness._recent_ledger() }} as ledger
            inner join (values ({{ copies | join("), (") }})) as doubts (doubted_fqn, undated)
                on fqn = doubted_fqn
            where stream = 'job'
        ) as jobs
        where place = 1
    {% endset %}
    {% set error = dbt_freshness._try_statements(dbt_freshness._append(
        copied + ["kind", "basis", "unknown_parents", "job_started_at", "job_ended_at"], query
    ), commit=true) %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "tables that were built from a source of unknown age may still pass (" ~ error ~ ")."
            ~ " Build them again."
        ) %}
    {% endif %}
    {% do dbt_freshness._look_at(doubts, again=true) %}
{% endmacro %}
