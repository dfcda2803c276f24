{# An expression, condition or query that a user wrote, as one term that can stand anywhere: in
   parentheses, without its comments or a last semicolon. Run it through `_attempt` first. #}
{% macro _users_sql(text) %}
    {% set quoted = "\\b[eE]'(?:\\\\.|[^'\\\\])*'|'[^']*'|\"[^\"]*\"|\\$\\$.*?\\$\\$" %}
    {% set pieces, code = "(?s)" ~ quoted ~ "|--[^\\n]*|/\\*.*?\\*/|\\w+|.", [] %}
    {% for piece in modules.re.findall(pieces, text | string) %}
        {% do code.append(" " if piece.startswith(("--", "/*")) else piece) %}
    {% endfor %}
    {{ return("(%s)" % (code | join).strip().rstrip("; \t\r\n")) }}
{% endmacro %}
