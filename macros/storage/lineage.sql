{# A table's rows for the state table `edges`. An edge `is_live` if the table reads that parent
   whenever it is queried, and so ages with it. A seed ages nothing. #}
{% macro _declared_edges(table) %}
    {% set run, edges = dbt_freshness._run(), [] %}
    {% set is_view = table.is_view or (
        table.fqn in run.cache.repointed and table.node.unique_id not in run.context.building
        and run.cache.found[table.fqn].reads is not none
    ) %}
    {% for parent in dbt_freshness._inputs(table)
        if parent.propagates and parent.fqn != table.fqn %}
        {% set edge = {
            "fqn": table.fqn,
            "parent_fqn": parent.fqn,
            "gate_fqn": parent.gate and parent.gate.fqn,
            "is_live": is_view and not parent.is_seed,
        } %}
        {% do edges.append(dict(edge, edge_key=local_md5(edge | string)[:16])) %}
    {% endfor %}
    {{ return(edges) }}
{% endmacro %}


{# Statements that make `edges` the present ones of the tables in the query `fqns`. An edge that has
   gone is ended and kept, so that the past is still judged by it. A table's first edges hold for
   all its history. #}
{% macro _store_edges(edges, fqns) %}
    {% set stored, now = dbt_freshness._state("edges"), dbt_freshness._now() %}
    {% set types = dbt_freshness._state_tables().edges.columns %}
    {% set given = dbt_freshness._values(edges, types) %}
    update {{ stored }} set valid_to = {{ now }}
    where valid_to is null and fqn in ({{ fqns }})
        and edge_key not in (select edge_key from ({{ given }}) as given);

    insert into {{ stored }} (fqn, parent_fqn, gate_fqn, is_live, edge_key, valid_from)
    select
        given.fqn, parent_fqn, gate_fqn, is_live, edge_key,
        case
            when registered_at is not null or given.fqn in (select fqn from {{ stored }})
            then {{ now }}
        end
    from ({{ given }}) as given
    inner join {{ dbt_freshness._state("declarations") }} as tables on given.fqn = tables.fqn
    where given.fqn in ({{ fqns }})
        and edge_key not in (select edge_key from {{ stored }} where valid_to is null);
{% endmacro %}


{# A statement that lets the present edges of the tables in `fqns` hold since a past moment. #}
{% macro _backdate_edges(since, fqns) %}
    update {{ dbt_freshness._state("edges") }} set
        valid_from = case when valid_from > {{ since }} then {{ since }} else valid_from end,
        valid_to = case when valid_to is not null then {{ since }} end
    where coalesce(valid_to, valid_from) > {{ since }} and fqn in ({{ fqns }});
{% endmacro %}


{# The edges as a relation, each from `valid_from` to `valid_to`: the present ones, which then hold
   at any time, or all that there have been. One that `skips_unknown` passed on no unknown age. #}
{% macro _edges(with_past=false) -%}
    {%- set sql = dbt_freshness._sql() -%}
    (
        select
            fqn,
            parent_fqn,
            gate_fqn,
            is_live,
            coalesce(skips_unknown, false) as skips_unknown,
            coalesce({{ "valid_from" if with_past else "null" }}, {{ sql.far_past }}) as valid_from,
            coalesce(valid_to, {{ sql.far_future }}) as valid_to
        from {{ dbt_freshness._state("edges") }}
        where {{ "true" if with_past else "valid_to is null" }}
    )
{%- endmacro %}
