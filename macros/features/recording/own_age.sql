{# Whether a table's own newest ingestion time limits the `age` that it inherits. One that keeps
   rows may have stopped taking new ones, and one that no parent ages reads from outside dbt, unless
   its times come from a reference table. #}
{% macro _is_dated_by_rows(table, age, outside) %}
    {% set may_be_stuck = table.materialized in ("incremental", "snapshot")
        and not dbt_freshness._is_windowed(table.node) %}
    {{ return(
        table.settings.ingestion_time and table.settings.basis != "inherited" and not table.is_view
        and (may_be_stuck or (age.basis == "static" and (outside or not table.is_reference)))
    ) }}
{% endmacro %}


{# The `age` that a job which `started` then has inherited, limited by what else is known:

     outside   the hard-coded tables that it read. Only its own rows can date them, and only
               where nothing else ages it
     rows      a measure of the table, if it `_is_dated_by_rows`. Like a source, a table that loses
               its times keeps the age that it had `before`
     caps      further instants, as SQL #}
{% macro _limited_age(table, age, started, outside, rows, before, caps=[]) %}
    {% set sql, literal = dbt_freshness._sql(), dbt_freshness._literal %}
    {% set rows = none if rows and rows.is_empty == "true" and table.settings.may_be_empty
        and age.basis != "static" else rows %}
    {% set own_at = rows and (
        rows.get("newest_ingested_at") or (before.basis != "unknown" and before.fresh_at)
    ) %}
    {% set is_undated = (rows and not own_at)
        or (outside and not (rows and age.basis == "static")) %}
    {% set inherited_at = "cast(" ~ literal(age.fresh_at) ~ " as " ~ sql.instant_type ~ ")" %}
    {% set limited %}
        (
            select
                {{ table.fqn_literal }} as parent_fqn,
                {{ sql.least.format((["inherited_at", "own_at"] + caps) | join(", ")) }}
                as fresh_at,
                case
                    when basis = 'unknown' then basis
                    when own_at < inherited_at or (own_at is not null and basis = 'static')
                    then 'ingestion_time'
                    else basis
                end as basis,
                cast({{ literal(age.unknown_parents) }} as varchar) as unknown_parents,
                'always' as propagate,
                false as is_late
            from (
                select
                    {{ sql.least.format(inherited_at ~ ", " ~ started) }} as inherited_at,
                    cast({{ literal(own_at or none) }} as {{ sql.instant_type }}) as own_at,
                    '{{ "unknown" if is_undated else age.basis }}' as basis
            ) as known
        )
    {% endset %}
    {{ return(
        dict(dbt_freshness._ask_age(limited, started), unknown_parents=age.unknown_parents)
    ) }}
{% endmacro %}


{# Caps for a microbatch model. A retry builds only the batches that failed, so the table is no
   fresher than the first try made it. A backfill builds nothing after its end, so it is no fresher
   than that, or than before. #}
{% macro _microbatch_caps(table, measure) %}
    {% set sql, caps = dbt_freshness._sql(), [] %}
    {% set context = dbt_freshness._run().context %}
    {% if config.model and config.model.previous_batch_results and context.can_read_state %}
        {% set first_try %}
            (
                select fresh_at from {{ dbt_freshness._state("unfinished") }}
                where fqn = {{ table.fqn_literal }}
            )
        {% endset %}
        {% do caps.append(first_try) %}
    {% endif %}
    {% if context.backfill_end %}
        {% set before = measure and measure.previous.get("fresh_at") or none %}
        {% set ends %}
            {{ dbt_freshness._moment(context.backfill_end, "--event-time-end") }},
            cast({{ dbt_freshness._literal(before) }} as {{ sql.instant_type }})
        {% endset %}
        {% do caps.append(sql.greatest.format(ends)) %}
    {% endif %}
    {{ return(caps) }}
{% endmacro %}
