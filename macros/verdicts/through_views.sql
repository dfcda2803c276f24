{# The CTE `view_segments`, a part of `_judge`: at each moment a view inherits from the stored
   tables that it read then. Where none of them counts, its own last build stands in.
   It holds the tables that meet `is_included`, and passes any that are no views through. #}
{% macro _through_views(edges, is_included) -%}
    {%- set sql, state = dbt_freshness._sql(), dbt_freshness._state_columns %}
    {%- set limits = dbt_freshness._limit_columns() %}
    view_edges as (
        select
            edges.fqn as view_fqn,
            parent_fqn,
            gate_fqn,
            skips_unknown,
            {{ sql.greatest.format("edges.valid_from, gates.valid_from") }} as read_from,
            {{ sql.least.format("edges.valid_to, gates.valid_to") }} as read_until,
            gates.{{ limits | join(", gates.") }}
        from {{ edges }} as edges
        left join limits as gates on edges.gate_fqn = gates.fqn
        where is_live
    ),

    {% set own_and_parents -%}
        select
            coalesce(view_fqn, fqn) as fqn,
            view_fqn is null as is_own,
            is_view, is_source, parent_fqn, gate_fqn, skips_unknown,
            case
                when role = 'own' then greatest(started_at, open_from)
                when role = 'parent' then greatest(started_at, read_from)
                else read_from
            end as started_at,
            case
                when role = 'own' then least(ended_at, open_until)
                when role = 'parent' then least(ended_at, read_until)
                else least(coalesce(started_at, read_until), read_until)
            end as ended_at,
            {%- for column in state().split(", ") %}
                case when role <> 'unborn' then {{ column }} end as {{ column }},
            {%- endfor %}
            {{ limits | join(", ") }}
        from (
            -- A parent is of unknown age before its first row, and throughout if it has none.
            select *, case when role <> 'own' then fqn end as read_fqn
            from (select *, {{ is_included }} as is_included from segments) as segments
            inner join (values ('own'), ('parent'), ('unborn')) as roles (role) on case role
                when 'own' then open_from is not null and is_included
                when 'unborn' then is_first
                else true
            end
        ) as roles
        full join view_edges on read_fqn = parent_fqn
        where role = 'own' or view_fqn is not null
    {%- endset -%}
    {% set keep = "fqn, is_own, is_view, is_source, parent_fqn, " ~ state() -%}
    -- A parent behind a `when_late` table has a stretch before it is late, and one after.
    view_inputs as (
        select *
        from
            (
                select
                    fqn,
                    is_own,
                    is_view,
                    is_source,
                    parent_fqn,
                    {{ state(
                        unknown_parents="case when skips_unknown then null else unknown_parents end"
                    ) }},
                    case
                        when is_own or (skips_unknown and fresh_at is null)
                        then 'never'
                        when gate_fqn is null
                        then 'always'
                        else 'when_late'
                    end as propagate,
                    case when limits_key is not null then is_after end as is_late,
                    case
                        when is_after then greatest(started_at, late_at) else started_at
                    end as started_at,
                    case
                        when is_after or late_at is null then ended_at else least(ended_at, late_at)
                    end as ended_at
                from
                    (
                        {{ dbt_freshness._with_deadlines(
                            own_and_parents,
                            keep ~ ", gate_fqn, skips_unknown, limits_key, started_at, ended_at",
                        ) }}
                    ) as deadlines
                inner join
                    (values (false), (true)) as sides(is_after)
                    on not is_after
                    or late_at is not null
            ) as gated
        where started_at < ended_at and {{ sql.expect_few }}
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
                    "(%s)" % dbt_freshness._cut_together("view_inputs", "fqn"), "fqn, cut_number"
                ) }}
            ) as slices
        window
            slice as (partition by fqn, cut_number),
            oldest_first as (
                slice
                order by
                    case when ages_child then fresh_at end,
                    age_checked_until desc nulls first,
                    parent_fqn
            )
    ),

    view_segments as (
        select
            fqn,
            is_view,
            is_source,
            slice_start as started_at,
            slice_end as ended_at,
            case
                when inherits and oldest_age_checked_until is not null then oldest_parent_fqn
            end as observed_fqn,
            {{ state(
                fresh_at="case when inherits then oldest_fresh_at else fresh_at end",
                basis="case
                    when not inherits then basis
                    when undated is null then 'inherited'
                    else 'unknown'
                end",
                unknown_parents="case when inherits then undated else unknown_parents end",
                last_loaded_at="coalesce(input_loaded_at, last_loaded_at)",
                age_checked_until="case
                    when inherits then oldest_age_checked_until else age_checked_until
                end",
            ) }}
        from with_oldest
        where is_own
    )
{%- endmacro %}
