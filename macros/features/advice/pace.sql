{# A query for how seldom a table loads: on how many `days`, over what `span`, its `longest_gap`
   and its `age` now, in seconds. It has no row if no load is known. #}
{% macro _pace(table, history) %}
    select
        count(distinct floor(fresh / 86400)) as days,
        max(fresh) - min(fresh) as span,
        max(fresh - fresh_before) as longest_gap,
        {{ dbt_freshness._sql().epoch.format(dbt_freshness._now()) }} - max(fresh) as age
    from ({{ dbt_freshness._loads(table, history) }}) as loads
    having count(*) > 0
{% endmacro %}


{# By unique id, up to five other sources that each source is joined with in some model.
   `tables` has parents first. #}
{% macro _joined_sources(tables) %}
    {% set sources_of, joined = {}, {} %}
    {% for table in tables %}
        {% set sources = [table.node.unique_id] if table.is_source else [] %}
        {% for parent in table.parents if parent.propagates %}
            {% do sources.extend(sources_of.get(parent.table.node.unique_id, [])) %}
        {% endfor %}
        {% set sources = sources | unique(case_sensitive=true) | list %}
        {% do sources_of.update({table.node.unique_id: sources}) %}
        {% for id in sources if joined.get(id, []) | length < 5 %}
            {% set others = (joined.get(id, []) + sources[:6]) | reject("eq", id) %}
            {% do joined.update({id: (others | unique(case_sensitive=true) | list)[:5]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(joined) }}
{% endmacro %}
