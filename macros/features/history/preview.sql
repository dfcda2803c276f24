{# Two queries for one table's rows of a history view: `now`, and `then`, as `rescore` would leave
   them if these were its `limits`. Both are the view's own SQL, over stand-ins for the state. #}
{% macro _previews(view, fqn, limits) %}
    {% set sql, own = dbt_freshness._sql(), "fqn = " ~ dbt_freshness._literal(fqn) %}
    {% set state, tables = dbt_freshness._state, dbt_freshness._state_tables() %}

    {# No other table is scored. #}
    {% set declarations %}
        select {{ tables.declarations.columns | reject("eq", "is_listed") | join(", ") }},
            is_listed and {{ own }} as is_listed
        from {{ state("declarations") }}
    {% endset %}
    {% set cursors %}
        {% set kept = tables.cursors.columns | reject("in", ["fqn", "rescore_from"]) | list %}
        select fqn, rescore_from, {{ kept | join(", ") }}
        from {{ state("cursors") }} where not {{ own }}
        union all
        select {{ dbt_freshness._literal(fqn) }}, {{ sql.far_past }},
            max({{ kept | join("), max(") }})
        from {{ state("cursors") }} where {{ own }}
    {% endset %}
    {% set edges %}
        select {{ tables.edges.columns | reject("eq", "valid_from") | join(", ") }},
            case when not {{ own }} then valid_from end as valid_from
        from {{ state("edges") }}
        where not {{ own }} or valid_to is null
    {% endset %}
    {% set proposed %}
        select fqn, valid_from, valid_to, {{ limits | join(", ") }}
        from {{ state("limits") }} where not {{ own }}
        union all
        select fqn, {{ sql.far_past }}, {{ sql.far_future }}, {{ limits | join(", ") }}
        from ({{ dbt_freshness._values([dict(limits, fqn=fqn)], tables.limits.columns) }}) as given
    {% endset %}

    {% set model = graph.nodes["model.dbt_freshness.freshness_" ~ view] %}
    {% set views = {} %}
    {% for id in model.depends_on.nodes + [model.unique_id] %}
        {% do views.update({id: render(graph.nodes[id].raw_code)}) %}
    {% endfor %}
    {% set queries = {} %}
    {% for side, stand_ins in {
        "now": {"declarations": declarations},
        "then": {
            "declarations": declarations, "cursors": cursors, "edges": edges, "limits": proposed,
        },
    }.items() %}
        {% set query %}
            with
            {% for name, rows in stand_ins.items() %}
                previewed_{{ name }} as {{ sql.not_materialized }} ({{ rows }}),
            {% endfor %}
            {% for id, code in views.items() %}
                {% set swapped = [code] %}
                {% for name in stand_ins %}
                    {% do swapped.append(swapped[-1] | replace(state(name), "previewed_" ~ name)) %}
                {% endfor %}
                {% for parent in graph.nodes[id].depends_on.nodes %}
                    {% set node = graph.nodes[parent] %}
                    {% do swapped.append(swapped[-1] | replace(node.relation_name, node.name)) %}
                {% endfor %}
                {{ graph.nodes[id].name }} as ({{ swapped[-1] }}){{ "," if not loop.last }}
            {% endfor %}
            select * from {{ model.name }} where {{ own }}
        {% endset %}
        {% do queries.update({side: query}) %}
    {% endfor %}
    {{ return(queries) }}
{% endmacro %}
