{# The given nodes and all that is upstream of them, parents first, each described by `_describe`.
   One pass, kept for the invocation: a hook costs the same at the end of a long chain of views. #}
{% macro _plan(unique_ids) %}
    {% set known, order, seen = dbt_freshness._run().cache.tables, [], {} %}
    {% set stack = unique_ids | list %}
    {# Jinja has no `while`, a range ends at 100,000, and recursion would overflow. #}
    {% for _ in range(1000) %}
        {% if not stack %} {% break %} {% endif %}
        {% for _ in range(100000) %}
            {% if not stack %} {% break %} {% endif %}
            {% set id = stack[-1] %}
            {% set node = graph.nodes.get(id) or graph.sources.get(id) or graph.exposures.get(id) %}
            {% if id not in seen and node %}
                {% do seen.update({id: "open"}) %}
                {% do stack.extend(
                    node.get("depends_on", {}).get("nodes", []) | reject("in", seen)
                ) %}
            {% elif seen.get(stack.pop()) == "open" %}
                {% do seen.update({id: "done"}) %}
                {% if node.resource_type in ("source", "model", "seed", "snapshot")
                    and node.package_name != "dbt_freshness" %}
                    {% if id not in known %}
                        {% do known.update({id: dbt_freshness._describe(node, known)}) %}
                    {% endif %}
                    {% do order.append(known[id]) %}
                {% endif %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(order) }}
{% endmacro %}


{# One node, as `_describe` gives it. #}
{% macro _table(node) %}
    {% set known = dbt_freshness._run().cache.tables %}
    {% if node.unique_id not in known %} {% do dbt_freshness._plan([node.unique_id]) %} {% endif %}
    {{ return(known[node.unique_id]) }}
{% endmacro %}
