{# Statements that delete some rows of a table and insert `rows`, all or nothing.

     by_slice   `{near, slice, slices}`: a row goes if it is `near` and its `slice` is in that
                query. `condition` says both
     by_key     `{near, parts, texts}`: a row goes if it is `near` and one of `rows` has its key.
                `texts` are the parts as text that is never null

   Either may be none, and no row is near both. `hold` is from `_hold_table`. The insert comes
   last, so that dbt shows its row count. #}
{% macro default___replace_rows(relation, columns, rows, by_slice, by_key, hold) %}
    {% set statements %}
        {% for condition in (dbt_freshness._same_key(by_key, rows) if by_key else []) %}
            delete from {{ relation }} as DBT_INTERNAL_DEST where {{ condition }};
        {% endfor %}
        {% if by_slice %} delete from {{ relation }} where {{ by_slice.condition }}; {% endif %}
        insert into {{ relation }} ({{ columns | join(", ") }})
        select {{ columns | join(", ") }} from {{ rows }}
    {% endset %}
    {{ return(statements) }}
{% endmacro %}


{# One MERGE. Both ways of matching become one equality, so that its join is a hash join. #}
{% macro trino___replace_rows(relation, columns, rows, by_slice, by_key, hold) %}
    {% set key = by_key and "array['key', %s]" % by_key.texts | join(", ") %}
    {% set markers %}
        select array['none'] from (values 1) where not {{ hold.is_undisturbed }}
        {% if by_slice %}
            union
            select array[cast(slice as varchar)] from ({{ by_slice.slices }})
        {% endif %}
        {% if by_key %} union select {{ key }} from {{ rows }} {% endif %}
    {% endset %}
    {% set near_slice = by_slice.near if by_slice else "false" %}
    {% set match %}
        if(
            {{ near_slice }},
            array[cast({{ by_slice.slice if by_slice else 0 }} as varchar)],
            {{ key or "array['kept']" }}
        ) = dbt_freshness_match
        and ({{ near_slice }} or {{
            modules.re.sub("(?i)DBT_INTERNAL_DEST", "stored", by_key.near) if by_key else "false"
        }})
    {% endset %}
    {{ return(dbt_freshness._swap_rows(
        relation, columns, "select %s from %s" % (columns | join(", "), rows),
        (markers, ["dbt_freshness_match"]), match,
    )) }}
{% endmacro %}


{# Conditions, of which a row that goes `by_key` meets one. The first can use an index. The second
   is for keys with a null part, and reads nothing unless `rows` has such a key. #}
{% macro _same_key(by_key, rows) %}
    {% set parts, texts = by_key.parts | join(", "), by_key.texts | join(", ") %}
    {% set has_null = "(%s is null)" % by_key.parts | join(" is null or ") %}
    {% set whole %}
        {{ by_key.near }} and ({{ parts }}) in (select {{ parts }} from {{ rows }})
    {% endset %}
    {% set partly_null %}
        {{ by_key.near }}
        and {{ has_null }}
        and exists (select 1 from {{ rows }} where {{ has_null }})
        and ({{ texts }}) in (select {{ texts }} from {{ rows }} where {{ has_null }})
    {% endset %}
    {{ return([whole, partly_null] if by_key.parts | length > 1 else [whole]) }}
{% endmacro %}
