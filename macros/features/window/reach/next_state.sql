{# A query for a row of the state table `windows` for each of the inputs' marks, as it will be after
   this build, and for what `_window_history` says of the builds that are `remembered`. #}
{% macro _next_state(remembered, parents, restated, settings, full_build_began) %}
    {% set sql, catch_up = dbt_freshness._sql(), settings.catch_up %}
    {% set began = full_build_began or sql.transaction_start %}
    {% set is_due %}
        {% if not catch_up %} false
        {% elif catch_up.weekday is none %}
            {# A job that runs at that very interval starts a little early half of the time. #}
            {{ sql.seconds_between.format("caught_up_at", "clock") }}
            >= {{ catch_up.every - [300, catch_up.every // 100] | min }}
        {% else %}
            {% for instant in ["caught_up_at", "clock"] %}
                {{ "<" if loop.last }} date_trunc(
                    'week',
                    {{ dbt_freshness._wall_time(instant, "zoned", settings) }}
                    - interval '{{ catch_up.weekday }}' day
                )
            {% endfor %}
        {% endif %}
        {{ "or caught_up_at > clock" if catch_up }}
    {% endset %}
    with
        remembered as ({{ remembered }}),

        last_build as (
            select
                {{ dbt_freshness._fixed_now() or began }} as clock,
                min(built_at) as built_at,
                min(caught_up_at) as caught_up_at,
                min(comparing_since) as comparing_since,
                bool_or(was_advised) as was_advised
            from remembered
        ),

        this_build as (
            select *, coalesce({{ "true" if full_build_began else is_due }}, true) as is_catch_up
            from last_build
        ),

        marks as (
            {{ dbt_freshness._input_marks(parents, began) }}
            {% if restated %}
                union all
                select 'restatements', coalesce(max(restated_at), {{ sql.far_past }})
                from ({{ restated }}) as restated
            {% endif %}
        ),

        inputs as (
            select
                this_build.*,
                marks.mark,
                remembered.mark is not null as was_known,
                coalesce(marks.reached_at, remembered.reached_at) as reached_at,
                reached_at_catch_up,
                {# A catch-up may read inputs that the runs since the last one left out. #}
                case
                    when is_catch_up then reached_at_catch_up else remembered.reached_at
                end as reached_before
            from this_build
            left join marks on true
            left join remembered on marks.mark = remembered.mark
        )

    select
        is_catch_up,
        built_at is null as is_first,
        bool_or(mark is not null and not was_known) over () as has_new_mark,
        {{ sql.least.format("clock, built_at") }} as seen_until,
        min(
            case
                when
                    was_known
                    and mark <> 'restatements'
                    and coalesce(reached_at > reached_before, reached_at is not null)
                then coalesce(reached_before, {{ dbt_freshness._dawn_of_time() }})
            end
        ) over () as lagged_at,
        min(case when mark = 'restatements' then reached_before end) over () as followed_until,
        was_advised,
        {{ "null" if settings.has_final else "coalesce(comparing_since, clock)" }}
        as comparing_since,
        clock as built_at,
        case when is_catch_up then clock else caught_up_at end as caught_up_at,
        reached_at,
        case
            when is_catch_up or not was_known then reached_at else reached_at_catch_up
        end as reached_at_catch_up,
        mark
    from inputs
{% endmacro %}
