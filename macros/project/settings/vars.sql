{# A var that decides no model's rows, read by one of the macros in values.sql. A bad value gets a
   warning, and the `fallback` stands in for it. #}
{% macro _project_var(name, parse, default, fallback=none) %}
    {% set project, given = {"mistakes": {}}, var(name, none) %}
    {% set value = parse(default if given in (none, "") else given, project, name) %}
    {% if not project.mistakes %} {{ return(value) }} {% endif %}
    {% do dbt_freshness._run().outbox.warnings.append(
        "the project %s Meanwhile %s is used." % (project.mistakes[name], fallback or default)
    ) %}
    {{ return(parse(fallback or default, project, name)) }}
{% endmacro %}
