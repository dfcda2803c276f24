{# Finding a table's newest rows without reading the whole ledger. Postgres has an index for it,
   and Trino scans. DuckDB keeps a copy of the newest settled rows in the table `head`. #}
{# A relation with those `columns` of `ledger`, sure to hold each stream's newest rows, and all rows
   of the fqns in the query `replayed`. #}
{% macro default___recent_rows(ledger, head, columns, is_unsettled, replayed) %}
    {{ return(ledger) }}
{% endmacro %}


{% macro duckdb___recent_rows(ledger, head, columns, is_unsettled, replayed) %}
    {% set recent %}
        select {{ columns }} from {{ head }}
        union all
        select {{ columns }} from {{ ledger }} where {{ is_unsettled }}
    {% endset %}
    {% if not replayed %} {{ return("(" ~ recent ~ ")") }} {% endif %}
    {# As a list they are taken to be few, and the ledger is not read at all if there are none. #}
    {% set fqns %} select unnest(list(distinct fqn)) from ({{ replayed }}) {% endset %}
    (
        select *
        from ({{ recent }})
        where fqn not in ({{ fqns }})
        union all
        select {{ columns }}
        from {{ ledger }}
        where fqn in ({{ fqns }})
    )
{% endmacro %}


{# Statements that leave in `head` the `recent` rows up to `final_id`: of each `stream`, which names
   some columns, the last one before `settled_until` and all later ones. #}
{% macro default___advance_head(head, recent, stream, final_id, settled_until) %} {% endmacro %}


{% macro duckdb___advance_head(head, recent, stream, final_id, settled_until) %}
    create or replace temporary table freshness_next_head as
    select * exclude (stream, effective_at)
    from {{ recent }}
    where id in (
        with final_rows as not materialized (from {{ recent }} where id <= {{ final_id }})
        select id from final_rows where effective_at >= {{ settled_until }}
        union all
        select arg_max(id, (effective_at, id)) from final_rows
        where effective_at < {{ settled_until }}
        group by {{ stream }}
    );
    delete from {{ head }}
    ;
    insert into {{ head }} by name from freshness_next_head order by fqn;
    drop table freshness_next_head;
{% endmacro %}
