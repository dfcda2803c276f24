{# What the catalog says of the place for a ledger and state tables. It works where they do not.
     obstacle     `[cause, remedy]`, if nothing can be stored there
     columns      the ledger's, as `(name, type, is_required, has_default)`
     can_refuse   whether an insert into it may fail in a way that a model cannot survive
     repairs      statements without which rows could not be changed #}
{% macro default___survey(ledger, state_schema) %}
    {% set query %}
        with
            ours as (
                select pg_class.*, nspname
                from pg_class
                inner join pg_namespace on relnamespace = pg_namespace.oid
                where (nspname, relname) = ({{ dbt_freshness._literals(ledger[1:]) }})
                    or nspname = {{ dbt_freshness._literal(state_schema[1] or "") }}
                    and starts_with(relname, 'freshness_state_')
            ),
            ledger_columns as (
                select
                    attname,
                    format_type(coalesce(nullif(typbasetype, 0), atttypid), null) as type,
                    attnotnull,
                    atthasdef or attidentity <> '' as has_default
                from ours
                inner join pg_attribute on attrelid = ours.oid
                inner join pg_type on atttypid = pg_type.oid
                where relname = {{ dbt_freshness._literal(ledger[2]) }} and attnum > 0
            )
        select
            cast(json_build_object(
                'has_plpgsql',
                exists (
                    select from pg_language
                    where lanname = 'plpgsql' and has_language_privilege(oid, 'usage')
                ),
                'role',
                quote_ident(current_user),
                'columns',
                array(
                    select json_build_array(attname, type, attnotnull, has_default)
                    from ledger_columns
                ),
                -- A published table with no key refuses every update and delete.
                'repairs',
                array(
                    select format(
                        'set local lock_timeout = 10000; alter table %I.%I replica identity full;',
                        nspname, relname
                    )
                    from ours
                    where exists (select from pg_publication)
                        and relkind = 'r'
                        and relreplident = 'd'
                        and pg_has_role(relowner, 'usage')
                        and not exists (
                            select from pg_index where indrelid = ours.oid and indisprimary
                        )
                )
            ) as text)
    {% endset %}
    {% set survey = fromjson(dbt_freshness._fetch(query)[0][0]) %}
    {{ return(survey if survey.has_plpgsql else {"obstacle": [
        "this role may not use PL/pgSQL, which keeps our errors from failing your models",
        "Run `grant usage on language plpgsql to %s`" % survey.role,
    ]}) }}
{% endmacro %}


{% macro duckdb___survey(ledger, state_schema) %}
    {% set databases = dbt_freshness._fetch(
        "select type, readonly from duckdb_databases() where database_name = "
        ~ dbt_freshness._literal(ledger[0])
    ) %}
    {% set kind = databases[0][0] | lower if databases %}
    {% set elsewhere = "Name a DuckDB file in the var dbt_freshness_database:"
        ~ " the profile's `path`, or one under its `attach`" %}
    {% set obstacle = ["that database is not attached", elsewhere] if not databases
        else ["that database is read-only", elsewhere] if databases[0][1]
        else ["that database is of type %s, which has no sequences or keys" % kind, elsewhere]
        if kind not in ("duckdb", "motherduck")
        else ["a schema may not be named as its database", "Set the var dbt_freshness_schema"]
        if ledger[0] | lower == ledger[1] | lower %}
    {% if obstacle %} {{ return({"obstacle": obstacle}) }} {% endif %}

    {% set is_ledger = dbt_freshness._is_duckdb_table(ledger) %}
    {% set query %}
        select
            cast(json_object(
                'columns',
                array(
                    select json_array(
                        lower(column_name), data_type, not is_nullable, column_default is not null
                    )
                    from duckdb_columns()
                    where {{ is_ledger }}
                ),
                'can_refuse',
                exists (select 1 from duckdb_indexes() where {{ is_ledger }} and is_unique)
                or exists (
                    select 1 from duckdb_constraints()
                    where {{ is_ledger }} and constraint_type <> 'NOT NULL'
                )
            ) as text)
    {% endset %}
    {{ return(fromjson(dbt_freshness._fetch(query)[0][0])) }}
{% endmacro %}


{% macro trino___survey(ledger, state_schema) %}
    {% set catalogs = dbt_freshness._attempt([
        "select count(*) from system.metadata.catalogs where catalog_name = "
        ~ dbt_freshness._literal(ledger[0] | lower)
    ])[0].value %}
    {{ return({"obstacle": catalogs == "0" and [
        "that catalog does not exist", "Name one in the var dbt_freshness_database"
    ]}) }}
{% endmacro %}


{# The condition for one table's rows in DuckDB's catalog functions. #}
{% macro _is_duckdb_table(names) %}
    database_name = {{ dbt_freshness._literal(names[0]) }}
    and lower(schema_name) = lower({{ dbt_freshness._literal(names[1]) }})
    and lower(table_name) = lower({{ dbt_freshness._literal(names[2]) }})
{% endmacro %}
