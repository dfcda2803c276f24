{# A statement that records the loads between two observations, from the ingestion times that are
   new. Rows less than a minute apart are one load, so a steady stream costs one row. #}
{% macro _insert_arrivals(measures, now) %}
    {% set run, sql, moved = dbt_freshness._run(), dbt_freshness._sql(), [] %}
    {% for measure in measures
        if not measure.problem and "ingestion" in measure.clock and measure.highwater_end
        and measure.clock.ingestion.kind != "date" and not measure.table.settings.loaded_at_query
        and not measure.table.settings.basis %}
        {% do moved.append(measure) %}
    {% endfor %}
    {% if not moved %} {{ return("") }} {% endif %}

    {% set instant = sql.instant_type %}
    {% set signature = dbt_freshness._signature(run, moved[0].table) | list %}
    {% set query %}
        with
            given (
                source, {{ signature | join(", ") }},
                is_append_only, found_column, last_look, last_event
            ) as (
                values
                {%- for measure in moved %}
                    {%- set previous = measure.previous %}
                    (
                        {{ loop.index }},
                        {{ dbt_freshness._literals(
                            dbt_freshness._signature(run, measure.table).values() | list + [
                                measure.table.settings.append_only, measure.get("reads"),
                                previous.effective_at, previous.newest_event_at,
                            ]
                        ) }}
                    ){{ "," if not loop.last }}
                {%- endfor %}
            ),

            sources as (
                select
                    *,
                    cast(found_column as varchar) as reads,
                    cast(last_look as {{ instant }}) as observed_since,
                    cast(last_event as {{ instant }}) as earlier_event_at
                from given
            ),

            minutes as (
                {#- Tables that are read alike share the text of their query. #}
                {%- set shared = {} %}
                {%- for measure in moved %}
                    {%- set alike, previous = measure.read_like or measure.fqn, measure.previous %}
                    {%- if alike not in shared %}
                        {%- do shared.update({alike: dbt_freshness._new_minutes(measure)}) %}
                    {%- endif %}
                    {#- A source that was empty has no watermark. #}
                    select {{ loop.index }} as source,
                    {{ shared[alike]
                        | replace("<after>", previous.highwater_end or previous.effective_at)
                        | replace("<until>", measure.highwater_end)
                        | replace("<relation>", measure.relation) }}
                    {{ "union all" if not loop.last }}
                {%- endfor %}
            ),

            gaps as (
                select *, lag(last_at) over (partition by source order by first_at) as previous_at
                from minutes
            ),

            numbered as (
                select
                    *,
                    count(case when first_at > previous_at + interval '1' minute then 1 end)
                        over so_far as load,
                    max(newest_event_at) over so_far as newest_event_so_far
                from gaps
                window so_far as (partition by source order by first_at)
            ),

            loads as (
                select
                    source, min(first_at) as first_at, max(last_at) as last_at,
                    max(newest_event_so_far) as newest_event_at
                from numbered
                group by source, load
            ),

            {# A row stamped before the last observation was not there yet, so it landed later. #}
            landed as (
                select
                    *,
                    least(greatest(first_at, observed_since), cast('{{ now }}' as {{ instant }}))
                        as landed_at
                from loads
                inner join sources using (source)
            )

        select
            {{ signature | join(", ") }}, is_append_only, observed_since, reads, 'arrival',
            'ingestion_time', landed_at, landed_at, last_at, first_at, last_at, last_at,
            {{ sql.greatest.format("newest_event_at, earlier_event_at") }}, false
        from landed
        order by source, first_at
    {% endset %}
    {{ return(dbt_freshness._append(signature + [
        "is_append_only", "observed_since", "reads", "kind", "basis", "job_started_at",
        "job_ended_at", "fresh_at", "highwater_start", "highwater_end", "newest_ingested_at",
        "newest_event_at", "is_empty",
    ], query)) }}
{% endmacro %}


{# A query, from its second column on, for each minute that holds new ingestion times. What differs
   from one table to the next is left in angle brackets. #}
{% macro _new_minutes(measure) %}
    {% set sql, column = dbt_freshness._sql(), measure.clock.ingestion %}
    {% set instant = "cast(%%s as %s)" % sql.instant_type %}
    {% set query %}
        {{ column.min }} as first_at,
        {{ column.max }} as last_at,
        {{ measure.clock.event.newest if "event" in measure.clock else instant % "null" }}
            as newest_event_at
        from {{ dbt_freshness._dated_rows(dict(measure, relation="<relation>")) }}
        where {{ column.is_valid }}
            {%- for operator, bound in [(">", "'<after>'"), ("<=", "'<until>'")] %}
                and {{ dbt_freshness._compare_time(
                    column.expression, column.kind, measure.timezone, operator, instant % bound
                ) }}
            {%- endfor %}
        group by floor({{ sql.epoch.format(column.instant) }} / 60)
    {% endset %}
    {{ return(query) }}
{% endmacro %}
