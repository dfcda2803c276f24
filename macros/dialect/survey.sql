{# What the catalog says of the place for a ledger and state tables. It works where they do not,
   and while nothing changes it gives the same, in the same order.
     obstacle     `[cause, remedy]`, if nothing can be stored there
     schemas      which of the two schemas exist
     tables       the names of the columns of each of our tables that exists, by its name
     unwritable   those of them that this role may not read and write
     columns      the ledger's, as `(name, type, is_required, has_default)`, where it can have rules
     can_refuse   whether an insert into it may fail in a way that a model cannot survive
     repairs      statements without which rows could not be changed #}
{% macro default___survey(ledger, state_schema) %}
    {% if ledger[0] | lower != target.database | lower %}
        {{ return({"obstacle": [
            "Postgres reaches only the target's database", "Remove the var dbt_freshness_database"
        ]}) }}
    {% endif %}
    {% set state = dbt_freshness._literal(state_schema[1] if state_schema else "") %}
    {% set own = dbt_freshness._literal(ledger[1]) %}
    {% set query %}
        with
            ours as (
                select pg_class.oid, relname, relkind, relreplident, relowner, nspname
                from pg_class
                inner join pg_namespace on relnamespace = pg_namespace.oid
                where relkind in ('r', 'p', 'v', 'f') and (
                    (nspname, relname) = ({{ dbt_freshness._literals(ledger[1:]) }})
                    or nspname = {{ state }} and starts_with(relname, 'freshness_state_')
                )
                order by relname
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
                order by attnum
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
                'schemas',
                array(
                    select wanted
                    from unnest(array[{{ own }}, {{ state }}]) as wanted
                    where cast(wanted as name) in (select nspname from pg_namespace)
                ),
                'tables',
                (
                    select json_object_agg(relname, array(
                        select attname from pg_attribute where attrelid = ours.oid and attnum > 0
                        order by attnum
                    ))
                    from ours
                ),
                'unwritable',
                array(
                    select relname
                    from ours
                    where cast(current_setting('transaction_read_only') as boolean)
                        or not has_table_privilege(oid, 'select')
                        or not has_table_privilege(oid, 'insert')
                ),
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
    {% set query %}
        with
            places (database_name, wanted, pattern) as (
                values
                    ({{ dbt_freshness._literals(ledger) }}),
                    ({{ dbt_freshness._literals(state_schema or ["", ""]) }}, 'freshness_state_%')
            ),
            ours as (
                select lower(table_name) as name, lower(column_name) as field, found.*
                from duckdb_columns() as found
                inner join places using (database_name)
                where lower(schema_name) = lower(wanted) and table_name ilike pattern
            ),
            ledger as (from ours where name = {{ dbt_freshness._literal(ledger[2]) }}),
            rules as (
                select database_name, table_oid from duckdb_indexes() where is_unique
                union all
                select database_name, table_oid from duckdb_constraints()
                where constraint_type <> 'NOT NULL'
            )
        select
            cast(json_object(
                'kind',
                lower(type),
                'is_read_only',
                readonly,
                'schemas',
                array(
                    select wanted from duckdb_schemas() inner join places using (database_name)
                    where lower(schema_name) = lower(wanted)
                    order by wanted
                ),
                'tables',
                (
                    select json_group_object(name, fields)
                    from (select name, list(field order by field) as fields from ours group by name)
                ),
                'columns',
                array(
                    select json_array(field, data_type, not is_nullable, column_default is not null)
                    from ledger
                    order by field
                ),
                'can_refuse',
                exists (from rules inner join ledger using (database_name, table_oid))
            ) as text)
        from duckdb_databases()
        where database_name = {{ dbt_freshness._literal(ledger[0]) }}
    {% endset %}
    {% set rows = dbt_freshness._fetch(query) %}
    {% set survey = fromjson(rows[0][0]) if rows else {} %}
    {% set elsewhere = "Name a DuckDB file in the var dbt_freshness_database:"
        ~ " the profile's `path`, or one under its `attach`" %}
    {% set obstacle = ["that database is not attached", elsewhere] if not survey
        else ["that database is read-only", elsewhere] if survey.is_read_only
        else ["that database is of type %s, with no sequences or keys" % survey.kind, elsewhere]
        if survey.kind not in ("duckdb", "motherduck")
        else ["a schema may not be named as its database", "Set the var dbt_freshness_schema"]
        if ledger[0] | lower == ledger[1] | lower else none %}
    {{ return(dict(survey, obstacle=obstacle)) }}
{% endmacro %}


{# Trino tells of a missing right only by refusing the write. #}
{% macro trino___survey(ledger, state_schema) %}
    {% set query %}
        {% for place in [ledger, state_schema] | select %}
            {% set catalog = dbt_freshness._quoted([place[0], "information_schema"]) %}
            {% set schema = dbt_freshness._literal(place[1]) %}
            select {{ schema }}, null, null
            from {{ catalog }}.schemata
            where schema_name = lower({{ schema }})
            union all
            select null, table_name, array_join(array_agg(column_name order by column_name), ',')
            from {{ catalog }}.columns
            where table_schema = lower({{ schema }})
                and table_name like '{{ ledger[2] if loop.first else "freshness_state_%" }}'
            group by table_name
            {{ "union all" if not loop.last }}
        {% endfor %}
        order by 1, 2
    {% endset %}
    {% set answer, survey = dbt_freshness._caught(query), {"schemas": [], "tables": {}} %}
    {% if answer.code == "CATALOG_NOT_FOUND" %}
        {{ return({"obstacle": [
            "that catalog does not exist", "Name one in the var dbt_freshness_database"
        ]}) }}
    {% elif answer.error %} {{ return({"obstacle": [answer.error, none]}) }}
    {% endif %}
    {% for schema, table, columns in answer.rows %}
        {% do survey.schemas.append(schema) if schema
            else survey.tables.update({table: columns.split(",")}) %}
    {% endfor %}
    {{ return(survey) }}
{% endmacro %}
