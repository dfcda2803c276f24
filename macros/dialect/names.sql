{# A relation's three names as the warehouse holds them, and the SQL to read it by. #}
{% macro default___stored_names(parts, relation, is_source) %}
    {{ return((parts | map("lower") | list, relation)) }}
{% endmacro %}


{# In a name that dbt does not quote, only the ASCII letters are folded. #}
{% macro postgres___stored_names(parts, relation, is_source) %}
    {% set names = [] %}
    {% for part in parts %}
        {% set folded %}
            {%- for letter in ("" if '"' ~ part ~ '"' in relation else part) -%}
                {{ letter | lower if letter <= "Z" else letter }}
            {%- endfor -%}
        {% endset %}
        {% do names.append(folded or part) %}
    {% endfor %}
    {{ return((names, relation)) }}
{% endmacro %}


{# DuckDB matches a source's names in any letter case, and the ledger does not. It also cannot
   survive a CSV row that fails to convert, which a model that reads other columns never notices. #}
{% macro duckdb___stored_names(parts, relation, is_source) %}
    {% if not is_source %} {{ return((parts, relation)) }} {% endif %}
    {% set cache = dbt_freshness._run().cache %}
    {% if cache.spellings is none %}
        {% set query %}
            select cast(json_group_object(lower(array_to_string(parts, '.')), parts) as text)
            from (
                select [database_name, schema_name, table_name] as parts from duckdb_tables()
                union all
                select [database_name, schema_name, view_name] from duckdb_views()
                where not internal
            )
        {% endset %}
        {% do cache.update(spellings=fromjson(dbt_freshness._fetch(query)[0][0] or "{}")) %}
    {% endif %}
    {% set csv = modules.re.match(
        "(?is)\\s*(?:('[^']*\\.[ct]sv(?:\\.gz|\\.zst)?')|read_csv(?:_auto)?\\((.*)\\))\\s*$",
        relation
    ) %}
    {{ return((
        cache.spellings.get(parts | join(".") | lower, parts),
        "read_csv(" ~ (csv.group(1) or csv.group(2)) ~ ", ignore_errors=true)"
        if csv and "ignore_errors" not in relation else relation,
    )) }}
{% endmacro %}
