{# A query for the partitions that the write would take from: an older one that shrinks, and any
   that loses rows or amounts of a time that an input has dropped. If it has only just dropped
   them, an amount that rises counts too, as an average may. #}
{% macro _losses(pair, changes) %}
    {% set time, window = pair.window.time, pair.window %}
    {% set label = dbt_freshness._partition_label("moment", time.kind, window) %}
    {% set new_label = dbt_freshness._partition_label("new_moment", time.kind, window) %}
    {% set query %}
        with
            weighed as (
                select
                    *,
                    case when has_moved then 0 else side end as weight,
                    side < 0 and has_moved and {{ new_label }} is distinct from {{ label }}
                        as has_left
                from ({{ dbt_freshness._moves(pair, changes) }}) as moves
            ),
            moments as (
                select
                    {{ label }} as label,
                    sum(case when is_own or has_left then 0 else side end) as older_growth,
                    bool_or(weight < 0 and is_dropped) as is_dropped,
                    count(case when weight < 0 then 1 end) as staying_rows,
                    sum(weight) as growth,
                    bool_or(weight < 0 and is_surely_dropped) as is_surely_dropped,
                    false
                    {% for number in pair.numbers %}
                        {% set change = "sum(weight * number_%d)" % loop.index %}
                        or (
                            abs({{ change }}) > {{ "1e-9" if number.is_float else "1e-15" }}
                            * sum(abs(number_{{ loop.index }}))
                            and (
                                {{ change }} < 0
                                or (sum(weight) = 0 and bool_or(weight < 0 and is_just_dropped))
                            )
                        )
                    {% endfor %} as is_cut
                from weighed
                group by moment
            ),
            partitions as (
                select
                    label,
                    -sum(older_growth) as missing_rows,
                    sum(case
                        when is_dropped and growth < 0 then -growth
                        when is_surely_dropped and is_cut then staying_rows
                        else 0
                    end) as expired_rows
                from moments
                group by label
            )
        select
            cast(label as varchar) as partition_name,
            greatest(missing_rows, expired_rows) as lost_rows,
            expired_rows > 0 as has_expired
        from partitions
        where missing_rows > 0 or expired_rows > 0
        order by label nulls last
    {% endset %}
    {{ return(query) }}
{% endmacro %}


{# A query for the rows that the write takes (`side` -1) and brings (1). One `has_moved` if its key
   comes back with another time, or with another ingestion time. A key that holds the window's
   column names a group, whose ingestion time moves with any new member. #}
{% macro _moves(pair, changes) %}
    {% set window, drops = pair.window, pair.window.inputs.drops %}
    {% set is_group = pair.named.get(window.column | lower, {}).quoted
        in pair.key | map(attribute="value") | list %}
    {% set is_before_query = changes.begins_at or "false" %}
    {% set columns %}
        {{ window.time.value }} as moment,
        {{ (window.time if is_group else window.ingested or window.time).value }} as version,
        {{ pair.row_key or 0 }} as row_key,
        {% for number in pair.numbers %}
            cast({{ number.quoted }} as double precision) as number_{{ loop.index }},
        {% endfor %}
        coalesce({{ dbt_freshness._is_in(pair, "own") }}, false) as is_own,
        {{ dbt_freshness._is_dropped(pair, drops) }} or {{ is_before_query }} as is_dropped,
        {{ dbt_freshness._is_dropped(pair, drops | selectattr("is_sure")) }}
            or {{ is_before_query }} as is_surely_dropped,
        {{ dbt_freshness._is_dropped(pair, drops | selectattr("is_new")) }} as is_just_dropped
    {% endset %}
    {% set query %}
        select
            *,
            {% if pair.row_key %}
                max(case when side > 0 then moment end) over same_key as new_moment,
                min(side) over same_key < max(side) over same_key
                and (
                    {% for name in ["moment", "version"] %}
                        {{ "or" if not loop.first }}
                        max(case when side < 0 then {{ name }} end) over same_key
                        is distinct from max(case when side > 0 then {{ name }} end) over same_key
                    {% endfor %}
                ) as has_moved
            {% else %} moment as new_moment, false as has_moved
            {% endif %}
        from (
            select -1 as side, {{ columns }}
            from {{ pair.target }}
            where {{ changes.by_slice.condition }}
            union all
            select 1, {{ columns }} from {{ changes.rows }}
        ) as sides
        {{ "window same_key as (partition by row_key)" if pair.row_key }}
    {% endset %}
    {{ return(query) }}
{% endmacro %}


{# Whether a row is of a time that an input has dropped. #}
{% macro _is_dropped(pair, drops) %}
    {% set window, conditions = pair.window, [] %}
    {% set event = pair.named.get(window.event_time | lower) %}
    {% set kind = event and dbt_freshness._time_kind(event.type) %}
    {% set roles = {
        "event": kind and {"value": event.quoted, "kind": kind}, "ingestion": window.ingested
    } %}
    {% for drop in drops %}
        {% for time in [window.time, roles[drop.role]] | select %}
            {% do conditions.append(
                dbt_freshness._compare_time(time.value, time.kind, window.timezone, "<", drop.until)
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return("coalesce(%s, false)" % (conditions | unique | join(" or ") or "false")) }}
{% endmacro %}
