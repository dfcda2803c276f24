{# Give each measure its values, or a `fault`, from a look at each row. Unless `is_whole`, rows from
   before the previous values are skipped, and read after all if those values have gone. #}
{% macro _read_times(measures, is_whole=false) %}
    {% set names = [
        "is_empty", "has_future_rows", "newest_ingested_at", "newest_event_at", "oldest",
        "highwater_end", "is_complete", "unparsable_ingestion", "unparsable_event",
        "has_events_ahead",
    ] %}
    {% set packed, queries, doubtful, again = dbt_freshness._packed(names), [], [], [] %}
    {% for measure in measures %}
        {% do queries.append("select %s from (%s) as times" % (
            packed, dbt_freshness._newest_times(measure, is_whole)
        )) %}
        {% do doubtful.extend(measure.columns.values() | selectattr("has_failed")) %}
    {% endfor %}
    {% for measure, answer in zip(measures, dbt_freshness._attempt(queries, not doubtful)) %}
        {% do measure.update(dbt_freshness._unpacked(answer.value, names)) %}
        {% if measure.is_complete == "false"
            or (answer.error and dbt_freshness._drop_failing_columns(measure, answer.error)) %}
            {% do again.append(measure) %}
        {% endif %}
    {% endfor %}
    {% if again %} {% do dbt_freshness._read_times(again, is_whole=true) %} {% endif %}
{% endmacro %}


{# One pass over a table for those values. #}
{% macro _newest_times(measure, is_whole) -%}
    {%- set sql, previous = dbt_freshness._sql(), measure.previous %}
    {%- set ingestion, event = measure.clock.get("ingestion"), measure.clock.get("event") %}
    {%- set mark, instant = ingestion or event, "cast(%%s as %s)" % sql.instant_type %}
    {%- set kinds = measure.clock.values() | map(attribute="kind") | list %}
    {%- set is_partial = mark and not (is_whole or measure.is_query or "text" in kinds)
        and previous.highwater_end and (previous.newest_event_at or not event) %}
    {%- set since = is_partial and sql.plus_seconds.format(
        instant % dbt_freshness._literal(previous.read_from), -90000 if "date" in kinds else 0
    ) %}
    {%- set is_future = measure.clock.values() | map(attribute="is_future") | join(" or ") %}
    {%- set has_future = "count(case when %s then 1 end) > 0" % (is_future or "false") %}
    select
        {# A partial pass counts only if it finds rows. Trino would open every file to ask. #}
        {% if is_partial or not measure.has_table %} false
        {% else %} not exists (select 1 from {{ measure.relation }})
        {% endif %} as is_empty,
        {{ has_future }} as has_future_rows,
        {{ ingestion.newest if ingestion else instant % "null" }} as newest_ingested_at,
        {{ event.newest if event else instant % "null" }} as newest_event_at,
        {{ mark.min if mark else instant % "null" }} as oldest,
        {{ mark.max if mark else instant % "null" }} as highwater_end,
        {%- for role in ("ingestion", "event") %}
            count(
                case when {{ measure.clock.get(role, {}).is_unparsable or "false" }} then 1 end
            ) as unparsable_{{ role }},
        {%- endfor %}
        {% if kinds == ["zoned", "zoneless"] %}
            {{ event.max }} > {{ ingestion.max }} + interval '5' minute
            and {{ event.max }} <= {{ ingestion.max }} + interval '14' hour
        {% else %} false
        {% endif %} as has_events_ahead,
        {% if is_partial -%}
            coalesce(
                {{ mark.max }} is not null
                {%- if ingestion and event %}
                    and {{ event.newest }}
                    >= {{ instant % dbt_freshness._literal(previous.newest_event_at) }}
                {% endif %}
                {%- if previous.has_future_rows == "true" %} and {{ has_future }}{% endif %},
                false
            )
        {%- else %} true
        {%- endif %} as is_complete
    {%- if mark %} from {{ dbt_freshness._dated_rows(measure, since) }} {%- endif %}
{%- endmacro %}
