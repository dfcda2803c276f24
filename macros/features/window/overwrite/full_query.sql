{# The model's query as a full build runs it. A filter left under `is_incremental()` would make old
   rows look deleted. #}
{% macro _full_query() %}
    {% set re, query = modules.re, model.compiled_code %}
    {% set names = [] %}
    {% for name in [this.database, this.schema, this.identifier] %}
        {% do names.append('"?%s"?' % re.escape(name.replace('"', '""'))) %}
    {% endfor %}
    {% set code = [] %}
    {% for piece in re.findall(
        "(?s)\"[^\"]*\"|'[^']*'|--[^\\n]*|/\\*.*?\\*/|[^\"'/-]+|.", query
    ) if not piece.startswith(("'", "--", "/*")) %}
        {% do code.append(piece) %}
    {% endfor %}
    {% set own_table = '(?i)(?<![\\w."])(%s\\.)?%s\\.%s(?![\\w".])'
        % (names[0], names[1], names[2]) %}
    {% if re.search(own_table, code | join) %}
        {% do dbt_freshness._node_error(
            model,
            "reads its own table, so its query cannot say what a full build would hold. Nothing "
            ~ "was changed. Remove the part that reads `this`: the strategy finds the new rows.",
        ) %}
    {% endif %}

    {% set full = dbt_freshness._render_as_full_build() %}
    {% if not full %}
        {% do dbt_freshness._node_error(
            model,
            "calls is_incremental(), which this release of dbt cannot turn off. Nothing was "
            ~ "changed. Remove that block: the strategy finds the new rows.",
        ) %}
    {% endif %}
    {{ return(full.replace(dbt_freshness._no_rows(), "true")) }}
{% endmacro %}
