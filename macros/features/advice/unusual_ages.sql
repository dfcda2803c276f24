{# The queries of `freshness_is_usual`. A view has no history: its stored parents answer. #}
{% macro _unusual_ages(table, history, timezone) %}
    {% set seconds = dbt_freshness._duration_seconds(history, model, "history") %}
    {% if seconds < 4 * 604800 %}
        {% do dbt_freshness._setting_error(model, "history", history, "a duration of 4w or more") %}
    {% endif %}
    {% set parents = table.parents | selectattr("propagates") | rejectattr("gate")
        | map(attribute="table") | rejectattr("node.resource_type", "eq", "seed") | list %}
    {% set queries = [] %}
    {% for each in (parents if table.is_view and parents else [table]) %}
        {% set zone = dbt_freshness._zone_of_loads(each, timezone) %}
        {% do queries.append(dbt_freshness._unusual_age(each, seconds, zone)) %}
    {% endfor %}
    {{ return(queries) }}
{% endmacro %}


{# A row if a table's present silence is unusual, or one with no failure if that cannot be told.

   The silence runs from `fresh_at` to now. The same stretch of each earlier week has a longest
   silence too, and their median is what is usual: so nights and weekends need no setting, and an
   earlier outage does not count. The tolerance is the usual gap between loads, or more for a feed
   that is irregular. #}
{% macro _unusual_age(table, history, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% set of_present = "has_history, age, longest_silence, pace_tolerance" %}
    with
        loads as ({{ dbt_freshness._loads(table, history) }}),

        paced as ({{ dbt_freshness._with_medians("loads", {"usual_gap": "gap"}) }}),

        present as (
            select
                min(fresh) as first_fresh,
                max(fresh) as last_fresh,
                count(*) >= 5 and max(fresh) - min(fresh) >= 21 * 86400 as has_history,
                {{ sql.epoch.format(dbt_freshness._now()) }} - max(fresh) as age,
                max(landed - fresh_before) as longest_silence,
                {# Where loads hardly ever pause, the few gaps are outages and not the pace. #}
                case
                    when sum(gap) > (max(fresh) - min(fresh)) / 10
                    then
                        greatest(max(usual_gap), {{ dbt_freshness._tolerance("gap", "usual_gap") }})
                    else 0
                end as pace_tolerance
            from paced
        ),

        stretches as (
            select
                *,
                {% for name, second in {
                    "opens": "last_fresh", "closes": "(last_fresh + greatest(age, 0))"
                }.items() %}
                    {% set wall = sql.local_time.format(sql.from_epoch.format(second), zone) %}
                    {{ sql.epoch.format(
                        sql.from_local.format(wall ~ " - back * interval '7' day", zone)
                    ) }} as {{ name }}{{ "," if not loop.last }}
                {% endfor %}
            from present
            cross join {{ sql.series.format(1, history // 604800) }} as weeks(back)
        ),

        {# The silence is null in a stretch that the history does not cover. #}
        silences as (
            select
                {{ of_present }},
                max(
                    case
                        when opens < first_fresh or closes > last_fresh
                        then null
                        when landed is null
                        then 0
                        else least(landed, closes) - greatest(fresh_before, opens)
                    end
                ) as silence
            from stretches
            left join loads on fresh_before < closes and landed > opens
            group by back, {{ of_present }}
        ),

        baseline as ({{ dbt_freshness._with_medians("silences", {"usual_silence": "silence"}) }}),

        compared as (
            select
                has_history,
                age,
                {# A silence so long that few stretches fit is compared with the longest ever. #}
                case
                    when count(silence) >= 3 then max(usual_silence) else longest_silence
                end as usual_age,
                greatest(
                    120,
                    pace_tolerance,
                    coalesce({{ dbt_freshness._tolerance("silence", "usual_silence") }}, 0)
                ) as tolerance
            from baseline
            group by {{ of_present }}
        )

    select
        {{ dbt_freshness._literal(table.fqn) }} || case
            when has_history
            then
                ' is '
                || {{ dbt_freshness._in_words("age") }}
                || ' old. At this time of the week it usually has new data after '
                || {{ dbt_freshness._in_words("usual_age") }}
                || ' at most.'
            else
                ': history is too short to tell whether its freshness is usual.'
                || ' It takes 3 weeks and 5 loads.'
        end as message,
        case when has_history then 1 else 0 end as failures,
        age as data_age_seconds,
        usual_age as usual_age_seconds,
        tolerance as tolerance_seconds
    from compared
    where not has_history or age > usual_age + tolerance
{% endmacro %}
