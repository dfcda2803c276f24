{# Run queries that each give one text value, and return a `{value, error}` for each.
   One that fails harms neither the others nor the open transaction. `are_sound` says that their
   tables and columns are known to exist. #}
{% macro _attempt(queries, are_sound=false) %}
    {% if not queries %} {{ return([]) }} {% endif %}
    {{ return(adapter.dispatch("_attempt", "dbt_freshness")(queries, are_sound)) }}
{% endmacro %}


{# A DO block returns nothing, so its answers travel in a setting. A statement's timeout strikes
   only once, so the queries after one that it has cancelled get a statement of their own. #}
{% macro postgres___attempt(queries, are_sound) %}
    {% set block %}
        declare
            answer text;
            answers jsonb := '[]';
            was_cancelled boolean := false;
        begin
            {% for query in queries %}
            if not was_cancelled then begin
                answer := ({{ query }});
                answers := answers || jsonb_build_object('value', answer, 'error', null);
            exception when others or query_canceled then
                answers := answers || jsonb_build_object('value', null, 'error', sqlerrm);
                was_cancelled := sqlstate = '57014';
            end; end if;
            {% endfor %}
            perform set_config('dbt_freshness.answers', answers::text, false);
        end
    {% endset %}
    {% set rows = dbt_freshness._fetch(
        dbt_freshness._do_block(block) ~ "; select current_setting('dbt_freshness.answers')"
    ) %}
    {% set answers = fromjson(rows[0][0]) %}
    {{ return(answers + dbt_freshness._attempt(queries[answers | length:])) }}
{% endmacro %}


{# Any error ends a DuckDB transaction, so each query is first planned, which reports errors as
   data. A plan that merely cannot be written as JSON is sound. Outside a model there is no
   transaction, and an error that only the rows bring out is caught too. #}
{% macro duckdb___attempt(queries, are_sound) %}
    {% set plans = [] %}
    {% for query in queries if not are_sound %}
        {% do plans.append("json_serialize_plan(%s)" % dbt_freshness._literal(query)) %}
    {% endfor %}
    {% set errors = [none] * queries | length if are_sound else dbt_freshness._fetch(
        "select case
            when (plan ->> 'error_type') not in ('not implemented', 'serialization')
            then split_part(plan ->> 'error_message', chr(10), 1)
        end
        from unnest([%s]) with ordinality as plans(plan, position) order by position"
        % plans | join(", ")
    ) | map("first") | list %}

    {% set columns = [] %}
    {% for query in queries %}
        {% set column = "null" if errors[loop.index0] else "(" ~ query ~ ")" %}
        {% do columns.append("cast(%s as text) as answer_%d" % (column, loop.index)) %}
    {% endfor %}
    {% set fetch = dbt_freshness._rows_or_none if model.resource_type in ("operation", "macro")
        else dbt_freshness._fetch %}
    {% set rows, answers = fetch("select " ~ columns | join(",\n")), [] %}
    {% for query in queries %}
        {% do answers.append(
            {"value": rows[0][loop.index0], "error": errors[loop.index0]} if rows
            else dbt_freshness.duckdb___attempt([query], are_sound)[0] if loop.length > 1
            else {"value": none, "error": "a row raised an error; select from it to see which"}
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
                {"value": together.rows[0][loop.index0], "error": none} if not together.error
                else {"value": none, "error": together.error} if loop.length == 1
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
