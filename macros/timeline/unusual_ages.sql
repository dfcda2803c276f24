{# The query of `freshness_is_usual`. A view has no history: its stored parents answer. #}
{% macro _unusual_ages(history, timezone) %}
    {% if not dbt_freshness._is_enabled() %}
        {{ return("select '' as message, 0 as failures where false") }}
    {% endif %}
    {% set seconds = dbt_freshness._duration_seconds(history, model, "history") %}
    {% if seconds < 4 * 604800 %}
        {% do dbt_freshness._setting_error(model, "history", history, "a duration of 4w or more") %}
    {% endif %}
    {% set table = dbt_freshness._attached_table() %}
    {% set parents = table.parents | selectattr("propagates") | rejectattr("gate")
        | map(attribute="table") | rejectattr("node.resource_type", "eq", "seed") | list %}
    {% for each in (parents if table.is_view and parents else [table]) %}
        {% set zone = dbt_freshness._zone_of_loads(each, timezone) %}
        select *
        from
            ({{ dbt_freshness._unusual_age(each, seconds, zone) }}) as finding
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}


{# A row if a table's present silence is unusual, or one with no failure if that cannot be told.

   The silence runs from `fresh_at` to now. The same stretch of each earlier week has a longest
   silence too, and their median is what is usual: so nights and weekends need no setting, and an
   earlier outage does not count. The tolerance is the usual gap between loads, or more for a feed
   that is irregular. #}
{% macro _unusual_age(table, history, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% set median = "percentile_cont(0.5) within group (order by {0})".format %}
    {% set weeks_earlier = sql.epoch.format(sql.from_local.format(
        sql.local_time.format(sql.from_epoch, zone) ~ " - back * interval '7 days'", zone
    )).format %}
    with
        loads as ({{ dbt_freshness._loads(table, history) }}),

        present as (
            select
                count(*) as loads,
                min(fresh) as first_fresh,
                max(fresh) as last_fresh,
                {{ sql.epoch.format(dbt_freshness._now()) }} as now,
                {# Where loads hardly ever pause, the few gaps are outages and not the pace. #}
                case
                    when sum(gap) > (max(fresh) - min(fresh)) / 10 then {{ median("gap") }}
                end as usual_gap,
                max(landed - fresh_before) as longest_silence
            from loads
        ),

        stretches as (
            select
                back,
                {{ weeks_earlier("last_fresh") }} as opens,
                {{ weeks_earlier("greatest(now, last_fresh)") }} as closes
            from present
            cross join {{ sql.series.format(1, history // 604800) }} as weeks(back)
        ),

        silences as (
            select
                back,
                max(
                    case
                        when landed is null
                        then 0
                        else least(landed, closes) - greatest(fresh_before, opens)
                    end
                ) as silence
            from stretches
            cross join present
            left join loads on fresh_before < closes and landed > opens
            where opens >= first_fresh and closes <= last_fresh
            group by back
        ),

        baseline as (select count(*) as weeks, {{ median("silence") }} as silence from silences),

        compared as (
            select
                loads >= 5 and last_fresh - first_fresh >= 21 * 86400 as has_history,
                now - last_fresh as age,
                {# A silence so long that few stretches fit is compared with the longest ever. #}
                case when weeks >= 3 then silence else longest_silence end as usual_age,
                greatest(
                    120,
                    usual_gap,
                    (select 6 * {{ median("abs(gap - usual_gap)") }} from loads cross join present),
                    (
                        select 6 * {{ median("abs(silences.silence - baseline.silence)") }}
                        from silences
                        cross join baseline
                    )
                ) as tolerance
            from present
            cross join baseline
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
