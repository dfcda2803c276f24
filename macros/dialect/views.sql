{# Replace a view in place, so that grants and users' views on it survive.

   Postgres's planner cannot size a heavy view's many steps: it compiles them for seconds, and loops
   where it should hash. Only a function can carry settings, so the query runs inside one.

   Whoever reads a view must be allowed to run its function, which runs as its owner. So that this
   gives nobody more than the view, the function wants a key that only the view can read. It is the
   value of a sequence, which a grant on all tables does not reach. #}
{% macro _replace_view(relation, query, is_heavy) %}
    {% set plain %} create or replace view {{ relation }} as {{ query }}; {% endset %}
    {% if not dbt_freshness._sql().heavy_query_settings %} {{ return(plain) }} {% endif %}

    {% set inner = relation.incorporate(path={"identifier": "_" ~ relation.identifier}) %}
    {% set key = relation.incorporate(path={"identifier": "_freshness_key"}) %}
    {% set random_number = "abs(hashtextextended(cast(gen_random_uuid() as text), 0) / 2) + 1" %}
    {% set body %}
        begin
            if $1 is distinct from (select last_value from {{ key }}) then
                raise insufficient_privilege;
            end if;
            return query select * from {{ inner }};
        end
    {% endset %}
    {{ dbt_freshness._do_block(
        "begin perform pg_advisory_xact_lock(hashtext(%s)); end"
        % dbt_freshness._literal(relation.schema)
    ) }}
    ;
    {% if is_heavy %}
        -- This changes nothing, but locks the views in the order in which readers do.
        alter view if exists {{ relation }} reset (check_option);
        create or replace view {{ inner }} as {{ query }};
        create sequence if not exists {{ key }};
        {{ dbt_freshness._do_block(
            "begin perform setval(%s, %s) from %s where not is_called; end"
            % (dbt_freshness._literal(key), random_number, key)
        ) }}
        ;
        create or replace function {{ inner }} (bigint)
        returns setof {{ inner }}
        language plpgsql
        stable
        security definer
        rows 5000
        set search_path = pg_catalog, pg_temp
        {% for setting in dbt_freshness._sql().heavy_query_settings %}
            set {{ setting }}
        {% endfor %}
        as {{ dbt_freshness._literal(body) }}
        ;
        grant execute
        on function {{ inner }} (bigint)
        to public
        ;
        create or replace view {{ relation }} as
        select * from {{ inner }} ((select last_value from {{ key }}));
        -- A function that wants no key would give the view away.
        drop function if exists {{ inner }} ()
        ;
    {% else %} {{ plain }}
    {% endif %}
{% endmacro %}
