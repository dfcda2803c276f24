{# A query for each time that a table's `fresh_at` moved, in the `history` seconds before the last.
   In seconds since 1970: when the data `landed`, and how `fresh` the table was then and before.
   `gap` is the time since the load before, and null where a load merely went on.

   The ledger knows a source only from its first observation to its last. Outside that, the
   source's own ingestion times stand in. #}
{% macro _loads(table, history) %}
    {% set sql, now, settings = dbt_freshness._sql(), dbt_freshness._now(), table.settings %}
    {% set is_observed = table.is_source and not settings.basis
        and (settings.ingestion_time or settings.loaded_at_query) %}
    {% set times = is_observed and settings.ingestion_time and dbt_freshness._row_times(
        table.relation, {"ingestion": settings.ingestion_time}, settings.timezone
    ) %}
    {% set ingestion = times and times.columns.get("ingestion") %}
    {% set streams, fqn = dbt_freshness._with_streams(), dbt_freshness._literal(table.fqn) %}
    {% set observations = dbt_freshness._literal(dbt_freshness._run().context.environment) %}
    {% set stream = observations if is_observed
        else "coalesce((select stream from (%s) as job), %s)"
        % (dbt_freshness._newest_row(streams, fqn, "'job'"), observations) %}
    {# Each observation of today's date looks like a load, so dates come from the source alone. #}
    {% set is_dated = ingestion and ingestion.kind == "date" %}

    {% set recorded %}
        {% if not is_dated and dbt_freshness._can_read_ledger() %}
            select effective_at, fresh_at
            from {{ streams }} as ledger
            where
                fqn = {{ fqn }}
                and effective_at <= {{ now }}
                and fresh_at is not null
                and coalesce(basis, '') not in ('static', 'unknown')
                and stream = {{ stream }}
                {# A report on a model counts once a run has weighed it against its parents. #}
                {% if table.depth %} and {{ dbt_freshness._is_ours() }} {% endif %}
        {% else %}select {{ now }} as effective_at, {{ now }} as fresh_at where false
        {% endif %}
    {% endset %}
    {# The bounds are constants, so that an engine can skip files by them. #}
    {% set unobserved = [] %}
    {% if ingestion %}
        {% set ends %}
            select
                cast(coalesce(min(fresh_at), {{ now }}) as varchar),
                cast(max(fresh_at) as varchar)
            from ({{ recorded }}) as recorded
        {% endset %}
        {% set ends = dbt_freshness._fetch(ends)[0] %}
        {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
        {% set newest = dbt_freshness._complete_until(times.relation, ingestion) %}
        {% do unobserved.append([sql.plus_seconds.format(newest, -history), instant % ends[0]]) %}
        {% do unobserved.append([instant % ends[1], now]) if ends[1] %}
    {% endif %}
    {% set is_kept = " and " ~ dbt_freshness._users_sql(settings.filter or "true") %}

    with
        recorded as ({{ recorded }}),

        sightings as (
            select
                {{ sql.epoch.format("effective_at") }} as landed,
                {{ sql.epoch.format("fresh_at") }} as fresh
            from recorded
            {% for first, last in unobserved %}
                    {% set in_range = dbt_freshness._between(ingestion, first, last) %}
                union all
                select min(ingestion_second), max(ingestion_second)
                from ({{ dbt_freshness._timed_rows(times, in_range ~ is_kept) }}) as timed
                where ingestion_second is not null
                group by floor(ingestion_second / 60)
            {% endfor %}
        ),

        moves as (
            select
                min(landed) as landed,
                fresh,
                lag(fresh) over (order by fresh) as fresh_before,
                min(landed) - lag(greatest(min(landed), fresh)) over (order by fresh) as pause,
                max(fresh) over () as newest
            from sightings
            group by fresh
        )

    select landed, fresh, fresh_before, case when pause > 60 then pause end as gap
    from moves
    where fresh >= newest - {{ history }}
{% endmacro %}


{# The zone whose clock a table's loads are taken to follow. #}
{% macro _zone_of_loads(table, given=none) %}
    {% set settings = dbt_freshness._settings(table.node, ["timezone", "ingestion_time"]) %}
    {% set own = settings.timezone if settings.timezone != "UTC" %}
    {{ return(dbt_freshness._parse_timezone(
        given or own, table.node, "timezone"
    ) if given or own else dbt_freshness._project_var(
        "dbt_freshness_reporting_timezone", dbt_freshness._parse_timezone, "UTC"
    )) }}
{% endmacro %}


{# A source has a history of its own before any run has made the ledger. #}
{% macro _can_read_ledger() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.can_read_ledger is none %}
        {% set probe = "select max(kind) from %s where false" % dbt_freshness._ledger() %}
        {% do run.cache.update(can_read_ledger=not dbt_freshness._attempt([probe])[0].error) %}
    {% endif %}
    {{ return(run.cache.can_read_ledger) }}
{% endmacro %}
