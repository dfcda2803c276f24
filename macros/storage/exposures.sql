{# The project's rows for the state table `exposures`: one for each table that an exposure rests on.
   Where a table promises nothing, the nearest limits upstream of it speak for it. #}
{% macro _declared_exposures() %}
    {% set run, rows = dbt_freshness._run(), [] %}
    {% for exposure in graph.exposures.values() %}
        {% set queue, seen, speaking = [], {}, {} %}
        {% for id in exposure.depends_on.nodes if id in run.cache.tables %}
            {% set table = run.cache.tables[id] %}
            {% do queue.extend(
                table.parents | map(attribute="table") if table.is_ephemeral else [table]
            ) %}
        {% endfor %}
        {% set direct = queue | map(attribute="fqn") | list %}
        {% for table in queue if table.fqn not in seen %}
            {% do seen.update({table.fqn: true}) %}
            {% if table.fqn in direct or table.settings.has_limit %}
                {% do speaking.update({table.fqn: table.fqn in direct}) %}
            {% endif %}
            {% if not table.settings.has_limit %}
                {% do queue.extend(
                    table.parents | selectattr("propagates") | map(attribute="table")
                ) %}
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
