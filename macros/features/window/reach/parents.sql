{# A query for how far the stored inputs had got, by the ledger, when this build `began`.
   An input has several marks, and any can lag: its own newest row, or a source behind it. #}
{% macro _input_marks(parents, began) %}
    {% set sql, run, held, wanted = dbt_freshness._sql(), dbt_freshness._run(), [], [] %}
    {% set text, instant = sql.text_type, sql.instant_type %}
    {% for parent in parents %}
        {% set row = not parent.table.is_source and run.outbox.pending.get(parent.fqn, {}).row %}
        {% if row %}
            {% do held.append({
                "fqn": parent.fqn, "stream": "job", "fresh_at": row.fresh_at,
                "highwater_end": row.highwater_end, "basis": row.basis,
            }) %}
        {% else %}
            {% for stream in ["job", parent.table.is_source and run.context.environment] | select %}
                {% do wanted.append({"wanted_fqn": parent.fqn, "wanted_stream": stream}) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% set inputs %}
        {{ dbt_freshness._values(held, {
            "fqn": text, "stream": text, "fresh_at": instant, "highwater_end": instant,
            "basis": text,
        }) }}
        {% if wanted %}
            union all
            select wanted_fqn, wanted_stream, fresh_at, highwater_end, basis
            from (
                {{ dbt_freshness._values(wanted, {"wanted_fqn": text, "wanted_stream": text}) }}
            ) as wanted
            cross join lateral ({{ dbt_freshness._newest_row(
                dbt_freshness._recent_ledger(), "wanted_fqn", "wanted_stream",
                "coalesce(recorded_at <= %s, true)" % began,
            ) }}) as newest
            {# How a source with no settings was dated says nothing of the times in its rows. #}
            where wanted_stream = 'job' or reads is null
        {% endif %}
    {% endset %}
    select
        fqn || ' ' || stream || ' ' || name as mark,
        case when name = 'fresh_at' then fresh_at else highwater_end end as reached_at
    from ({{ inputs }}) as inputs
    cross join (values ('fresh_at'), ('highwater_end')) as marks(name)
    where case when name = 'fresh_at' then basis is distinct from 'static' else stream = 'job' end
{% endmacro %}


{# A query for what the backfills and catch-ups of the model's windowed parents have changed, or
   none. A parent's partition may lie anywhere in a child that is cut by another column. #}
{% macro _parents_restatements(parents, settings) %}
    {% set run, windowed, held = dbt_freshness._run(), [], [] %}
    {% for parent in parents if dbt_freshness._is_windowed(parent.table.node) %}
        {% set theirs = dbt_freshness._window_settings(parent.table.node, is_declared=true) %}
        {% do windowed.append({"fqn": parent.fqn, "is_alike": theirs.column == settings.column}) %}
        {% set build = run.outbox.window_builds.get(parent.table.node.unique_id, {}) %}
        {% do held.extend(build.restatements) if build.is_held and build.restatements %}
    {% endfor %}
    {% if not windowed %} {{ return(none) }} {% endif %}

    {% set held_types = dbt_freshness._state_tables().restatements.columns %}
    {% set parent_types = {"fqn": dbt_freshness._sql().text_type, "is_alike": "boolean"} %}
    {% set query %}
        select
            restated_at,
            case
                when is_alike then partition_start else {{ dbt_freshness._dawn_of_time() }}
            end as reaches_back_to
        from (
            select fqn, partition_start, restated_at, reason
            from {{ dbt_freshness._state("restatements") }}
            {% if held %}
                union all
                select fqn, partition_start, restated_at, reason
                from ({{ dbt_freshness._values(held, held_types) }}) as held
            {% endif %}
        ) as restatements
        inner join ({{ dbt_freshness._values(windowed, parent_types) }}) as parents using (fqn)
        where reason in ('backfill', 'catch_up', 'parent')
    {% endset %}
    {{ return(query) }}
{% endmacro %}
