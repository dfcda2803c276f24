{# In a model's hook: the tables and files that its compiled code reads without `ref` or `source`.
   The text only proposes names, and the engine says which of them are tables. So an ordinary model,
   which names nothing but its parents and its CTEs, costs no statement. `known` describes nodes. #}
{% macro _hard_coded_tables(table, known) %}
    {% set re, code = modules.re, namespace(text=model.get("compiled_code") or "") %}
    {% if model.get("language") == "python" %}
        {% set calls = re.sub("\\.table\\(\\s*f?[\"']", "(from ", model.raw_code) %}
        {% set code.text = re.sub("(?m)^\\s*from \\S+ import|[\"']", ";", calls) %}
    {% endif %}
    {# A name that ends in a letter could be the start of another, so it is told apart below. #}
    {% for id in table.reads.values() | list + [model.unique_id] %}
        {% set relation = known[id].node.relation_name or "" %}
        {% if relation.endswith(('"', "'", ")")) %}
            {% set code.text = code.text.replace(relation, " ? ") %}
        {% endif %}
    {% endfor %}

    {% set files, names = [], [] %}
    {% set declared = ("." ~ ([table.fqn] + table.reads | list) | join("#.") ~ "#") | lower %}
    {% for item in dbt_freshness._from_items(code.text) %}
        {% set name = item | lower | replace('"', "") %}
        {% if re.match("'|(read_\\w+|\\w+_scan|dblink)\\?", name) %}
            {% do files.append("a file" if name == "'" else name[:-1] ~ "()") %}
        {% elif not name.endswith("?") and "." ~ name ~ "#" not in declared %}
            {% do names.append(item) %}
        {% endif %}
    {% endfor %}
    {{ return(files + dbt_freshness._real_tables(names) if names else files) }}
{% endmacro %}


{# What a query's `from` clauses list, other than subqueries and CTEs. A function ends in `?`, and
   a string is a lone `'`, since a file's address may hold a credential. #}
{% macro _from_items(sql) %}
    {% set re, word = modules.re, '(?:"[^"]*"|\\w+)' %}
    {% set texts_and_comments = "(?s)(\"[^\"]*\")|\\b[eE]'(?:\\\\.|[^'\\\\])*'|(')[^']*'"
        ~ "|\\$\\$.*?\\$\\$|--[^\\n]*|/\\*.*?\\*/" %}
    {% set code = re.sub(texts_and_comments, "\\1\\2 ", sql) %}

    {# What stands in parentheses becomes a part of its own, and a `?` in the part around it. #}
    {% set rest, parts = namespace(text=code), [] %}
    {% for _ in range(100) %}
        {% set innermost = re.findall("\\(([^()]*)\\)", rest.text) %}
        {% if not innermost %} {% break %} {% endif %}
        {% do parts.extend(innermost) %}
        {% set rest.text = re.sub("\\([^()]*\\)", "? ", rest.text) %}
    {% endfor %}
    {# Such as `extract(year from day)`. #}
    {% set no_query = "(?i);(?!\\s*(?:from|with|table|(?:un)?pivot)\\b|[^;]*\\b(?:select|join)\\b)"
        ~ "[^;]*|\\bis\\s+(?:not\\s+)?distinct\\s+from\\b" %}
    {% set queries = re.sub(no_query, "", ";" ~ (parts + [rest.text]) | join(";")) ~ ";" %}

    {% set start = '(?<![\\w."])from\\b|;\\s*(?:table|(?:un)?pivot)\\b'
        ~ "|;(?![^;]*\\bfrom\\b)(?=[^;]*\\bjoin\\b)" %}
    {% set end = "select|where|group|having|window|qualify|order|limit|union|except|intersect" %}
    {% set clauses = re.findall(
        "(?i)(?:" ~ start ~ ")([^;]*?)(?=;|\\s(?:" ~ end ~ ")\\b)", queries
    ) %}
    {% set items = re.findall(
        "(?i)(?:,|\\bjoin\\b)\\s*(?:(?:only|lateral)\\s+)?"
        ~ "('|" ~ word ~ "(?:\\s*\\." ~ word ~ ")*(?:\\s*\\?)?)",
        "," ~ clauses | join(","),
    ) %}
    {% if not items %} {{ return([]) }} {% endif %}

    {% set ctes = re.findall(
        "(?<=[\\s,])(" ~ word ~ ")\\s*\\??\\s+as(?:\\s+not)?(?:\\s+materialized)?\\s*\\?",
        queries | lower,
    ) | map("replace", '"', "") | list %}
    {# In `with orders as (select * from orders)`, the second is a table. #}
    {% set shadowed = [] if "recursive" in code | lower
        else re.findall("\\b(\\w+)\\s+as\\s*\\([^()]*\\bfrom\\s+\\1\\b(?![.(])", code | lower) %}
    {% set named = [] %}
    {% for item in set(items | list) | sort %}
        {% set name = item | lower | replace('"', "") %}
        {% if name not in ctes or name in shadowed %}
            {% do named.append(re.sub("\\s+(?=[.?])", "", item)) %}
        {% endif %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# Those of the names that the engine does not refuse to select from. Its own catalog is always up
   to date, and so are this package's views and its ledger. #}
{% macro _real_tables(names) %}
    {% set views = graph.nodes.get("model.dbt_freshness.freshness_current") or {"schema": ""} %}
    {% set is_live = "(?i)(.*\\.)?(information_schema\\.|pg_catalog\\.|tbl_freshness$|"
        ~ modules.re.escape(views.schema) ~ "\\.freshness_)|system\\.\\w+\\.|(pg|duckdb)_\\w+$" %}
    {% set probes, asked, tables = [], [], [] %}
    {% for name in names if not modules.re.match(is_live, name | replace('"', "")) %}
        {% do asked.append(name | replace('"', "")) %}
        {% do probes.append("select count(*) from " ~ name ~ " where false") %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(probes) %}
        {% if not (answer.error or "").startswith(("no such", "a syntax error", "SQL that")) %}
            {% do tables.append(asked[loop.index0]) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
