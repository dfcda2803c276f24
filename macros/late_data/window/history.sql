{# Whether this build can use the state tables. A DuckDB transaction writes one database only. #}
{% macro _has_window_state() %}
    {% set schema = dbt_freshness._state_schema() %}
    {% if not schema or schema[0] != dbt_freshness._names(model).table_catalog %}
        {{ return(false) }}
    {% elif flags.WHICH in ["run", "build", "retry"] %}
        {{ return(dbt_freshness._run().can_write_state) }}
    {% endif %}
    {# Nothing has opened the state for `dbt compile`, which should still show the real window. #}
    {% set probe = "select count(*) from %s, %s where false" % (
        dbt_freshness._state("windows"), dbt_freshness._ledger()
    ) %}
    {{ return(not dbt_freshness._attempt([probe])[0].error) }}
{% endmacro %}


{# What the model's earlier builds mean for this one:

     seen_until    the last build. A stored value after it was then in the future, and proves nothing
     lagged_at     the oldest position from which an input has moved since
     is_catch_up   true too when no catch-up is on record
     next_state    the rows to remember if this build commits #}
{% macro _window_history(is_full_build=false) %}
    {% set sql, settings = dbt_freshness._sql(), dbt_freshness._window_settings(model) %}
    {% if not dbt_freshness._has_window_state() %}
        {{ return({"is_catch_up": settings.catch_up is not none}) }}
    {% endif %}

    {% set fqn = dbt_freshness._names(model).fqn %}
    {% set query %}
        with
            remembered as (
                select * from {{ dbt_freshness._state("windows") }}
                where fqn = {{ dbt_freshness._literal(fqn) }}
            ),
            last_build as (
                select
                    {{ dbt_freshness._fixed_now() or sql.transaction_start }} as clock,
                    min(built_at) as built_at,
                    min(caught_up_at) as caught_up_at
                from remembered
            ),
            this_build as (
                select
                    *,
                    {{ "true" if is_full_build else dbt_freshness._is_catch_up_due(settings) }} as is_catch_up
                from last_build
            ),
            inputs as (
                select
                    mark,
                    remembered.mark is not null as was_known,
                    coalesce(marks.reached_at, remembered.reached_at) as reached_at,
                    reached_at_catch_up,
                    {# A catch-up may read inputs that the runs since the last one left out. #}
                    case
                        when is_catch_up then reached_at_catch_up else remembered.reached_at
                    end as reached_before
                from ({{ dbt_freshness._input_marks() }}) as marks
                left join remembered using (mark)
                cross join this_build
            )
        select
            is_catch_up,
            cast(least(clock, built_at) as text) as seen_until,
            cast((
                select min(coalesce(reached_before, {{ dbt_freshness._dawn_of_time() }}))
                from inputs
                where was_known and coalesce(reached_at > reached_before, reached_at is not null)
            ) as text) as lagged_at,
            cast(clock as text) as built_at,
            cast(case when is_catch_up then clock else caught_up_at end as text) as caught_up_at,
            mark,
            cast(reached_at as text) as reached_at,
            cast(
                case when is_catch_up or not was_known then reached_at else reached_at_catch_up end
                as text
            ) as reached_at_catch_up
        from this_build
        left join inputs on true
    {% endset %}

    {% set rows, next_state = dbt_freshness._fetch(query), [] %}
    {% for row in rows %}
        {% do next_state.append(dict(
            zip(row.keys()[3:], row.values()[3:]), fqn=fqn
        )) %}
    {% endfor %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {{ return({
        "is_catch_up": true if rows[0].is_catch_up else false,
        "seen_until": instant % rows[0].seen_until,
        "lagged_at": rows[0].lagged_at and instant % rows[0].lagged_at,
        "next_state": next_state,
    }) }}
{% endmacro %}


{# A condition on the columns `clock` and `caught_up_at`. #}
{% macro _is_catch_up_due(settings) %}
    {% set sql, catch_up = dbt_freshness._sql(), settings.catch_up %}
    {% if not catch_up %} {{ return("false") }} {% endif %}
    {% if catch_up.weekday is none %}
        {# A job that runs at that very interval starts a little early half of the time. #}
        {% set slack = [300, catch_up.every // 100] | min %}
        {% set is_due = "%s >= %d" % (
            sql.seconds_between.format("caught_up_at", "clock"), catch_up.every - slack
        ) %}
    {% else %}
        {% set weeks = [] %}
        {% for instant in ["caught_up_at", "clock"] %}
            {% do weeks.append("date_trunc('week', %s - interval '%d days')" % (
                dbt_freshness._wall_time(instant, "zoned", settings), catch_up.weekday
            )) %}
        {% endfor %}
        {% set is_due = weeks | join(" < ") %}
    {% endif %}
    {{ return("coalesce(%s or caught_up_at > clock, true)" % is_due) }}
{% endmacro %}


{# A query for how far the stored inputs had got, by the ledger, before this build read them.
   An input has several marks, and any can lag: its own newest row, or a source behind it. #}
{% macro _input_marks() %}
    {% set sql, queries = dbt_freshness._sql(), [] %}
    {% set before_this_build = "coalesce(recorded_at <= %s, true)" % sql.transaction_start %}
    {% for parent in dbt_freshness._stored_parents(model) | unique(true, "fqn") %}
        {% set marks = [("job", "fresh_at"), ("job", "highwater_end")]
            + ([(dbt_freshness._run().environment, "fresh_at")] if parent.table.is_source else []) %}
        {% for stream, column in marks %}
            {% do queries.append("select %s, %s from (%s) as newest where %s" % (
                dbt_freshness._literal([parent.fqn, stream, column] | join(" ")),
                column,
                dbt_freshness._newest_row(
                    dbt_freshness._recent_ledger(), dbt_freshness._literal(parent.fqn),
                    dbt_freshness._literal(stream), before_this_build,
                ),
                "basis is distinct from 'static'" if column == "fresh_at" else "true",
            )) %}
        {% endfor %}
    {% endfor %}
    select cast(null as text) as mark, cast(null as {{ sql.instant_type }}) as reached_at
    where false
    {% for query in queries %}
        union all
        {{ query }}
    {% endfor %}
{% endmacro %}


{# Statements that store a build's history. dbt calls no strategy on a full build, so there the
   hook `record()` asks for them, with no argument. #}
{% macro _remember_window(history=none) %}
    {% if history is none and model.config.get("incremental_strategy") == "insert_overwrite_window"
        and model.config.materialized == "incremental"
        and model.unique_id not in dbt_freshness._run().get("window_builds", {}) %}
        {% set history = dbt_freshness._window_history(is_full_build=true) %}
    {% endif %}
    {% if not (history and history.next_state) %} {{ return("") }} {% endif %}
    {% set windows = dbt_freshness._state("windows") %}
    {{ return("delete from %s where fqn = %s; %s;" % (
        windows, dbt_freshness._literal(history.next_state[0].fqn),
        dbt_freshness._insert(windows, history.next_state),
    )) }}
{% endmacro %}
