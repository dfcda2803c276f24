{# A table forgets a future time once a later one counts, but that may be another group's. So the
   state table `group_futures` keeps each group's own, with the number of rows that held it: more
   than that, later, are a load. For a reading's `_dated_rows` by group, this gives

     rows     the same, where those times do not count
     note     a statement that stores the times that are in the future now
     forget   one that drops those which their group's newest time has reached #}
{% macro _group_futures(reading, rows) %}
    {% set sql, stored = dbt_freshness._sql(), dbt_freshness._state("group_futures") %}
    {% set settings, now = reading.table.settings, dbt_freshness._now() %}
    {% set names = [reading.table.fqn, settings.group_by] %}
    {% set is_own = "fqn = %s and group_by = %s"
        % (dbt_freshness._literal(names[0]), dbt_freshness._literal(names[1])) %}
    {% set value = "coalesce(cast(group_value as varchar), '(null)')" %}
    {% set roles = reading.clock | reject("eq", "ingestion" if reading.is_query else none) | list %}
    {% if not roles %} {{ return({"rows": rows, "note": "", "forget": ""}) }} {% endif %}

    {% set ahead %}
        {% for role in roles %}
            {% set column = reading.clock[role] %}
            select
                {{ dbt_freshness._literals(names) }}, {{ value }}, '{{ role }}',
                {{ column.instant }}, count(*)
            from {{ rows }}
            where not ({{ column.is_due }}) and {{ dbt_freshness._compare_time(
                column.expression, column.kind, settings.timezone, "<", sql.far_future
            ) }}
            group by 3, 5
            {{ "union all" if not loop.last }}
        {% endfor %}
    {% endset %}
    {% set note = dbt_freshness._store(
        "group_futures", ahead, condition="stored.row_count <> excluded.row_count"
    ) %}

    {# Counting every time's rows is costly, and needed only once the clock has passed one. #}
    {% if dbt_freshness._attempt([
        "select count(*) from %s where %s and moment <= %s + interval '5' minute"
        % (stored, is_own, now)
    ], are_sound=true)[0].value == "0" %}
        {{ return({"rows": rows, "note": note, "forget": ""}) }}
    {% endif %}

    {% set counted %}
        (
            select
                group_value
                {%- for role in reading.clock %}
                    , {{ role }}_time, {{ role }}_has_failed,
                    {{ role }}_was_ahead or coalesce(
                        count(*) over (partition by {{ value }}, {{ role }}_moment)
                        <= {{ role }}_rows,
                        false
                    ) as {{ role }}_was_ahead
                {%- endfor %}
            from {{ rows }}
            {%- for role, column in reading.clock.items() %}
                left join (
                    select
                        group_value as {{ role }}_group, moment as {{ role }}_moment,
                        row_count as {{ role }}_rows
                    from {{ stored }}
                    where {{ is_own }} and time_role = '{{ role }}'
                ) as {{ role }}_futures
                    on {{ role }}_group = {{ value }} and {{ role }}_moment = {{ column.instant }}
            {%- endfor %}
        ) as counted_rows
    {% endset %}
    {% set forget %}
        {% for role in roles %}
            delete from {{ stored }}
            where {{ is_own }} and time_role = '{{ role }}' and moment <= (
                select max(newest_at)
                from (
                    select
                        group_value as measured_group,
                        newest_{{ "ingested" if role == "ingestion" else role }}_at as newest_at
                    from {{ dbt_freshness._state("groups") }}
                    where {{ is_own }}
                ) as measured
                where measured_group = group_value
            );
        {% endfor %}
    {% endset %}
    {{ return({"rows": counted, "note": note, "forget": forget}) }}
{% endmacro %}
