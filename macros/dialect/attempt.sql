{# Run queries that each give one text value, and return a `{value, code, error}` for each. `error`
   is `_error_kind` of the engine's `code`. One that fails harms neither the others nor the open
   transaction, but see `_reading_may_undo`. `are_sound` says that they are
   known to be valid SQL over tables and columns that exist. #}
{% macro _attempt(queries, are_sound=false) %}
    {% if not queries %} {{ return([]) }} {% endif %}
    {% set answers = adapter.dispatch("_attempt", "dbt_freshness")(queries, are_sound) %}
    {% for answer in answers %}
        {% do answer.update(error=answer.code and dbt_freshness._error_kind(answer.code)) %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# The queries are text to the block, so that it compiles whatever they hold. It returns nothing, so
   its answers travel in a setting. A statement's timeout strikes only once, so the queries after
   one that it has cancelled get a statement of their own. #}
{% macro default___attempt(queries, are_sound) %}
    {% set block %}
        declare
            query text;
            answer text;
            answers jsonb := '[]';
        begin
            foreach query in array array[{{ dbt_freshness._literals(queries) }}] loop
                begin
                    execute 'select (' || query || ')' into answer;
                    answers := answers || jsonb_build_object('value', answer, 'code', null);
                exception when others or query_canceled then
                    answers := answers || jsonb_build_object('value', null, 'code', sqlstate);
                    exit when sqlstate = '57014';
                end;
            end loop;
            perform set_config('dbt_freshness.answers', answers::text, true);
        end
    {% endset %}
    {% set rows = dbt_freshness._fetch(
        dbt_freshness._do_block(block) ~ "; select current_setting('dbt_freshness.answers')"
    ) %}
    {% set answers = fromjson(rows[0][0]) %}
    {{ return(answers + dbt_freshness._attempt(queries[answers | length:])) }}
{% endmacro %}


{# Any error ends a DuckDB transaction, so each query is first planned, which reports errors as
   data. A plan that merely cannot be written as JSON, as one that reads Parquet, is sound. #}
{% macro duckdb___attempt(queries, are_sound) %}
    {% set plans = [] %}
    {% for query in queries if not are_sound %}
        {% do plans.append(
            "json_serialize_plan(%s)" % dbt_freshness._literal("select (%s)" % query)
        ) %}
    {% endfor %}
    {% set plan_check %}
        select
            case
                when kind in ('not implemented', 'serialization') then null
                when message like '%does not support serialization%' then null
                when regexp_matches(message, '^(No function|(Scalar Function|Type) with name)')
                then 'FUNCTION_NOT_FOUND'
                when regexp_matches(message, '^Referenced column') then 'COLUMN_NOT_FOUND'
                else replace(kind, ' ', '_')
            end
        from (
            select position, plan ->> 'error_type' as kind, plan ->> 'error_message' as message
            from unnest([{{ plans | join(", ") }}]) with ordinality as plans(plan, position)
        )
        order by position
    {% endset %}
    {% set codes = [none] * queries | length if are_sound
        else dbt_freshness._fetch(plan_check) | map("first") | list %}

    {% set together %}
        {% for query in queries %}
            select {{ loop.index0 }} as place,
                cast({{ "null" if codes[loop.index0] else "(" ~ query ~ ")" }} as text) as answer
            {{ "union all" if not loop.last else "order by place" if not loop.first }}
        {% endfor %}
    {% endset %}
    {# A row's error has undone a build that is not committed, and dbt must hear of it. #}
    {% set is_building = model is defined
        and model.resource_type in ("model", "seed", "snapshot")
        and not dbt_freshness._run().cache.is_committed.get(model.unique_id) %}
    {% set fetch = dbt_freshness._fetch if is_building else dbt_freshness._rows_or_none %}
    {% set rows, answers = fetch(together), [] %}
    {% for query in queries %}
        {% do answers.append(
            {"value": rows[loop.index0][1], "code": codes[loop.index0]} if rows
            else dbt_freshness.duckdb___attempt([query], are_sound)[0] if loop.length > 1
            else {"value": none, "code": "execution"}
        ) %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# There is no transaction to harm. Queries go together, and one by one if any of them fails. #}
{% macro trino___attempt(queries, are_sound) %}
    {% set answers = [] %}
    {% for batch in queries | batch(dbt_freshness._sql().tables_per_statement) %}
        {% set columns = [] %}
        {% for query in batch %}
            {% do columns.append("cast((%s) as varchar) as answer_%d" % (query, loop.index)) %}
        {% endfor %}
        {% set together = dbt_freshness._caught("select " ~ columns | join(",\n")) %}
        {% for query in batch %}
            {% do answers.append(
                {"value": together.rows[0][loop.index0], "code": none} if not together.error
                else {"value": none, "code": together.code} if loop.length == 1
                else dbt_freshness.trino___attempt([query], false)[0]
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# Postgres only. The quoting tag comes from the body, so that no text in it can close the quote. #}
{% macro _do_block(body) %}
    {% set tag = "$b%s$" % local_md5(body)[:8] %} {{ return("do " ~ tag ~ body ~ tag) }}
{% endmacro %}
