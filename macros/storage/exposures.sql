{# The project's rows for the state table `exposures`: one for each table that an exposure rests on.
   Where a table promises nothing, the nearest limits upstream of it speak for it. #}
{% macro _declared_exposures() %}
    {% set run, rows = dbt_freshness._run(), [] %}
    {% for exposure in graph.exposures.values() %}
        {% set reached, speaking = {}, {} %}
        {% for id in exposure.depends_on.nodes if id in run.cache.tables %}
            {% set table = run.cache.tables[id] %}
            {% set read = table.parents | map(attribute="table") if table.is_ephemeral
                else [table] %}
            {% for each in read %}
                {% do reached.setdefault(each.fqn, each) %}
                {% do speaking.update({each.fqn: true}) %}
            {% endfor %}
        {% endfor %}
        {% set queue = reached.values() | list %}
        {# Jinja has no `while`, and dbt 2 does not loop over what is appended meanwhile. #}
        {% for _ in run.cache.tables %}
            {% if not queue %} {% break %} {% endif %}
            {% set table = queue.pop() %}
            {% if table.settings.has_limit %} {% do speaking.setdefault(table.fqn, false) %}
            {% else %}
                {% for parent in table.parents if parent.propagates %}
                    {% if parent.table.fqn not in reached %}
                        {% do reached.update({parent.table.fqn: parent.table}) %}
                        {% do queue.append(parent.table) %}
                    {% endif %}
                {% endfor %}
            {% endif %}
        {% endfor %}
        {% for fqn, is_direct in (speaking or {none: false}).items() %}
            {% do rows.append({
                "project": project_name,
                "exposure_name": exposure.name,
                "label": exposure.label,
                "exposure_type": exposure.type | string,
                "owner": dbt_freshness._owner_text(exposure.owner),
                "url": exposure.url,
                "fqn": fqn,
                "is_direct": is_direct,
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
