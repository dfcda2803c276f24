{# Insert the rows of `query`. One whose `key` is there already is updated where `condition` holds.
   That may refer to `stored` and `excluded`. #}
{% macro _upsert(relation, key, columns, query, condition="true") %}
    {% set names, updates, matches = columns | join(", "), [], [] %}
    {% for name in columns if name not in key %}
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
    {% set names, doomed_query, doomed_columns = columns | join(", "), doomed[0], doomed[1] %}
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
