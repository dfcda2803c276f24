{# A query for the stored rows inside the window that the model's query could not have returned,
   and that therefore stay, or none. `result` is what `_inspect_result` found. #}
{% macro _kept_rows(overwrite, result) %}
    {% set window, target, keys = overwrite.window, overwrite.target, overwrite.key_parts %}
    {% set time, zone = window.time, window.timezone %}

    {# A row that came back under the same key, or else the same time, is replaced. #}
    {% set identity = keys or [time.value] %}
    {% set not_returned %}
        not exists (
            select 1
            from (
                select
                    {% for part in identity %}
                        {{ part }} as dbt_freshness_{{ loop.index }} {{ "," if not loop.last }}
                    {% endfor %}
                from {{ overwrite.returned }}
            ) as returned
            where
                {% for part in identity %}
                    dbt_freshness_{{ loop.index }} = ({{ part }}) {{ "and" if not loop.last }}
                {% endfor %}
        )
    {% endset %}

    {# Finding how far the inputs reach back would read all of them, and is seldom needed. #}
    {% set any_missing = "select 1 from %s where %s and %s is not null and %s limit 1"
        % (target, overwrite.in_window, time.value, not_returned) %}
    {% if dbt_freshness._sql().scans_for_extremes and not overwrite.is_partial
        and not dbt_freshness._fetch(any_missing) %}
        {{ return(none) }}
    {% endif %}

    {# The inputs no longer reach back to these. #}
    {% set earlier = "%s < cast('%s' as %s)" % (time.value, result.oldest, time.type)
        if result.oldest else time.value ~ " is not null" %}
    {% if window.inputs_oldest %}
        {# A touched partition's first rows are gone for good while the input has older ones. #}
        {% set earlier = "%s and %s" % (earlier, dbt_freshness._compare_time(
            time.value, time.kind, zone, "<", window.inputs_oldest.time
        )) %}
    {% endif %}

    {% set unseen = [earlier] %}
    {% if window.usual_partitions %}
        {# One input has opened the window this far. The others need not reach back that far. #}
        {% set widened = "not "
            ~ dbt_freshness._in_partitions(time.value, window.usual_partitions) %}
        {% if dbt_freshness._returns_whole_periods(overwrite) %}
            {% set widened = "%s and %s not in (select %s from %s where %s is not null)" % (
                widened, time.value, time.value, overwrite.returned, time.value
            ) %}
        {% endif %}
        {% do unseen.append(widened) %}
    {% endif %}
    {% if overwrite.is_partial %}
        {# Any row may have come from a table that only a catch-up reads. #}
        {% do unseen.append(time.value ~ " is not null") %}
    {% elif window.ingested and window.ingested.value != time.value %}
        {# An input that drops rows by ingestion time has gaps all over the event times. One that
           shares no ingestion time with the table has been loaded anew, and has dropped nothing. #}
        {% set ingested = window.ingested %}
        {% set reach = window.inputs_oldest.ingested if window.inputs_oldest
            else "(select %s from %s)" % (
                dbt_freshness._instant("min(oldest_ingested)", ingested.kind, zone),
                overwrite.returned_slices,
            ) %}
        {% do unseen.append("%s and exists (select 1 from %s where %s and %s)" % (
            dbt_freshness._compare_time(ingested.value, ingested.kind, zone, "<", reach),
            target,
            "true" if window.inputs_oldest else overwrite.in_window,
            dbt_freshness._compare_time(ingested.value, ingested.kind, zone, ">=", reach),
        )) %}
    {% endif %}

    with
        kept as (
            select {{ overwrite.column_list }}
            from {{ target }}
            where
                {{ overwrite.in_window }}
                and {{ time.value }} is not null
                and (({{ unseen | join(") or (") }}))
                and {{ not_returned }}
                {# A null key matches nothing, so only its time shows that a row is gone. #}
                {% for key in keys %} and (({{ key }}) is not null or {{ earlier }}) {% endfor %}
        )
    select *
    from kept
    {% if window.partitions.has_nulls and not result.has_nulls %}
        {# Rows with no time have vanished, unless the query has shown itself incomplete. #}
        union all
        select {{ overwrite.column_list }}
        from {{ target }}
        where
            {{ time.value }} is null
            and ({{ overwrite.is_partial }} or exists (select 1 from kept))
            and {{ not_returned }}
    {% endif %}
{% endmacro %}


{# Whether a period that the query returns comes back with all its keys, so that a key which is gone
   has been regrouped: the key holds the time, and no union can have lost one of its sides. #}
{% macro _returns_whole_periods(overwrite) %}
    {% set node, texts = overwrite.node, [overwrite.node.raw_code] %}
    {% for table in dbt_freshness._plan(node.depends_on.nodes) if table.is_view %}
        {% do texts.append(table.node.raw_code) %}
    {% endfor %}
    {% set keys = overwrite.key_parts | join(",") | replace('"', "") | replace(" ", "") | lower %}
    {{ return(
        overwrite.window.column | replace('"', "") | lower in keys.split(",")
        and not modules.re.search("(?i)union|full\\s+(outer\\s+)?join", texts | join(" "))
    ) }}
{% endmacro %}
