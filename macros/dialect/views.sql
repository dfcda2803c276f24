{# Replace a view in place, so that grants and users' views on it survive. #}
{% macro default___replace_view(relation, query, is_heavy) %}
    create or replace view {{ relation }} as {{ query }};
{% endmacro %}


{# The planner cannot size a heavy view's many steps: it compiles them for seconds, and loops where
   it should hash. Only a function can carry settings, so the query runs inside one. #}
{% macro postgres___replace_view(relation, query, is_heavy) %}
    {% set inner = relation.incorporate(path={"identifier": "_" ~ relation.identifier}) %}
    select pg_advisory_xact_lock(hashtext({{ dbt_freshness._literal(relation.schema) }}))
    ;
    {% if is_heavy %}
        -- This changes nothing, but locks the views in the order in which readers do.
        alter view if exists {{ relation }} reset (check_option);
        create or replace view {{ inner }} as {{ query }};
        create or replace function {{ inner }} ()
        returns setof {{ inner }}
        language plpgsql
        stable
        security definer
        rows 5000
        set search_path = pg_catalog, pg_temp
        {% for setting in dbt_freshness._sql().heavy_query_settings %}
            set {{ setting }}
        {% endfor %}
        as {{ dbt_freshness._literal("begin return query select * from %s; end" % inner) }}
        ;
        grant execute
        on function {{ inner }} ()
        to public
        ;
        create or replace view {{ relation }} as select * from {{ inner }}();
    {% else %}
        create or replace view {{ relation }} as {{ query }};
    {% endif %}
{% endmacro %}
