{# An engine's error code in our own words. The engine's message may quote a row, so it is never
   stored or shown. Postgres gives a SQLSTATE, whose first two characters are its class. #}
{% macro _error_kind(code) %}
    {% set kinds = {
        "a syntax error": "42601 SYNTAX_ERROR parser",
        "no such column": "42703 COLUMN_NOT_FOUND",
        "no such table": "42P01 3F000 TABLE_NOT_FOUND SCHEMA_NOT_FOUND CATALOG_NOT_FOUND catalog",
        "no such function or type for these values": "42883 42704 42804 42846"
            ~ " FUNCTION_NOT_FOUND TYPE_MISMATCH",
        "SQL that this engine does not accept": "42 0A NOT_SUPPORTED binder",
        "permission denied": "42501 PERMISSION_DENIED permission",
        "a file is missing or damaged": "58 io invalid_input",
        "more than one row": "21000 SUBQUERY_MULTIPLE_ROWS",
        "a row's value raised an error": "22 INVALID_CAST_ARGUMENT INVALID_FUNCTION_ARGUMENT"
            ~ " DIVISION_BY_ZERO NUMERIC_VALUE_OUT_OF_RANGE conversion execution",
        "a row breaks a constraint": "23",
        "a statement timeout or a cancellation": "57014 EXCEEDED_TIME_LIMIT",
        "a lock timeout": "55P03",
        "a conflict with another session": "40",
        "the connection is read-only": "25006",
        "the warehouse ran out of memory or disk": "53",
    } %}
    {% for wanted in (code, code[:2]) %}
        {% for kind, codes in kinds.items() if wanted in codes.split() %}
            {{ return("%s, code %s" % (kind, code)) }}
        {% endfor %}
    {% endfor %}
    {{ return("an error, code %s" % code) }}
{% endmacro %}
