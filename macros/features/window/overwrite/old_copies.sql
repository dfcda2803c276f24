{# The stored rows that go because their key has come again, as `_replace_rows` takes them, or none.
   Comparing finds those in all but the final partitions, and only that search is narrowed by dbt's
   incremental `predicates`. A key that is all null names no row.

   What the query has of such a key in the final partitions is added to the `changes`, and so is
   what it has of a key that has vanished. So a row may move there, and a key may name several. #}
{% macro _old_copies(pair, changes, predicates) %}
    {% set window, time = pair.window, pair.window.time %}
    {% if changes.by_slice and not (pair.key and window.has_final) %} {{ return(none) }} {% endif %}
    {% set parts, texts = pair.key | map(attribute="value") | list or [time.value], [] %}
    {% for part in parts %}
        {% set is_bytes = pair.key and pair.key[loop.index0].type == "varbinary" %}
        {% do texts.append("coalesce('=' || cast(%s as varchar), '')"
            % (pair.key[loop.index0].hashed if is_bytes else part)) %}
    {% endfor %}
    {% set is_compared = "coalesce(%s, false)" % dbt_freshness._is_in(pair, "compared") %}
    {% set predicates = [predicates] if predicates is string else predicates or ["true"] %}
    {% set predicates = "(%s\n)" % predicates
        | join("\n) and (") | replace("DBT_INCREMENTAL_TARGET", "DBT_INTERNAL_DEST") %}
    {% set near %}
        (
            {% if changes.by_slice %} not {{ is_compared }} and {{ predicates }}
            {% else %} ({{ is_compared }} or {{ predicates }})
            {% endif %}
            and ({{ parts | join(" is not null or ") }} is not null)
        )
    {% endset %}
    {% set by_key = {"near": near, "parts": parts, "texts": texts} %}
    {% set partitions = dbt_freshness._partitions_with(pair, by_key, changes.rows) %}

    {% if changes.by_slice %}
        {% set columns = pair.quoted | join(", ") %}
        {% set vanished %}
            select {{ columns }} from {{ pair.target }}
            where
                {{ changes.by_slice.condition }}
                and not coalesce(
                    {{ pair.row_key }} in (select {{ pair.row_key }} from {{ changes.rows }}), false
                )
        {% endset %}
        {% if partitions or dbt_freshness._fetch("select 1 from (%s) as gone limit 1" % vanished) %}
            {% set new_rows = "select %s from %s" % (columns, changes.rows) %}
            {% set keys = dbt_freshness._stash(pair, new_rows ~ " union all " ~ vanished) %}
            {% set with_final_rows %}
                {{ new_rows }}
                {% for condition in dbt_freshness._same_key(by_key, keys) %}
                    union all
                    select * from (select * from {{ pair.returned }}) as DBT_INTERNAL_DEST
                    where {{ condition }}
                {% endfor %}
            {% endset %}
            {% do changes.update(rows=dbt_freshness._stash(pair, with_final_rows)) %}
            {% set partitions = dbt_freshness._partitions_with(pair, by_key, changes.rows, true) %}
        {% endif %}
    {% endif %}
    {% set there = partitions and dbt_freshness._in_partitions(time.value, partitions) %}
    {{ return(there and dict(by_key, near="(%s and %s)" % (there, near), there=there)) }}
{% endmacro %}


{# The partitions of the stored rows that share a key with `rows`, or none. `and_theirs` adds those
   of the final rows among `rows`. #}
{% macro _partitions_with(pair, by_key, rows, and_theirs=false) %}
    {% set window, time, labels = pair.window, pair.window.time, [] %}
    {% set label = dbt_freshness._partition_label(time.value, time.kind, window) %}
    {% for condition in dbt_freshness._same_key(by_key, rows) %}
        {% do labels.append(
            "select %s from %s as DBT_INTERNAL_DEST where %s" % (label, pair.target, condition)
        ) %}
    {% endfor %}
    {% do labels.append(
        "select %s from %s where not %s" % (label, rows, dbt_freshness._is_in(pair, "compared"))
    ) if and_theirs %}
    {% set partitions = dbt_freshness._partitions_of(window, labels) %}
    {{ return(partitions if partitions.ranges or partitions.has_nulls else none) }}
{% endmacro %}


{# Between catch-ups any stored row may be from a table that the query left out, so none is cleared.
   This gives a table of the rows that can be written all the same: those that are new or changed
   under their key. With no key, they are all the rows of a time that has only gained some. #}
{% macro _additions(pair, changes) %}
    {% set time, columns = pair.window.time, pair.quoted | join(", ") %}
    {% set is_stored = "coalesce(%s in (select %s from %s where %s), false)" % (
        pair.wide, pair.wide, pair.target, changes.by_slice.near
    ) %}
    {% set query %}
        {% if pair.key %} select {{ columns }} from {{ changes.rows }} where not {{ is_stored }}
        {% else %}
            select {{ columns }}
            from {{ changes.rows }}
            where
                coalesce({{ time.value }} in (
                    select moment
                    from (
                        select moment, sum(side) as growth
                        from (
                            select {{ time.value }} as moment, {{ pair.wide }} as wide, -1 as side
                            from {{ pair.target }}
                            where {{ changes.by_slice.near }}
                            union all
                            select {{ time.value }}, {{ pair.wide }}, 1 from {{ changes.rows }}
                        ) as sides
                        group by moment, wide
                    ) as alike
                    group by moment
                    having min(growth) >= 0 and max(growth) > 0
                ), false)
        {% endif %}
    {% endset %}
    {{ return(dbt_freshness._stash(pair, query)) }}
{% endmacro %}
