{# For the companion, which edits YAML: where a table is declared, and its settings as they were
   typed, in YAML because JSON has no dates. Those that are `set_in_code`, by the model's own
   `config()`, outrank any file. #}
{% macro _as_declared(table) %}
    {% set node, declared, meta = table.node, {}, {} %}
    {% for name in (
        "unique_id", "name", "source_name", "version", "fqn", "package_name", "patch_path",
        "original_file_path",
    ) %}
        {% do declared.update({name: node.get(name)}) %}
    {% endfor %}
    {% for key, value in table.settings.typed.items() if key[:10] == "freshness_" %}
        {% do meta.update({key: value}) %}
    {% endfor %}
    {% set in_code = (node.get("config_call_dict") or {}).get("meta") or {} %}
    {{ return(dict(
        declared,
        resource_type=node.resource_type | string,
        meta_yaml=toyaml(meta),
        set_in_code=in_code | list if node.package_name == project_name else [],
        has_limit=table.settings.has_limit,
    )) }}
{% endmacro %}
