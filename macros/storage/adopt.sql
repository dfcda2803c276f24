{# How a ledger that a team made by hand differs from ours. `columns` is as `_survey` gives it.
   `too_strict` lists our columns that refuse nulls, which adopting it allows. `obstacle` is
   `[cause, remedy]` for what only the team can change. #}
{% macro _compare_ledger(columns) %}
    {% set ours = dict(dbt_freshness._ledger_columns(), id="bigint") %}
    {% set too_strict, obstacles = [], [] %}
    {% set always_given = [
        "id", "fqn", "table_catalog", "table_schema", "table_name", "system", "job_ended_at",
        "recorded_at", "kind", "format_version",
    ] %}
    {# Which zone a zone-less time is in cannot be known. A ledger that is in use stays in use. #}
    {% set is_adopted = "format_version" in columns | map("first") %}
    {% set fitting_types = {
        "timestamptz": "timestamp" if is_adopted else "timestamp with time zone",
        "text": "text|varchar|character varying|citext",
        "double precision": "double|float|real|numeric|decimal|bigint|integer",
        "bigint": "u?bigint|u?integer|hugeint|numeric|decimal",
    } %}
    {% for name, type, is_required, has_default in columns %}
        {% if name not in ours %}
            {% do obstacles.append([
                "its column %s needs a value that the package does not have" % name,
                "Give that column a default",
            ]) if is_required and not has_default %}
        {% elif not modules.re.match(fitting_types.get(ours[name], ""), type | lower) %}
            {% do obstacles.append([
                "its column %s is of type %s" % (name, type | lower),
                "Change that column's type to " ~ ours[name],
            ]) %}
        {% elif is_required and name not in always_given %} {% do too_strict.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return({"too_strict": too_strict, "obstacle": obstacles[0] if obstacles else none}) }}
{% endmacro %}
