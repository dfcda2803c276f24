{# A query for the open part of `segments`, in which at each moment a view inherits from the stored
   tables that it read then. Where none of them counts, its own last build stands in.
   The arguments are `_judge`'s. #}
{% macro _through_views(segments, limits, edges, is_moment) -%}
    {%- set sql, state = dbt_freshness._sql(), dbt_freshness._state_columns().split(", ") %}
    {%- set limit_columns = dbt_freshness._limit_columns() %}
    {#- A view that names a hard-coded table is an input of its own, which ages nothing. A stored
        table of unknown age is not: its `fresh_at` may prove a breach. #}
    {%- set names_a_table %}
        is_own and basis = 'unknown' and unknown_parents is null and (is_view or fresh_at is null)
    {%- endset %}
    {%- set reads_live = "fqn in (select view_fqn from view_edges)" %}
    with
        view_edges as (
            select
                edges.fqn as view_fqn,
                parent_fqn,
                gate_fqn,
                skips_unknown,
                {{ sql.greatest.format("edges.valid_from, gates.valid_from") }} as read_from,
                {{ sql.least.format("edges.valid_to, gates.valid_to") }} as read_until,
                gates.{{ limit_columns | join(", gates.") }}
            from {{ edges }} as edges
            left join {{ limits }} as gates on edges.gate_fqn = gates.fqn
            where is_live
        ),

        -- A parent is of unknown age before its first row, and throughout if it has none.
        in_roles as (
            select *, case when role <> 'own' then fqn end as read_fqn
            from
                (
                    select *, {{ sql.narrowing.format(reads_live) }} as reads_live
                    from {{ segments }} as segments
                    where
                        {{ sql.narrowing.format(
                            reads_live ~ " or fqn in (select parent_fqn from view_edges)"
                        ) }}
                ) as segments
            inner join
                (values ('own'), ('parent'), ('unborn')) as roles(role)
                on role = 'parent'
                or (role = 'own' and open_from is not null and reads_live)
                or (role = 'unborn' and is_first)
        ),

        own_and_parents as (
            select
                coalesce(view_fqn, fqn) as fqn,
                view_fqn is null as is_own,
                is_view,
                is_source,
                parent_fqn,
                gate_fqn,
                skips_unknown,
                case
                    when role = 'own'
                    then greatest(started_at, open_from)
                    when role = 'parent'
                    then greatest(started_at, read_from)
                    else read_from
                end as started_at,
                case
                    when role = 'own'
                    then least(ended_at, open_until)
                    when role = 'parent'
                    then least(ended_at, read_until)
                    else least(coalesce(started_at, read_until), read_until)
                end as ended_at,
                {%- for column in state %}
                    case when role <> 'unborn' then {{ column }} end as {{ column }},
                {%- endfor %}
                {{ limit_columns | join(", ") }}
            from in_roles
            full join view_edges on read_fqn = parent_fqn
            where role = 'own' or view_fqn is not null
        ),

        -- A parent behind a `when_late` table has a stretch before it is late, and one after.
        gated as (
            select
                fqn,
                is_own,
                is_view,
                is_source,
                coalesce(parent_fqn, fqn) as parent_fqn,
                {{ dbt_freshness._state_columns(
                    unknown_parents="case when skips_unknown then null else unknown_parents end"
                ) }},
                case
                    when {{ names_a_table }}
                    then 'when_late'
                    when is_own or (skips_unknown and fresh_at is null)
                    then 'never'
                    when gate_fqn is null
                    then 'always'
                    else 'when_late'
                end as propagate,
                case when limits_key is not null or is_own then is_after end as is_late,
                case
                    when is_after then greatest(started_at, late_at) else started_at
                end as started_at,
                case
                    when is_after or late_at is null then ended_at else least(ended_at, late_at)
                end as ended_at
            from ({{ dbt_freshness._deadlines("own_and_parents") }}) as deadlines
            inner join
                (values (false), (true)) as sides(is_after) on not is_after or late_at is not null
        ),

        view_inputs as (
            select * from gated where started_at < ended_at and {{ sql.expect_few.format("fqn") }}
        ),

        slices as (
            select *, max(slice_start) over slice as since, max(slice_end) over slice as until
            from ({{ dbt_freshness._cut_together("view_inputs", "fqn", is_moment) }}) as pieces
            window slice as (partition by fqn, cut_number)
        ),

        with_oldest as (
            select
                *,
                {%- for column in ("age_checked_until", "parent_fqn") %}
                    first_value(case when ages_child then {{ column }} end) over oldest_first
                    as oldest_{{ column }},
                {%- endfor %}
                max(case when ages_child then last_loaded_at end) over slice as input_loaded_at,
                -- A view that was cloned or sampled does not read what its edges say.
                coalesce(oldest_fresh_at is not null or undated is not null, false)
                and not coalesce(
                    basis = 'cloned' or (basis = 'unknown' and problem is not null), false
                ) as inherits
            from
                (
                    {{ dbt_freshness._inherit(
                        "(select * from slices where is_piece)", "fqn, cut_number"
                    ) }}
                ) as inherited
            window
                slice as (partition by fqn, cut_number),
                oldest_first as (
                    slice
                    order by
                        case when ages_child then fresh_at end,
                        age_checked_until desc nulls first,
                        parent_fqn
                )
        )

    select
        fqn,
        is_view,
        is_source,
        since as started_at,
        least(until, ended_at) as ended_at,
        case
            when inherits and oldest_age_checked_until is not null then oldest_parent_fqn
        end as observed_fqn,
        case when inherits then oldest_fresh_at else fresh_at end as fresh_at,
        case
            when not inherits then basis when undated is null then 'inherited' else 'unknown'
        end as basis,
        coalesce(input_loaded_at, last_loaded_at) as last_loaded_at,
        case
            when inherits then oldest_age_checked_until else age_checked_until
        end as age_checked_until,
        times_checked_until,
        newest_event_at,
        newest_ingested_at,
        is_empty,
        problem,
        case when inherits then undated else unknown_parents end as unknown_parents
    from with_oldest
    where
        is_own
        {%- set stored_tables %}
        select
            fqn, is_view, is_source, greatest(started_at, open_from), least(ended_at, open_until),
            null, {{ state | join(", ") }}
        from {{ segments }} as segments
        where not {{ reads_live }} and open_from < open_until
            and ended_at > open_from and started_at < open_until
        {%- endset %}
        {{ sql.bypass.format(stored_tables) }}
{%- endmacro %}
