{# A query for `stretches`, with their `started_at`, `ended_at` and `columns`. One that `is_breach`
   gets what the notes on its table or its root cause say of its time:

     excused_seconds     time that several notes excuse counts once
     excused_until       when the last of that time ends
     note_ids, reasons   lists for `_note_columns` #}
{% macro _with_notes(stretches, columns, is_breach="true") -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set kept = (columns + ["started_at", "ended_at"]) | join(", ") %}
    {%- set stretch = "partition by fqn, status, started_at, ended_at" %}
    {%- set may_be_noted %}
        {{ is_breach }} and exists (select 1 from {{ dbt_freshness._state("notes") }})
    {%- endset %}
    with
        matched as (
            select
                {{ kept }},
                note_id,
                reason,
                case when excuses then greatest(started_at, starts_at) end as excused_from,
                case when excuses then least(ended_at, ends_at) end as excused_to,
                {{ is_breach }} as is_breach
            from {{ stretches }} as stretches
            inner join (values (true), (false)) as roles(is_own) on is_own or ({{ is_breach }})
            left join
                (
                    select fqn as noted_fqn, note_id, reason, excuses, starts_at, ends_at
                    from {{ dbt_freshness._notes() }} as notes
                    where withdrawn_at is null
                ) as notes
                on noted_fqn = case
                    when not ({{ is_breach }}) then null when is_own then fqn else root_cause_fqn
                end
                and starts_at < ended_at
                and ends_at > started_at
            where {{ sql.narrowing.format(may_be_noted) }}
        ),

        -- Each excuse counts from where those before it have ended.
        trimmed as (
            select
                *,
                row_number() over ({{ stretch }} order by excused_from) as place,
                greatest(
                    excused_from,
                    coalesce(
                        max(excused_to) over (
                            {{ stretch }}
                            order by excused_from
                            rows between unbounded preceding and 1 preceding
                        ),
                        excused_from
                    )
                ) as counts_from
            from matched
        ),

        summed as (
            select
                {{ kept }},
                place = 1 or not is_breach as is_kept,
                sum(
                    case
                        when counts_from < excused_to
                        then {{ sql.seconds_between.format("counts_from", "excused_to") }}
                        else 0
                    end
                ) over stretch as excused_seconds,
                max(excused_to) over stretch as excused_until,
                {{ sql.joined_over.format("cast(note_id as varchar)", "stretch") }} as note_ids,
                {{ sql.joined_over.format(dbt_freshness._list_item("reason"), "stretch") }}
                as reasons
            from trimmed
            window stretch as ({{ stretch }})
        )

    select {{ kept }}, excused_seconds, excused_until, note_ids, reasons
    from summed
    where
        is_kept
        {%- set unnoted %}
        select {{ kept }}, 0, null, null, null
        from {{ stretches }} as stretches
        where not ({{ may_be_noted }})
        {%- endset %}
        {{ sql.bypass.format(unnoted) }}
{%- endmacro %}


{# The public columns `note_ids` and `notes`, from lists that may repeat their items. #}
{% macro _note_columns(note_ids, reasons) -%}
    {%- set sql = dbt_freshness._sql() %}
    {{ sql.distinct_items.format(note_ids) }} as note_ids,
    replace(
        replace(replace({{ sql.distinct_items.format(reasons) }}, ',', '; '), '%2C', ','),
        '%25',
        '%'
    ) as notes
{%- endmacro %}
