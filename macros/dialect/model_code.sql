{# The model's SQL with `is_incremental()` false, or none where that cannot be had. A model that
   calls any macro but ours is rendered again. #}
{% macro _render_as_full_build() %}
    {% set called = model.depends_on.macros | join(" ") %}
    {% if dbt_version[:2] != "1." %}
        {{ return(none if ".is_incremental" in called else model.compiled_code) }}
    {% elif not modules.re.search("(^| )macro\\.(?!dbt_freshness\\.)", called) %}
        {{ return(model.compiled_code) }}
    {% endif %}

    {# `is_incremental()` asks this macro, wherever it is called from. Any text is true. #}
    {% set usual = should_full_refresh %}
    {% do context.update(should_full_refresh="always".upper) %}
    {% set rendered = render(model.raw_code) %}
    {% do context.update(should_full_refresh=usual) %}
    {% for cte in model.extra_ctes %} {{ "with" if loop.first else "," }} {{ cte.sql }} {% endfor %}
    select *
    from ({{ rendered }}) as rendered
{% endmacro %}


{# A condition that can be found again in a model's SQL, and that keeps dbt's temporary table empty.
   dbt takes the columns to add and drop from that table, and DuckDB's PIVOT of no rows has none. #}
{% macro _no_rows() %}
    {% set needs_rows = adapter.type() == "duckdb"
        and (model.config.on_schema_change or "ignore") != "ignore" %}
    {{ return("true" if needs_rows else "(/* dbt_freshness makes this true */ false)") }}
{% endmacro %}
