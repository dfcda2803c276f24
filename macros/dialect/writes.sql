{# An insert into the ledger, with the columns that the engine does not fill by itself. #}
{% macro _append(columns, query) %}
    {% set generated = dbt_freshness._sql().generated_columns %}
    {{ return("insert into %s (%s) %s;" % (
        dbt_freshness._ledger(),
        (columns | list + generated | list) | join(", "),
        "select *, %s from (%s) as appended (%s)"
        % (generated.values() | join(", "), query, columns | join(", ")) if generated else query,
    )) }}
{% endmacro %}


{# Insert the rows of `query`. One whose `key` is there already updates the columns in `changed`,
   by default all, where `condition` holds. That may refer to `stored` and `excluded`. #}
{% macro _upsert(relation, key, columns, query, changed=none, condition="true") %}
    {% set names, updates, matches = columns | join(", "), [], [] %}
    {% for name in changed or columns if name not in key %}
        {% do updates.append("{0} = excluded.{0}".format(name)) %}
    {% endfor %}
    {% for name in key %}
        {% do matches.append("stored.{0} = excluded.{0}".format(name)) %}
    {% endfor %}
    {% if dbt_freshness._sql().has_transactions %}
        insert into {{ relation }} as stored ({{ names }}) {{ query }}
        on conflict ({{ key | join(", ") }}) do update set {{ updates | join(", ") }}
        where {{ condition }};
    {% else %}
        merge into {{ relation }} as stored using ({{ query }}) as excluded ({{ names }})
        on {{ matches | join(" and ") }}
        when matched and ({{ condition }}) then update set {{ updates | join(", ") }}
        when not matched then insert ({{ names }})
        values (excluded.{{ columns | join(", excluded.") }});
    {% endif %}
{% endmacro %}


{# Delete some rows and insert those of `query`, in one commit. `doomed` is `(query, columns)`:
   a row goes if it meets `match`, as `stored`, with one of those rows, as `doomed`.
   No row may match two, and `match` must not hold where `doomed` is all null. #}
{% macro _swap_rows(relation, columns, query, doomed, match) %}
    {% set names, (doomed_query, doomed_columns) = columns | join(", "), doomed %}
    {% if dbt_freshness._sql().has_transactions %}
        delete from
            {{ relation }} as stored using ({{ doomed_query }}) as doomed(
                {{ doomed_columns | join(", ") }}
            )
        where {{ match }}
        ;
        insert into {{ relation }} ({{ names }}) {{ query }};
    {% else %}
        {% set values = "value_" ~ range(columns | length) | join(", value_") %}
        merge into {{ relation }} as stored
        using (
            select false, * {{ ", null" * columns | length }} from ({{ doomed_query }}) as markers
            union all
            select true {{ ", null" * doomed_columns | length }}, * from ({{ query }}) as new_rows
        ) as doomed (is_new, {{ doomed_columns | join(", ") }}, {{ values }})
        on {{ match }}
        when matched then delete
        when not matched and doomed.is_new then insert ({{ names }})
        values ({{ values | replace("value_", "doomed.value_") }});
    {% endif %}
{% endmacro %}


{# `{name, create}` of a table for interim results, which its maker drops. Where it cannot be
   temporary it goes into `schema`, and is dated, so that one left by a crash can be cleared. #}
{% macro _scratch(name, schema) %}
    {% if dbt_freshness._sql().has_transactions %}
        {{ return({"name": name, "create": "create temporary table %s as" % name}) }}
    {% endif %}
    {% set relation = dbt_freshness._quoted(schema + ["dbt_freshness_scratch_%s_%s" % (
        run_started_at.strftime("%Y%m%d"), local_md5(invocation_id ~ name)[:16]
    )]) %}
    {{ return({"name": relation, "create": "create table %s as" % relation}) }}
{% endmacro %}


{# Drop the `_scratch` tables in a list, and empty it. Temporary ones go with their connection. #}
{% macro _drop_scratch(names) %}
    {% for _ in range(names | length) if not dbt_freshness._sql().has_transactions %}
        {% do dbt_freshness._try_statements("drop table if exists %s;" % names.pop()) %}
    {% endfor %}
{% endmacro %}


{# Trino only. Drop the `_scratch` tables of runs that began before yesterday. #}
{% macro _clear_scratch(schema) %}
    {% set yesterday = (run_started_at - modules.datetime.timedelta(days=1)).strftime("%Y%m%d") %}
    {% set listed = dbt_freshness._caught("show tables from " ~ dbt_freshness._quoted(schema)) %}
    {% for name in (listed.rows or []) | map("first")
        if modules.re.fullmatch("dbt_freshness_scratch_\\d{8}_[0-9a-f]{16}", name)
        and name.split("_")[3] < yesterday %}
        {% do dbt_freshness._drop_scratch([dbt_freshness._quoted(schema | list + [name])]) %}
    {% endfor %}
{% endmacro %}
