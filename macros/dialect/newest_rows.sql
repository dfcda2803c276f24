{# Joins that give each row of `scope` its table's newest `rows` by the CTE `clock`, as `job`,
   `undated` and `observation`. `built` is dbt's own last job, at least where `job` is a
   report on a table that `is_derived`. `environment` is by default each table's own.
   Here each is a column that holds a whole row, from one scan. #}
{% macro default___join_newest_rows(rows, environment=none) %}
    {% set sql = dbt_freshness._sql() %}
    {% set types = dict(
        dbt_freshness._ledger_columns(), id="bigint", effective_at=sql.instant_type
    ) %}
    {% set names, fields = [
        "id", "kind", "system", "effective_at", "fresh_at", "basis", "highwater_end", "problem",
        "newest_event_at", "newest_ingested_at", "is_empty", "has_future_rows", "unknown_parents",
        "job_started_at", "reads",
    ], [] %}
    {% for name in names %} {% do fields.append(name ~ " " ~ types[name]) %} {% endfor %}
    left join
        (
            select
                fqn,
                {% for name, condition in {
                    "job": "stream = 'job'",
                    "built": "stream = 'job' and " ~ dbt_freshness._is_ours("whole_row."),
                    "undated": "stream = 'undated'",
                    "observation": "stream = " ~ (environment or "tables.environment"),
                }.items() %}
                    max_by(whole_row, position) filter (
                        where {{ condition }}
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
            {% if not environment %}
                left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
            {% endif %}
            group by fqn
        ) as newest
        on scope.fqn = newest.fqn
{% endmacro %}


{% macro postgres___join_newest_rows(rows, environment=none) %}
    {% for name, filters in {
        "job": ("'job'", "true"),
        "built": ("'job'", "is_derived and not %s and %s" % (
            dbt_freshness._is_ours("job."), dbt_freshness._is_ours("candidate.")
        )),
        "undated": ("'undated'", "true"),
        "observation": (environment or "scope.environment", "true"),
    }.items() %}
        left join
            lateral(
                {{ dbt_freshness._newest_row(
                    rows, "scope.fqn", filters[0],
                    filters[1] ~ " and effective_at <= (select now from clock)",
                ) }}
            ) as {{ name }}
            on true
    {% endfor %}
{% endmacro %}
