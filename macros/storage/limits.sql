{# The columns that hold one table's limits, in seconds, and its schedule. `limits_key` is null
   where nothing was promised. #}
{% macro _limit_columns() %}
    {% set text = dbt_freshness._sql().text_type %}
    {% set columns = {"limits_key": text} %}
    {% for measure in dbt_freshness._measures() %}
        {% do columns.update(
            {"warn_" ~ measure: "double precision", "error_" ~ measure: "double precision"}
        ) %}
    {% endfor %}
    {{ return(dict(
        columns,
        due_days=text,
        due_times=text,
        due_except=text,
        due_timezone=text,
        due_max_age="double precision",
        due_grace="double precision",
    )) }}
{% endmacro %}


{# Statements that end the limits of the fqns in the query `outdated` at `since`, and start each
   table's declared ones where none are in force. A first limit applies to all history. #}
{% macro _apply_limits(since, outdated) %}
    {% set sql, columns = dbt_freshness._sql(), dbt_freshness._limit_columns() | join(", ") %}
    {% set tables, limits = dbt_freshness._state("tables"), dbt_freshness._state("limits") %}
    update {{ limits }} set valid_to = {{ since }}
    where valid_to > {{ since }} and fqn in ({{ outdated }});
    {% set lasting = "from %s where valid_to > valid_from" % limits %}

    update {{ tables }} set rescore_from = {{ sql.far_past }}
    where limits_key is not null and scored_until is not null
        and fqn not in (select fqn {{ lasting }});

    {% set starting %}
        select fqn, coalesce(valid_to, {{ sql.far_past }}), {{ sql.far_future }}, {{ columns }}
        from {{ tables }} as tables
        left join (select fqn, max(valid_to) as valid_to {{ lasting }} group by fqn) as last
            using (fqn)
        where coalesce(valid_to < {{ sql.far_future }}, limits_key is not null)
    {% endset %}
    {{ dbt_freshness._swap_rows(
        limits,
        ["fqn", "valid_from", "valid_to"] + columns.split(", "),
        starting,
        ("select true", ["is_marker"]),
        "doomed.is_marker and stored.valid_to <= stored.valid_from",
    ) }}
{% endmacro %}
