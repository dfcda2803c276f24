{# A source's names as the warehouse spells them, and the SQL to observe it by. #}
{% macro default___resolve_source(parts, relation) %} {{ return((parts, relation)) }} {% endmacro %}


{# DuckDB matches names in any letter case, and the ledger does not. It also cannot survive a CSV
   row that fails to convert, which a model that reads other columns would never notice. #}
{% macro duckdb___resolve_source(parts, relation) %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.spellings is none %}
        {% do run.cache.update(spellings=fromjson(dbt_freshness._fetch(
            "select cast(json_group_object(lower(array_to_string(parts, '.')), parts) as text)
            from (
                select [database_name, schema_name, table_name] as parts from duckdb_tables()
                union all
                select [database_name, schema_name, view_name] from duckdb_views()
                where not internal
            )"
        )[0][0] or "{}")) %}
    {% endif %}
    {% set csv = modules.re.fullmatch(
        "(?is)\\s*(?:('[^']*\\.[ct]sv(?:\\.gz|\\.zst)?')|read_csv(?:_auto)?\\((.*)\\))\\s*",
        relation
    ) %}
    {{ return((
        run.cache.spellings.get(parts | join(".") | lower, parts),
        "read_csv(%s, ignore_errors=true)" % (csv[1] or csv[2])
        if csv and "ignore_errors" not in relation else relation,
    )) }}
{% endmacro %}
