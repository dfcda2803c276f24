{# In a model's hook: have dbt render the Jinja `call` after the model's commit, and so still before
   its children start. Returns false where the model has committed already: on dbt 2 and Trino. #}
{% macro _postpone(call) %}
    {% if dbt_version[:2] != "1." or adapter.type() == "trino" %} {{ return(false) }} {% endif %}
    {% do post_hooks.append({"sql": call, "transaction": false}) %}
    {{ return(true) }}
{% endmacro %}


{# Whether reading these `expressions` from a relation that has just been built could undo that
   build. `fqn` is given where the relation may be a view. #}
{% macro default___reading_may_undo(expressions, fqn=none) %} {{ return(false) }} {% endmacro %}


{# Any error ends a DuckDB transaction, and `try` misses some, such as an unknown time zone. So only
   a table's plain columns are safe. A materialization such as `external` leaves a view, and the
   rows of a CSV or JSON file behind it may not fit the types that DuckDB guesses. #}
{% macro duckdb___reading_may_undo(expressions, fqn=none) %}
    {% for typed in expressions if typed and not modules.re.match('(\\w+|"[^"]+")$', typed) %}
        {{ return(true) }}
    {% endfor %}
    {% if not fqn %} {{ return(false) }} {% endif %}
    {% set query %}
        select 1 from duckdb_views()
        where lower(concat_ws('.', database_name, schema_name, view_name))
            = lower({{ dbt_freshness._literal(fqn) }})
    {% endset %}
    {{ return(dbt_freshness._fetch(query) | length > 0) }}
{% endmacro %}


{# In a model's hook: write a file to dbt's target folder. dbt 2 has no way to. #}
{% macro _save_file(name, text) %}
    {% if dbt_version[:2] == "1." %}
        {% do config.model.write_node(
            adapter.config.project_root, adapter.config.target_path ~ "/" ~ name, text
        ) %}
    {% endif %}
{% endmacro %}
