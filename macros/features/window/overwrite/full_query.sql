{# The model's query as a full build runs it. A filter left under `is_incremental()` would make old
   rows look deleted, so a model that calls any macro but ours is rendered again without it. #}
{% macro _full_query() %}
    {% set re, query = modules.re, model.compiled_code %}
    {% set names = [] %}
    {% for name in [this.database, this.schema, this.identifier] %}
        {% do names.append('"?%s"?' % re.escape(name.replace('"', '""'))) %}
    {% endfor %}
    {% set code = re.sub("(?s)(\"[^\"]*\")|'[^']*'|--[^\\n]*|/\\*.*?\\*/", "\\1", query) %}
    {% set own_table = '(?i)(?<![\\w."])(%s\\.)?%s\\.%s(?![\\w".])'
        % (names[0], names[1], names[2]) %}
    {% if re.search(own_table, code) %}
        {% do dbt_freshness._node_error(
            model,
            "reads its own table, so its query cannot say what a full build would hold. Nothing "
            ~ "was changed. Remove the part that reads `this`: the strategy finds the new rows.",
        ) %}
    {% endif %}

    {% if re.search("(^| )macro\\.(?!dbt_freshness\\.)", model.depends_on.macros | join(" ")) %}
        {# `is_incremental()` asks this macro, wherever it is called from. Any text is true. #}
        {% set usual = should_full_refresh %}
        {% do context.update(should_full_refresh="always".upper) %}
        {% set rendered = render(model.raw_code) %}
        {% do context.update(should_full_refresh=usual) %}
        {% set query %}
            {% for cte in model.extra_ctes %}
                {{ "with" if loop.first else "," }} {{ cte.sql }}
            {% endfor %}
            select * from (
                {{ rendered }}
            ) as rendered
        {% endset %}
    {% endif %}
    {{ return(query.replace(dbt_freshness._window_marker(), "true")) }}
{% endmacro %}
