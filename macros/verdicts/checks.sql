{# A query for what the groups and the newest closed partition of the tables in the query `fqns` say
   from the microsecond before `now` on, if neither is measured again: the worst `status`, with its
   `failed_check` and `problem`, from each `starts_at`. `groups` and `partitions` are relations to
   read in place of the stored ones. #}
{% macro _outlook(fqns, now, groups=none, partitions=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set start = sql.just_before.format(now) %}
    with
        verdicts as (
            select fqn, started_at, ended_at, status, failed_check, problem
            from ({{ dbt_freshness._group_outlook(fqns, start, groups) }}) as of_groups
            union all
            select fqn, started_at, ended_at, status, failed_check, problem
            from ({{ dbt_freshness._partition_outlook(fqns, start, partitions) }}) as of_partition
            union all
            select fqn, {{ start }}, {{ sql.far_future }}, null, null, null
            from ({{ fqns }}) as chosen
        ),

        slices as (
            select *, max(slice_start) over (partition by fqn, cut_number) as starts_at
            from ({{ dbt_freshness._cut_together("verdicts", "fqn", false) }}) as pieces
        ),

        ranked as (
            select
                *,
                row_number() over (
                    partition by fqn, cut_number
                    order by {{ dbt_freshness._severity("status") }} desc, failed_check, problem
                ) as place
            from slices
            where is_piece
        )

    select fqn, starts_at, status, failed_check, problem
    from ranked
    where place = 1
{%- endmacro %}


{# A query for the stretches from `start` on in which a table's worst groups keep one status. What
   a group takes from its table, the table's own verdict covers. #}
{% macro _group_outlook(fqns, start, groups) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set delay = sql.seconds_between.format("newest_event_at", "newest_ingested_at") %}
    with
        ranked as (
            select
                *,
                least(
                    row_number() over (alike order by newest_ingested_at),
                    row_number() over (alike order by newest_event_at),
                    row_number() over (alike order by {{ delay }} desc)
                ) as place
            from ({{ dbt_freshness._measured_groups(groups) }}) as measured
            where fqn in ({{ fqns }})
            window alike as (partition by fqn, newest_event_at is null, newest_ingested_at is null)
        ),

        states as (
            select
                ranked.fqn,
                {{ start }} as started_at,
                {{ sql.far_future }} as ended_at,
                newest_at as fresh_at,
                cast(null as varchar) as basis,
                coalesce(newest_ingested_at, {{ sql.far_future }}) as last_loaded_at,
                age_checked_until,
                times_checked_until,
                newest_event_at,
                newest_ingested_at,
                is_empty,
                cast(null as varchar) as problem,
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from ranked
            inner join {{ dbt_freshness._limits() }} as limits on ranked.fqn = limits.fqn
            where place = 1 and limits_key is not null
        )

    select
        fqn,
        phase_start as started_at,
        phase_end as ended_at,
        status,
        'group:' || {{ dbt_freshness._broken_limit() }} as failed_check,
        case
            when status in ('warn', 'error')
            then 'one of its groups is past a limit. See freshness_groups.'
            when status = 'pass'
            then null
            when lacks_measure
            then 'one of its groups lacks the time that a limit is about. See freshness_groups.'
            else 'its groups have not been observed lately. Run `dbt-freshness observe`.'
        end as problem
    from ({{ dbt_freshness._phases("states") }}) as phases
{%- endmacro %}


{# The same for its newest closed partition. Where no limit on the table's own age would tell that
   the runs have stopped, a `pass` lapses once another partition must have closed. #}
{% macro _partition_outlook(fqns, start, partitions) -%}
    {%- set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    with
        closed as (
            select *, row_number() over (partition by fqn order by partition_date desc) as place
            from {{ partitions or state("partitions") }} as partitions
            where is_closed and fqn in ({{ fqns }})
        ),

        newest as (
            select
                closed.fqn,
                case when status = 'missing' then missing_partition else status end as status,
                case when status = 'missing' then 'row_count' else failed_checks end as failed,
                'its partition of '
                || {{ sql.iso_date.format("partition_date") }}
                || case
                    when status = 'missing'
                    then ' has no rows'
                    when status = 'unchecked'
                    then ' lacks a measure that a limit is about, or four weeks to learn from'
                    when failed_checks = 'row_count'
                    then
                        ' has too few rows: '
                        || cast(row_count as varchar)
                        || coalesce(
                            ', where ' || cast(usual_row_count as varchar) || ' are usual', ''
                        )
                    else ' is past its limit on ' || replace(failed_checks, ',', ' and ')
                end
                || '. See freshness_partitions.' as problem,
                case
                    when status = 'pass' and limits_key is null
                    then
                        {{ sql.plus_seconds.format(
                            start if partitions else "coalesce(filled_at, measured_at)",
                            "case when grain = 'day' then 2 else 32 end * 86400",
                        ) }}
                    else {{ sql.far_future }}
                end as lapses_at
            from closed
            inner join {{ state("declarations") }} as tables on closed.fqn = tables.fqn
            left join {{ state("partition_marks") }} as marks on closed.fqn = marks.fqn
            left join {{ dbt_freshness._limits() }} as limits on closed.fqn = limits.fqn
            where
                place = 1
                and status <> 'no_limit'
                and missing_partition is not null
                and retired_at is null
        ),

        stretches as (
            select
                fqn,
                case
                    when has_lapsed then greatest({{ start }}, lapses_at) else {{ start }}
                end as started_at,
                case when has_lapsed then {{ sql.far_future }} else lapses_at end as ended_at,
                case when has_lapsed then 'unchecked' else status end as status,
                'partition:' || failed as failed_check,
                case
                    when has_lapsed
                    then 'its partitions have not been measured lately. Build it, or observe it.'
                    when status <> 'pass'
                    then problem
                end as problem
            from newest
            cross join (values (false), (true)) as sides(has_lapsed)
        )

    select *
    from stretches
    where started_at < ended_at
{%- endmacro %}


{# A number that is higher for the status that outranks. #}
{% macro _severity(status) -%}
    case
        {{ status }}
        {%- for name in ("pass", "unchecked", "warn", "error", "empty") %}
            when '{{ name }}' then {{ loop.index }}
        {%- endfor %}
        else 0
    end
{%- endmacro %}
