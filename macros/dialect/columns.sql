{# A table's columns, or those among `names`. A `type` here has no length: a cast to it would cut
   text short where an insert refuses it. `hashed` is the value as `row_hash` takes it, or none
   where the engine cannot hash it. #}
{% macro _stored_columns(relation, names=none) %}
    {% set sql, wanted, columns = dbt_freshness._sql(), (names or []) | map("lower") | list, [] %}
    {% set floats = "double( precision)?|real|float" %}
    {% set numbers = "u?(tiny|small|big|huge)?int(eger)?|(numeric|decimal)(\\([\\d, ]+\\))?" %}
    {% set query = sql.column_types.format(relation, dbt_freshness._literal(relation)) %}
    {% for row in dbt_freshness._fetch(query) if not wanted or row[0] | lower in wanted %}
        {% set quoted, type, forms = dbt_freshness._quoted([row[0]]), row[1] | lower, [] %}
        {% for pattern, form in sql.hash_inputs.items() if modules.re.search(pattern, type) %}
            {% do forms.append(form) %}
        {% endfor %}
        {% set form = (forms + ["{0}"])[0] %}
        {% do columns.append({
            "name": row[0],
            "quoted": quoted,
            "type": row[1],
            "is_float": modules.re.match("(%s)$" % floats, type) is not none,
            "is_number": modules.re.match("(%s|%s)$" % (floats, numbers), type) is not none,
            "hashed": form and form.format(quoted),
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
