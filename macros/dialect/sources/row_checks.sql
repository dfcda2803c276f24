{# Ask what the rows of some sources are like now. Each of `looks` has a `relation` and its `names`,
   its `facts` from `_source_catalog`, the `earlier` look's facts and answer, and whether it
   `is_hashed`. Each answer has an `error`, or as much of this as costs the engine little:

     is_empty
     digest         `lot:count:hash` for each lot into which its rows fall by their own hash, in any
                    order. It is `too many` for a view that has over 100,000
     row_count      and `greatest`, a hash of some columns' greatest values
     new_rows       were written after the earlier `mark`: `some`, or for all that we know `all`
     version, modified_at    the newest commit that added rows, and its time or that of the newest
                    file. A time more than 5 minutes after `now` is `ahead`

   The hashes are stored, so they are too short to give a value away. #}
{% macro _row_checks(looks, now) %}
    {% set names = [
        "is_empty", "digest", "row_count", "greatest", "new_rows", "mark", "version",
        "modified_at",
    ] %}
    {% set answers = adapter.dispatch("_row_checks", "dbt_freshness")(looks, now) %}
    {% for answer in answers %}
        {% for name, value in zip(names, (answer.value or "").split("|")) if value %}
            {% do answer.update({name: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# A row's `xmin` is the transaction that wrote it, which a vacuum keeps. New rows are mostly in the
   last pages. If the counters tell of writes and none is there, up to 256 MB more are searched.
   `alter table` writes every row anew, but in a new file and without counting them.
   A view or a foreign table may take any time, so each gets 10 seconds. #}
{% macro default___row_checks(looks, now) %}
    {% set of_tables, of_views = [], [] %}
    {% for look in looks %}
        {% set facts, earlier = look.facts, look.earlier %}
        {% set is_counted = facts.written != earlier.written
            or facts.identity != earlier.identity %}
        {% set is_new %}
            age(xmin) between -100000 and age(xid(pg_snapshot_xmax('{{ earlier.mark }}')))
            or xmin = any(array(select xid(pg_snapshot_xip('{{ earlier.mark }}'))))
        {% endset %}
        {% set sample %}
            {{ look.relation }}
            tablesample system (least(100, 100.0 * 32768 / greatest({{ facts.pages or 1 }}, 1)))
        {% endset %}
        {% set query %}
            select concat(
                cast(not exists (select from {{ look.relation }}) as text),
                '|',
                {%- if look.is_hashed %}
                    (
                        select
                            case
                                when sum(size) > 100000 then 'too many'
                                else coalesce(string_agg(
                                    concat_ws(':', lot, size, left(md5(total), 4)), ',' order by lot
                                ), '0:0:')
                            end
                        from (
                            select hash & 15 as lot, count(*) as size, concat(sum(hash)) as total
                            from (
                                select hash_record_extended(row(record_send(source_row.*)), 0)
                                from (select * from {{ look.relation }} limit 100001) as source_row
                                offset 0
                            ) as hashes (hash)
                            group by 1
                        ) as lots
                    ),
                {%- endif %}
                '|',
                {%- if facts.kind == "table" and earlier.mark
                    and (is_counted or facts.files == earlier.files) %}
                    case
                        when not (
                            false
                            {%- if facts.terms %}
                                or exists (
                                    select from ({{ facts.terms }}) as ends where {{ is_new }}
                                )
                            {%- endif %}
                            {%- if facts.written not in (earlier.written, "0") or facts.files
                                != earlier.files %}
                                or exists (select from {{ sample }} where {{ is_new }})
                            {%- endif %}
                        )
                        then '||'
                        when exists (select from {{ sample }} where not ({{ is_new }}))
                        then '||some'
                        when {{ facts.pages or "null" }} <= 32768
                        then (select count(*) from {{ look.relation }}) || '||all'
                        else '||all'
                    end,
                {%- else %} '||',
                {%- endif %}
                '|',
                pg_current_snapshot()
            )
        {% endset %}
        {% do (of_tables if facts.kind == "table" else of_views).append(query) %}
    {% endfor %}

    {% set found = {"table": dbt_freshness._attempt(of_tables), "view": []} %}
    {% if of_views %}
        {% set limit_time %}
            select setting, set_config(
                name, concat(least(nullif(cast(setting as integer), 0), 10000)), true
            )
            from pg_settings where name = 'statement_timeout'
        {% endset %}
        {% set usual = dbt_freshness._fetch(limit_time)[0][0] %}
        {% for query in of_views %}
            {% do found.view.extend(dbt_freshness._attempt([query])) %}
        {% endfor %}
        {% do adapter.execute("set local statement_timeout = " ~ usual) %}
    {% endif %}
    {% set answers = [] %}
    {% for look in looks %} {% do answers.append(found[look.facts.kind].pop(0)) %} {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# A count is free for a table and for Parquet. Other files would have to be parsed.
   New rows get higher row ids. Lower ones mean that the rows were numbered anew. #}
{% macro duckdb___row_checks(looks, now) %}
    {% set queries = [] %}
    {% for look in looks %}
        {% set facts = look.facts %}
        {% set query %}
            select concat(
                is_empty,
                '|',
                {%- if look.is_hashed %}
                    (
                        select if(
                            sum(size) > {{ 100000 if facts.kind == "view" else 10000000 }},
                            'too many',
                            coalesce(string_agg(
                                concat_ws(':', lot, size, left(md5(total), 4)), ',' order by lot
                            ), '0:0:')
                        )
                        from (
                            select hash % 16 as lot, count(*) as size, concat(sum(hash)) as total
                            from (
                                select hash(hash(*columns(*))) as hash
                                from {{ look.relation }}
                                {{ "limit 100001" if facts.kind == "view" }}
                            )
                            group by 1
                        )
                    ),
                {%- endif %}
                '|',
                counted
                {%- if facts.modified_at %},
                    '||||',
                    if(
                        '{{ facts.modified_at }}' > {{ now }} + interval '5' minute,
                        'ahead',
                        '{{ facts.modified_at }}'
                    )
                {%- endif %}
            )
            {%- if facts.kind == "table"
                or (facts.kind == "files" and "parquet" in look.relation | lower) %}
                from (
                    select
                        count(*) = 0 as is_empty,
                        concat(
                            count(*), '|', left(md5(concat(hash({{ facts.terms or 0 }}))), 4)
                            {%- if facts.row_id %}
                                {%- set mark = look.earlier.mark or "null" %},
                                '|',
                                case
                                    when min(rowid) > {{ mark }} or max(rowid) < {{ mark }}
                                    then 'all'
                                    when max(rowid) > {{ mark }} then 'some'
                                end,
                                '|',
                                max(rowid)
                            {%- endif %}
                        ) as counted
                    from {{ look.relation }}
                )
            {%- else %}
                from (select not exists (from {{ look.relation }}) as is_empty, '|' as counted)
            {%- endif %}
        {% endset %}
        {% do queries.append(query) %}
    {% endfor %}
    {{ return(dbt_freshness._attempt(queries, are_sound=true)) }}
{% endmacro %}


{# Only the commits that led to the table's present state count: others were rolled back, or are on
   a branch. A compaction is a `replace`. Rows that delete files have removed are still in
   `total-records`, so then the commits do not tell whether it is empty. #}
{% macro trino___row_checks(looks, now) %}
    {% set queries = [] %}
    {% for look in looks %}
        {% set catalog, schema, name = look.names %}
        {% set query %}
            {%- if look.facts.kind == "iceberg" %}
                select concat_ws(
                    '|',
                    if(
                        max_by(element_at(summary, 'total-delete-files'), committed_at) = '0'
                        and max_by(element_at(summary, 'total-records'), committed_at) <> '0',
                        'false',
                        ''
                    ),
                    '', '', '', '', '',
                    cast(max_by(snapshot_id, committed_at) filter (where is_load) as varchar),
                    if(
                        max(committed_at) filter (where is_load) > {{ now }} + interval '5' minute,
                        'ahead',
                        cast(max(committed_at) filter (where is_load) as varchar)
                    )
                )
                from (
                    select
                        snapshot_id, summary, at_timezone(committed_at, 'UTC') as committed_at,
                        operation <> 'replace' and element_at(summary, 'added-records') <> '0'
                            as is_load
                    from {{ dbt_freshness._quoted([catalog, schema, name ~ "$snapshots"]) }}
                    where snapshot_id in (
                        select snapshot_id
                        from {{ dbt_freshness._quoted([catalog, schema, name ~ "$history"]) }}
                        where is_current_ancestor
                    )
                ) as commits
            {%- elif look.is_hashed %}
                select concat_ws(
                    '|',
                    cast(count(*) = 0 as varchar),
                    if(count(*) > 100000, 'too many', concat_ws(
                        ':', '0', cast(count(*) as varchar),
                        substr(to_hex(md5(checksum(row({{ look.facts.terms }})))), 1, 4)
                    ))
                )
                from (select * from {{ look.relation }} limit 100001) as first_rows
            {%- else %} select not exists (select 1 from {{ look.relation }})
            {%- endif %}
        {% endset %}
        {% do queries.append(query) %}
    {% endfor %}
    {{ return(dbt_freshness._attempt(queries, are_sound=true)) }}
{% endmacro %}
