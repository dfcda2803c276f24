{# Finding a table's newest rows without reading the whole ledger. Postgres has an index for it,
   and Trino scans. DuckDB keeps the state table `head`: of the settled rows, each stream's last
   one before `settled_until`, dbt's own last too, and all later ones.

   `replayed` is a query for the fqns whose rows are needed from further back. A caller that knows
   `settled_id` saves the time to look it up. None stands for the whole ledger. #}
{% macro default___recent_rows(replayed=none, settled_id=none) %} {{ return(none) }} {% endmacro %}


{% macro duckdb___recent_rows(replayed=none, settled_id=none) %}
    {% set columns = "id, " ~ dbt_freshness._ledger_columns() | join(", ") %}
    {% set recent = "(select %s from %s union all select %s from %s where %s)" % (
        columns, dbt_freshness._state("head"),
        columns, dbt_freshness._ledger(), dbt_freshness._is_unsettled(settled_id),
    ) %}
    {% if not replayed %} {{ return(recent) }} {% endif %}
    {# As a list they are taken to be few, and the ledger is not read at all if there are none. #}
    {% set replayed = "select unnest(list(distinct fqn)) from (%s)" % replayed %}
    {{ return("(from %s where fqn not in (%s) union all select %s from %s where fqn in (%s))" % (
        recent, replayed, columns, dbt_freshness._ledger(), replayed
    )) }}
{% endmacro %}


{% macro default___advance_head(final_id) %} {% endmacro %}


{% macro duckdb___advance_head(final_id) %}
    {% set settled_until = "(select settled_until from %s)" % dbt_freshness._state("environment") %}
    create or replace temporary table freshness_next_head as
    select * exclude (stream, effective_at)
    from {{ dbt_freshness._with_streams(dbt_freshness.duckdb___recent_rows()) }}
    where id in (
        with final_rows as not materialized (
            from {{ dbt_freshness._with_streams(dbt_freshness.duckdb___recent_rows()) }}
            where id <= {{ final_id }}
        )
        select id from final_rows where effective_at >= {{ settled_until }}
        union all
        select arg_max(id, (effective_at, id)) from final_rows
        where effective_at < {{ settled_until }}
        group by fqn, stream, {{ dbt_freshness._is_ours() }}
    );
    delete from {{ dbt_freshness._state("head") }}
    ;
    insert into {{ dbt_freshness._state("head") }} by name from freshness_next_head order by fqn;
    drop table freshness_next_head;
{% endmacro %}
