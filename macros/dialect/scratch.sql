{# Whether a temporary table outlives the statement that made it. #}
{% macro _keeps_temporary_tables() %}
    {{ return(dbt_freshness._sql().has_transactions and dbt_version[:2] == "1.") }}
{% endmacro %}


{# `{name, create}` of a table for interim results, which its maker drops. Where it cannot be
   temporary it goes into `schema`, and is dated, so that one left by a crash can be cleared. #}
{% macro _scratch(name, schema) %}
    {% if dbt_freshness._keeps_temporary_tables() %}
        {{ return({"name": name, "create": "create temporary table %s as" % name}) }}
    {% endif %}
    {% set relation = dbt_freshness._quoted(schema + ["dbt_freshness_scratch_%s_%s" % (
        run_started_at.strftime("%Y%m%d"), local_md5(invocation_id ~ name)[:16]
    )]) %}
    {{ return({"name": relation, "create": "create table %s as" % relation}) }}
{% endmacro %}


{# Drop the `_scratch` tables in a list, and empty it. Temporary ones go with their connection. #}
{% macro _drop_scratch(names) %}
    {% for _ in range(names | length) if not dbt_freshness._keeps_temporary_tables() %}
        {% do dbt_freshness._try_statements("drop table if exists %s;" % names.pop()) %}
    {% endfor %}
{% endmacro %}


{# Drop the `_scratch` tables of runs that began before yesterday. #}
{% macro _clear_scratch(schema) %}
    {% if dbt_freshness._keeps_temporary_tables() %} {{ return(none) }} {% endif %}
    {% set yesterday = (run_started_at - modules.datetime.timedelta(days=1)).strftime("%Y%m%d") %}
    {% set listing = "show tables from " ~ dbt_freshness._quoted(schema) %}
    {% for name in (dbt_freshness._rows_or_none(listing) or []) | map("first")
        if modules.re.match("dbt_freshness_scratch_\\d{8}_[0-9a-f]{16}$", name)
        and name.split("_")[3] < yesterday %}
        {% do dbt_freshness._drop_scratch([dbt_freshness._quoted(schema | list + [name])]) %}
    {% endfor %}
{% endmacro %}
