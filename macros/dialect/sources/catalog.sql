{# What the engine keeps about some sources, from one query and without reading a row. By fqn, for
   those that it knows:

     columns          `name:type` of its columns that are among `wanted`, separated by commas
     shape            differs if its columns or its definition do. Rows compare only under one shape
     is_volatile      it reads the clock or chance, so its rows differ with no load. It is
                      `perhaps` where the engine does not tell
     kind             `table`, `iceberg`, `files`, or `view` for all that must be read to be known
     is_small         its rows are few enough to hash. The smallest sources share one allowance
     version          if there is one, the rows are the same for as long as it is
     modified_at      the time of its newest file

   The other keys are for the same engine's `_row_checks`. #}
{% macro _source_catalog(tables, wanted) %}
    {% set names = [
        "place", "columns", "shape", "is_volatile", "kind", "is_small", "version", "modified_at",
        "identity", "files", "written", "pages", "row_id", "terms",
    ] %}
    {% set lines, found = [], {} %}
    {% for table in tables %}
        {% do lines.append("(%d, '%s', '%s', '%s')" % (
            loop.index0, table.table_catalog | replace("'", "''"),
            table.table_schema | replace("'", "''"), table.table_name | replace("'", "''"),
        )) %}
    {% endfor %}
    {% set volatile = "(now|today|random|rand|uuid\\w*|\\w+_timestamp|get_current_\\w+|timeofday"
        ~ "|nextval|\\Wag[eo])\"?\\(|current_(date|time)|localtime|tablesample|using sample"
        ~ "|''(now|today|yesterday|tomorrow)''" %}
    {% for query in adapter.dispatch("_source_catalog", "dbt_freshness")(
        tables,
        "sources (place, source_catalog, source_schema, source_name) as (values %s)"
        % lines | join(", "),
        dbt_freshness._literals(wanted),
        "'%s'" % volatile,
    ) %}
        {% for row in dbt_freshness._attempt_rows(query, names, are_sound=true).rows %}
            {% do found.update({tables[row.place | int].fqn: row}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# A table's `parts` are itself and its partitions. Its counters also move for a write that is
   rolled back, and start again after a crash, so they only say when to look. Asking for the size
   of a locked table would make all the others wait. #}
{% macro default___source_catalog(tables, sources, wanted, volatile) %}
    {% set query %}
        with recursive
            {{ sources }},

            found as (
                select place, pg_class.oid
                from sources
                inner join pg_namespace on nspname = cast(source_schema as name)
                inner join pg_class
                    on relnamespace = pg_namespace.oid and relname = cast(source_name as name)
                where source_catalog = current_database()
            ),

            parts as (
                select place, oid from found
                union
                select place, inhrelid from parts inner join pg_inherits on inhparent = parts.oid
            ),

            views as (
                select place, oid from found
                union
                select place, refobjid
                from views
                inner join pg_rewrite on ev_class = views.oid
                inner join pg_depend
                    on classid = cast('pg_rewrite' as regclass) and objid = pg_rewrite.oid
                where refclassid = cast('pg_class' as regclass)
            ),

            defined as (
                select
                    place,
                    string_agg(pg_get_viewdef(oid), ' ' order by relname) as definition,
                    {# Built-in functions are not in `pg_depend`. #}
                    bool_or(exists (
                        select from pg_rewrite
                        inner join pg_depend
                            on classid = cast('pg_rewrite' as regclass) and objid = pg_rewrite.oid
                        inner join pg_proc
                            on refclassid = cast('pg_proc' as regclass) and refobjid = pg_proc.oid
                        where ev_class = pg_class.oid and provolatile <> 'i'
                    )) as calls_function,
                    {# Another role or policy sees other rows. #}
                    string_agg(current_user || (
                        select string_agg(
                            concat(polroles, pg_get_expr(polqual, polrelid)), ' ' order by polname
                        )
                        from pg_policy where polrelid = pg_class.oid
                    ), ' ' order by relname) filter (where row_security_active(oid)) as policies
                from views
                inner join pg_class using (oid)
                group by place
            ),

            sized as (
                select
                    place, oid, relkind, relfilenode, relnamespace,
                    pg_stat_get_tuples_inserted(oid) + pg_stat_get_tuples_updated(oid)
                    + pg_stat_get_tuples_deleted(oid) as written,
                    case when is_free then pg_relation_size(oid) / 8192 end as pages,
                    case
                        when is_free then pg_relation_size(nullif(reltoastrelid, 0)) / 8192
                    end as toast_pages
                from (
                    select
                        *,
                        oid not in (
                            select relation from pg_locks
                            where mode = 'AccessExclusiveLock' and relation is not null
                        ) as is_free
                    from parts
                ) as parts
                inner join pg_class using (oid)
            ),

            stored as (
                select
                    place,
                    bool_and(relkind in ('r', 'p')) as is_table,
                    left(md5(concat(
                        array_agg(oid order by oid),
                        date_part('epoch', pg_postmaster_start_time()),
                        (
                            select date_part('epoch', pg_stat_get_db_stat_reset_time(own.oid))
                            from pg_database as own where datname = current_database()
                        )
                    )), 12) as identity,
                    left(md5(concat(array_agg(relfilenode order by oid))), 12) as files,
                    sum(written) as written,
                    sum(pages) as pages,
                    sum(pages + coalesce(toast_pages, 0)) as size,
                    bool_and(has_table_privilege(oid, 'select')) as is_granted,
                    string_agg(
                        format(
                            'select xmin from only %s where ctid >= ''(%s,0)''',
                            cast(oid as regclass), greatest(pages - 8, 0)
                        ),
                        ' union all '
                    ) filter (
                        where pages > 0 and has_table_privilege(oid, 'select')
                            and has_schema_privilege(relnamespace, 'usage')
                    ) as last_pages
                from sized
                group by place
            ),

            described as (
                select
                    place,
                    string_agg(attname || ':' || format_type(atttypid, null), ',')
                        filter (
                            where attname in ({{ wanted }})
                                and has_column_privilege(attrelid, attnum, 'select')
                        ) as columns,
                    string_agg(concat(atttypid, ':', atttypmod), ',' order by attnum) as types
                from found
                inner join pg_attribute on attrelid = found.oid
                where attnum > 0 and not attisdropped
                group by place
            )

        select
            place, columns, identity, files, written, pages,
            left(md5(concat(types, definition, policies)), 12) as shape,
            calls_function or definition ~* {{ volatile }} as is_volatile,
            case when is_table then 'table' else 'view' end as kind,
            size <= 16 or sum(size) over (order by columns is not null, size, place) <= 4096
                as is_small,
            {# The counters lag by some seconds, and a few pages are read at no cost. #}
            case
                when is_table and size > 16 and cast(current_setting('track_counts') as boolean)
                then left(md5(concat_ws(' ', identity, files, written, pages, is_granted)), 12)
            end as version,
            null as modified_at,
            null as row_id,
            last_pages as terms
        from described
        inner join stored using (place)
        left join defined using (place)
    {% endset %}
    {{ return([query]) }}
{% endmacro %}


{# DuckDB counts no writes. It does keep each column's greatest value, which `terms` asks for.
   A file is in no catalog, so each is described by itself, if it can be. #}
{% macro duckdb___source_catalog(tables, sources, wanted, volatile) %}
    {% set columns %}
        string_agg(lower(column_name) || ':' || column_type, ',')
            filter (lower(column_name) in ({{ wanted }})) as columns,
        string_agg(column_type, ',' order by column_index) || version() as types
    {% endset %}
    {% set query %}
        with recursive
            {{ sources }},

            views as materialized (select * from duckdb_views() where not internal),

            {# A function with no definition is written in Python. #}
            defined as materialized (
                select view_name as name, lower(substr(sql, strpos(sql, ' AS '))) as definition
                from views
                union all
                select function_name, lower(macro_definition)
                from duckdb_functions()
                where not internal and exists (from views)
            ),

            {# Each is taken to use every view and macro whose name its definition holds. #}
            volatile as (
                select name from defined
                where definition is null or regexp_matches(definition, {{ volatile }})
                union
                select defined.name
                from defined, volatile as named
                where list_contains(
                    regexp_extract_all(definition, '\w+'), regexp_extract(lower(named.name), '\w+')
                )
            ),

            described as (
                select
                    place, database_name, schema_name, table_name, {{ columns }},
                    string_agg('max("' || replace(column_name, '"', '""') || '")', ', '
                        order by column_index
                    ) filter (column_type similar to 'DATE|TIMESTAMP[A-Z_ ]*|[A-Z]*INT(EGER)?')
                        as terms,
                    if(bool_or(lower(column_name) = 'rowid'), null, 'rowid') as row_id
                from (select *, data_type as column_type from duckdb_columns())
                inner join sources
                    on lower(database_name) = lower(source_catalog)
                    and lower(schema_name) = lower(source_schema)
                    and lower(table_name) = lower(source_name)
                group by all
            ),

            sized as (
                select
                    database_name, schema_name, table_name, estimated_size * column_count as size
                from duckdb_tables()
                inner join duckdb_databases() using (database_name)
                where type in ('duckdb', 'ducklake')
            )

        select
            place, columns, row_id, terms,
            left(md5(concat(types, sql)), 12) as shape,
            view_name in (select name from volatile) as is_volatile,
            if(size is null, 'view', 'table') as kind,
            sum(size) over (order by columns is not null, size, place) <= 10e6 as is_small,
            null as version, null as modified_at, null as identity, null as files, null as written,
            null as pages
        from described
        left join sized using (database_name, schema_name, table_name)
        left join (select *, view_name as table_name from views)
            using (database_name, schema_name, table_name)
        where place not in (<elsewhere>)
    {% endset %}

    {% set files = "(?is)\\s*(?:(?:read_(?:parquet|csv|json|ndjson)\\w*|parquet_scan)\\s*\\(\\s*|"
        ~ "(?='))('[^']*'|\\[[^\\]]*\\])" %}
    {% set elsewhere, of_files = [-1], [] %}
    {% for place, table in zip(range(tables | length), tables)
        if not modules.re.match('("[^"]*"|[\\w.])+$', table.relation) %}
        {% set paths = modules.re.match(files, table.relation) %}
        {% set of_file %}
            select
                {{ place }} as place, columns, left(md5(types), 12) as shape,
                regexp_matches(lower({{ dbt_freshness._literal(table.relation) }}), {{ volatile }})
                    as is_volatile,
                '{{ "files" if paths else "view" }}' as kind,
                bytes <= 4e6 as is_small, version, modified_at, identity,
                null as files, null as written, null as pages, null as row_id, null as terms
            from
                (
                    select {{ columns }}
                    from (select *, 0 as column_index from (describe from {{ table.relation }}))
                ),
                (
                    select
                        sum(size) as bytes,
                        max(last_modified) filter (last_modified > '1981-01-01') as modified_at,
                        left(md5(string_agg(filename, ' ' order by filename)), 12) as identity,
                        left(md5(string_agg(
                            concat_ws(' ', filename, size, epoch(last_modified)), ' '
                            order by filename
                        )), 12) as version
                    from read_blob({{ paths.group(1) if paths else "cast([] as text[])" }})
                )
        {% endset %}
        {% do elsewhere.append(place) %}
        {% do of_files.append(of_file) %}
    {% endfor %}
    {{ return([query.replace("<elsewhere>", elsewhere | join(", "))] + of_files) }}
{% endmacro %}


{# Each catalog answers for itself. `terms` are the columns that a checksum takes.
   Nothing lists the views that a view reads. #}
{% macro trino___source_catalog(tables, sources, wanted, volatile) %}
    {% set queries = [] %}
    {% for catalog in tables | map(attribute="table_catalog") | unique %}
        {% set own = tables | selectattr("table_catalog", "eq", catalog) | list %}
        {% set about = dbt_freshness._quoted([catalog, "information_schema"]) %}
        {% set is_wanted %}
            table_schema in (
                {{ dbt_freshness._literals(own | map(attribute="table_schema") | unique) | lower }}
            )
            and table_name in (
                {{ dbt_freshness._literals(own | map(attribute="table_name")) | lower }}
            )
        {% endset %}
        {% set query %}
            with
                {{ sources }},

                described as (
                    select
                        table_schema, table_name,
                        array_join(array_agg(column_name || ':' || data_type)
                            filter (where column_name in ({{ wanted }})), ',') as columns,
                        array_join(array_agg(data_type order by ordinal_position), ',') as types,
                        array_join(array_agg(
                            '"' || replace(column_name, '"', '""') || '"' order by ordinal_position
                        ), ', ') as terms
                    from {{ about }}.columns
                    where {{ is_wanted }}
                    group by table_schema, table_name
                ),

                defined as (
                    select table_schema as view_schema, table_name as view_name, view_definition
                    from {{ about }}.views
                    where {{ is_wanted }}
                )

            select
                place, columns, terms,
                to_hex(xxhash64(to_utf8(types || coalesce(view_definition, '')))) as shape,
                case
                    when regexp_like(lower(view_definition), {{ volatile }}) then 'true'
                    when view_name is not null then 'perhaps'
                end as is_volatile,
                if(view_name is null and is_iceberg, 'iceberg', 'view') as kind,
                false as is_small, '' as version, '' as modified_at, '' as identity, '' as files,
                '' as written, '' as pages, '' as row_id
            from described
            inner join sources
                on table_schema = lower(source_schema) and table_name = lower(source_name)
            left join defined on table_schema = view_schema and table_name = view_name
            cross join (
                select bool_or(connector_name = 'iceberg') as is_iceberg
                from system.metadata.catalogs
                where catalog_name = {{ dbt_freshness._literal(catalog) | lower }}
            ) as connector
            where source_catalog = {{ dbt_freshness._literal(catalog) }}
        {% endset %}
        {% do queries.append(query) %}
    {% endfor %}
    {{ return(queries) }}
{% endmacro %}
