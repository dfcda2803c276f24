{# Joins that give each row of `scope` its table's newest `rows` by the CTE `clock`, as `job`,
   `undated` and `observation`. Here each is a column that holds a whole row, from one scan. #}
{% macro default___join_newest_rows(rows) %}
    {% set sql = dbt_freshness._sql() %}
    {% set types = dict(
        dbt_freshness._ledger_columns(), id="bigint", effective_at=sql.instant_type
    ) %}
    {% set names, fields = [
        "id", "kind", "system", "effective_at", "fresh_at", "basis", "highwater_end", "problem",
        "newest_event_at", "newest_ingested_at", "is_empty", "has_future_rows", "unknown_parents",
    ], [] %}
    {% for name in names %} {% do fields.append(name ~ " " ~ types[name]) %} {% endfor %}
    left join
        (
            select
                fqn,
                {% for name, stream in {
                "job": "'job'", "undated": "'undated'", "observation": "tables.environment"
            }.items() %}
                    max_by(whole_row, position) filter (
                        where stream = {{ stream }}
                    ) as {{ name }}{{ "," if not loop.last }}
                {% endfor %}
            from
                (
                    select
                        fqn,
                        stream,
                        row(effective_at, id) as position,
                        cast(
                            row({{ names | join(", ") }}) as row({{ fields | join(", ") }})
                        ) as whole_row
                    from {{ rows }} as candidate
                    where effective_at <= (select now from clock)
                ) as candidates
            left join {{ dbt_freshness._state("tables") }} as tables using (fqn)
            group by fqn
        ) as newest
        on scope.fqn = newest.fqn
{% endmacro %}


{% macro postgres___join_newest_rows(rows) %}
    {% for name, stream in {
        "job": "'job'", "undated": "'undated'", "observation": "scope.environment"
    }.items() %}
        left join
            lateral(
                {{ dbt_freshness._newest_row(
                rows, "scope.fqn", stream, "effective_at <= (select now from clock)"
            ) }}
            ) as {{ name }}
            on true
    {% endfor %}
{% endmacro %}
