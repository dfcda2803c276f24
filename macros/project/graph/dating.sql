{# Whether a table's parents are enough to date it. A model that keeps rows may have stopped taking
   new ones, and one with ingestion times that no parent ages reads them from outside dbt.

     origins            where its rows come from: `dated` tables, `reference` tables that are
                        rightly old, or a table `outside` dbt. A date spine has none
     is_dated_by_rows   its own newest ingestion time limits its age
     is_undated_view    it would, but a view's rows are not read before its children are built
     has_undated_view   it reads such a view, directly or through other views #}
{% macro _dating(node, settings, is_view, parents) %}
    {% set origins, materialized = set([]), node.config.get("materialized") %}
    {% for parent in parents %} {% do origins.update(parent.origins) %} {% endfor %}
    {% set code = node.get("raw_code") or "" %}
    {% if node.resource_type == "source" %} {% do origins.add("dated") %}
    {% elif node.resource_type == "seed" %}
        {% do origins.add("reference") %}
        {% elif "dated" not in origins and dbt_freshness._names_a_table(code) %}
        {% do origins.add("outside") %}
    {% endif %}

    {% set may_be_stuck = materialized in ("incremental", "snapshot")
        and node.config.get("incremental_strategy") != "insert_overwrite_window" %}
    {% set reads_outside = "dated" not in origins
        and ("outside" in origins or not (is_view or "reference" in origins)) %}
    {% set needs_rows = settings.ingestion_time and settings.basis != "inherited"
        and materialized != "ephemeral" and (may_be_stuck or reads_outside) %}
    {% set is_reference = settings.propagate == "never"
        or (reads_outside and settings.basis == "inherited") %}
    {% set views = parents | selectattr("is_view") | list %}
    {{ return({
        "origins": ["reference"] if is_reference
            else ["dated"] if needs_rows or "dated" in origins else origins | list,
        "is_dated_by_rows": needs_rows and not is_view,
        "is_undated_view": needs_rows and is_view,
        "has_undated_view": views | selectattr("is_undated_view") | list | length
            + views | selectattr("has_undated_view") | list | length > 0,
    }) }}
{% endmacro %}


{# Whether a model's code selects from a table or a file that is no `ref`, `source` or CTE. #}
{% macro _names_a_table(code) %}
    {% set re = modules.re %}
    {% set code = re.sub(
        "(?s)--[^\n]*|/\\*.*?\\*/|[{]#.*?#[}]|(extract\\s*\\(\\s*\\w+|distinct)\\s+from"
        ~ "|[{][{][^}]*\\b(ref|source|this|config)\\b",
        ";",
        code | lower | replace('"', ""),
    ) %}
    {% set ctes = re.findall("(\\w+)\\s*(?:\\([\\w\\s,]*\\))?\\s+as[\\sa-z]*\\(", code) %}
    {% set named = re.findall(
        "\\b(?:from|join)\\s+('|[{][{]|read_\\w+|[a-z_][\\w.]*(?![\\w.]|\\s*\\())", code
    ) %}
    {{ return(named | reject("in", ctes + ["lateral"]) | list | length > 0) }}
{% endmacro %}
