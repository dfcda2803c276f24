{# A statement that stores each group's newest times. A group whose rows have all gone keeps its
   last ones, so that it grows stale and does not vanish. #}
{% macro _measure_groups(measure) %}
    {% set table, no_time = measure.table, "cast(null as %s)" % dbt_freshness._sql().instant_type %}
    {% if not (
        table.settings.group_by and measure.is_readable and dbt_freshness._run().can_write_state
    ) %}
        {{ return("") }}
    {% endif %}
    {% set query %}
        select
            {{ dbt_freshness._literals([table.fqn, table.settings.group_by]) }},
            coalesce(cast({{ table.settings.group_by }} as varchar), '(null)'),
            {{ measure.clock.event.newest if "event" in measure.clock else no_time }},
            {{ (
                measure.clock.ingestion.newest
                if "ingestion" in measure.clock and not table.settings.loaded_at_query
                else no_time
            ) }},
            {{ dbt_freshness._now() }}
        from {{ table.relation }}
        group by 3
    {% endset %}
    {% set error = dbt_freshness._attempt(
        [dbt_freshness._time_types(table.relation, [table.settings.group_by])]
    )[0].error %}
    {% if error %}
        {% do dbt_freshness._run().warnings.append(
            "the groups of %s are unchecked (%s). Mend its freshness_group_by." % (table.fqn, error)
        ) %}
        {{ return("") }}
    {% endif %}
    {% set key = ["fqn", "group_by", "group_value"] %}
    {{ dbt_freshness._upsert(
        dbt_freshness._state("groups"),
        key,
        key + ["newest_event_at", "newest_ingested_at", "measured_at"],
        query,
    ) }}
{% endmacro %}
