{# What every operation does first. Unlike a run, it fails if it cannot work. #}
{% macro _begin_operation(name) %}
    {% set run = dbt_freshness._run() %}
    {% if not dbt_freshness._is_enabled() or not dbt_freshness._is_supported() %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: %s needs dbt_freshness_enabled to be true, on a supported adapter."
            % name
        ) %}
    {% endif %}
    {% do dbt_freshness._prepare() %}
    {% if not (run.context.can_write_ledger and run.context.can_write_state) %}
        {% do exceptions.raise_compiler_error("dbt_freshness: " ~ run.outbox.warnings | last) %}
    {% endif %}
    {% do dbt_freshness._doubt_early_builds() %}
{% endmacro %}


{# The tables that a user named: by name, source, `source.table`, unique id or fqn. None is all. #}
{% macro _select_tables(tables, select) %}
    {% if not select %} {{ return(tables | list) }} {% endif %}
    {% set names = modules.re.split("\\s*,\\s*", select.strip()) if select is string else select %}
    {% set by_name, chosen = {}, [] %}
    {% for table in tables %}
        {% set node = table.node %}
        {% for name in [
            node.name, node.unique_id, table.fqn, table.table_schema ~ "." ~ table.table_name,
            node.get("source_name", ""), node.get("source_name", "") ~ "." ~ node.name,
        ] %}
            {% do by_name.setdefault(name.lower(), []).append(table) %}
        {% endfor %}
    {% endfor %}
    {% for name in names %}
        {% set found = by_name.get(name | string | trim | lower | replace("source:", "")) %}
        {% if not found %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: nothing that this operation works on is called '%s'." % name
                ~ " Give a source, source.table, a model's name, a unique id or an fqn."
            ) %}
        {% endif %}
        {% do chosen.extend(found) %}
    {% endfor %}
    {{ return(chosen | unique(attribute="node.unique_id", case_sensitive=true) | list) }}
{% endmacro %}
