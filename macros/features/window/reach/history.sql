{# What the model's earlier builds mean for this one:

     seen_until      the last build. A later stored value was then in the future, and proves nothing
     lagged_at       the oldest position from which an input has moved since
     restated_from   the oldest time that a parent's backfill or catch-up has changed since
     is_catch_up     true too when no catch-up is on record
     is_first        no build is on record
     has_new_mark    an input's position is not on record
     oldest          how far back each input reached, by its mark
     fingerprints    which version of the table the stored fingerprints describe
     next_state      the rows to remember if this build commits

   A full build asks only after it has read its inputs, and so says when it began. #}
{% macro _window_history(full_build_began=none) %}
    {% set sql, settings = dbt_freshness._sql(), dbt_freshness._window_settings(model) %}
    {% if not dbt_freshness._has_window_state(model) %}
        {{ return({"is_catch_up": settings.catch_up is not none}) }}
    {% endif %}

    {% set fqn = dbt_freshness._names(model).fqn %}
    {% set began = full_build_began or sql.transaction_start %}
    {% set is_due = "true" if full_build_began
        else dbt_freshness._is_catch_up_due(settings, "caught_up_at", "clock") %}
    {% set parents = dbt_freshness._table(model).parents
        | unique(case_sensitive=true, attribute="fqn") | list %}
    {% set restated = dbt_freshness._parents_restatements(parents, settings) %}
    {% set query %}
        with
            remembered as (
                select * from {{ dbt_freshness._state("windows") }}
                where fqn = {{ dbt_freshness._literal(fqn) }}
            ),
            last_build as (
                select
                    {{ dbt_freshness._fixed_now() or began }} as clock,
                    min(built_at) as built_at,
                    min(caught_up_at) as caught_up_at,
                    min(comparing_since) as comparing_since,
                    bool_or(was_advised) as was_advised,
                    min(table_version) as table_version,
                    min(narrow_from) as narrow_from,
                    min(wide_from) as wide_from
                from remembered
            ),
            this_build as (select *, {{ is_due }} as is_catch_up from last_build),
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
            cast({{ sql.least.format("clock, built_at") }} as varchar) as seen_until,
            cast(min(case
                when
                    was_known
                    and mark <> 'restatements'
                    and coalesce(reached_at > reached_before, reached_at is not null)
                then coalesce(reached_before, {{ dbt_freshness._dawn_of_time() }})
            end) over () as varchar) as lagged_at,
            cast(
                min(case when mark = 'restatements' then reached_before end) over () as varchar
            ) as followed_until,
            table_version,
            narrow_from,
            wide_from,
            (
                select {{ sql.joined.format(
                    dbt_freshness._packed(["oldest_at", "dropped_until", "mark"]), "chr(30)"
                ) }}
                from remembered
            ) as oldest,
            was_advised,
            cast(
                {{ "null" if settings.has_final else "coalesce(comparing_since, clock)" }}
                as varchar
            ) as comparing_since,
            cast(clock as varchar) as built_at,
            cast(case when is_catch_up then clock else caught_up_at end as varchar) as caught_up_at,
            mark,
            cast(reached_at as varchar) as reached_at,
            cast(
                case when is_catch_up or not was_known then reached_at else reached_at_catch_up end
                as varchar
            ) as reached_at_catch_up
        from inputs
    {% endset %}

    {# A full build that cannot be rolled back must not fail for want of its state. #}
    {% set fetch = dbt_freshness._rows_or_none if full_build_began and not sql.has_transactions
        else dbt_freshness._fetch %}
    {% set rows, next_state, oldest = fetch(query), [], {} %}
    {% if not rows %}
        {% do dbt_freshness._run().outbox.warnings.append(
            "the inputs' positions for %s were not stored, so its next window cannot" % fqn
            ~ " allow for one that lags."
        ) %}
        {{ return({}) }}
    {% endif %}
    {% for row in rows %}
        {% do next_state.append({"fqn": fqn, "oldest_at": none, "dropped_until": none}) %}
        {% for name in [
            "was_advised", "comparing_since", "built_at", "caught_up_at", "mark", "reached_at",
            "reached_at_catch_up",
        ] %}
            {% do next_state[-1].update({name: row[name]}) %}
        {% endfor %}
    {% endfor %}
    {% set last = rows[0] %}
    {% for packed in (last.oldest or "").split("\x1e") %}
        {% set reach = dbt_freshness._unpacked(packed, ["oldest_at", "dropped_until", "mark"]) %}
        {% do oldest.update({reach.mark: reach}) %}
    {% endfor %}

    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {% set to_follow %}
        select cast(min(reaches_back_to) as varchar) from ({{ restated }}) as restated
        where
            restated_at >= {{ instant % last.seen_until }}
            {{ "or restated_at > " ~ instant % last.followed_until if last.followed_until }}
    {% endset %}
    {% set restated_from = restated and not full_build_began and fetch(to_follow)[0][0] %}
    {{ return({
        "is_catch_up": true if last.is_catch_up else false,
        "is_first": last.is_first,
        "has_new_mark": last.has_new_mark,
        "was_advised": last.was_advised,
        "seen_until": instant % last.seen_until,
        "lagged_at": last.lagged_at and instant % last.lagged_at,
        "restated_from": restated_from and instant % restated_from,
        "oldest": oldest,
        "fingerprints": last,
        "next_state": next_state,
    }) }}
{% endmacro %}


{# Whether a catch-up is due at the instant `now`, after one at `last`. #}
{% macro _is_catch_up_due(settings, last, now) %}
    {% set catch_up = settings.catch_up %}
    {% if not catch_up %} {{ return("false") }} {% endif %}
    coalesce(
        {% if catch_up.weekday is none %}
            {# A job that runs at that very interval starts a little early half of the time. #}
            {{ dbt_freshness._sql().seconds_between.format(last, now) }}
            >= {{ catch_up.every - [300, catch_up.every // 100] | min }}
        {% else %}
            {% for instant in [last, now] %}
                {{ "<" if loop.last }} date_trunc(
                    'week',
                    {{ dbt_freshness._wall_time(instant, "zoned", settings) }}
                    - interval '{{ catch_up.weekday }}' day
                )
            {% endfor %}
        {% endif %} or {{ last }} > {{ now }},
        true
    )
{% endmacro %}
