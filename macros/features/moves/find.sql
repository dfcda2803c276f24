{# The moves among the whole project's `declared` tables, or none if the storage does not answer.
   Each has the table's `old_fqn`, `fqn` and `unique_id`, and

     moved_at      its first row under the new name if it `is_built` there, and else now
     is_late       it is registered under the new name already
     takes_over    another model wrote to the new name last
     occupant      the unique id of another table whose history has the new name #}
{% macro _find_moves(declared) %}
    {% set run, state, moves = dbt_freshness._run(), dbt_freshness._state, [] %}
    {% set query %}
        select
            coalesce(tables.fqn, cursors.fqn) as fqn,
            unique_id,
            case when is_listed then environment end as environment,
            moved.fqn as moved_fqn
        from {{ state("declarations") }} as tables
        full join {{ state("cursors") }} as cursors on tables.fqn = cursors.fqn
        left join (select distinct fqn from {{ state("moves") }} where fqn <> old_fqn) as moved
            on tables.fqn = moved.fqn
        order by retired_at desc nulls first, 1
    {% endset %}
    {% set stored = dbt_freshness._rows_or_none(query) %}
    {% if stored is none %} {{ return(none) }} {% endif %}

    {% set pairs = dbt_freshness._pair_names(declared, stored) %}
    {% set evidence = dbt_freshness._rows_or_none(dbt_freshness._move_evidence(pairs))
        if pairs else [] %}
    {% if evidence is none %} {{ return(none) }} {% endif %}

    {% for row in evidence %}
        {% set pair = pairs[row.fqn] %}
        {% set obstacle = pair.is_late and (
            "it has a history from an earlier name already" if pair.has_moved
            else "both were built at the same time" if row.overlaps_old
            else "the ledger has been pruned since" if row.is_pruned
        ) %}
        {% if obstacle and pair.old_id != pair.unique_id %}
            {% do run.outbox.warnings.append(
                "%s does not take on the history of %s, because %s. Remove its"
                " freshness_previously." % (pair.unique_id, pair.old_fqn, obstacle)
            ) %}
        {% elif not obstacle and (row.left_at or ("#" in pair.old_fqn and not pair.is_late)) %}
            {% do moves.append(dict(
                pair,
                moved_at=row.arrived_at or run.context.stored.now,
                is_built=row.arrived_at is not none,
                takes_over=row.takes_over and not row.arrived_at,
            )) %}
        {% endif %}
    {% endfor %}
    {{ return(moves) }}
{% endmacro %}


{# By new fqn, each declared table that is `stored` under another name: with its own unique id, or
   as the deleted node that its `freshness_previously` names. #}
{% macro _pair_names(declared, stored) %}
    {% set run, by_fqn, by_id, deleted, pairs = dbt_freshness._run(), {}, {}, {}, {} %}
    {% for row in stored %}
        {% do by_fqn.update({row.fqn: row}) %}
        {% set id = row.unique_id %}
        {% if row.environment == run.context.environment
            and (row.fqn not in declared or declared[row.fqn].row.unique_id != id) %}
            {% do by_id.setdefault(id, row) %}
            {% for name in [id, id.split(".")[2:] | join("."), row.fqn]
                if id not in graph.nodes and id not in graph.sources %}
                {% do deleted.setdefault(name | lower, row) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set claimed = set([]) %}
    {% for fqn in declared | sort if stored and declared[fqn].row.is_listed %}
        {% set id = declared[fqn].row.unique_id %}
        {% set table, there = run.cache.tables[id], by_fqn.get(fqn) %}
        {% set is_late = true if there and there.unique_id == id else false %}
        {% set earlier = table.settings.previously %}
        {% set named = deleted.get((earlier or "") | lower) %}
        {# No warning, since an environment that never had the old name is not at fault. #}
        {% do log(
            "dbt_freshness: %s has no history to follow, since '%s' is no node that has left the"
            " project here. Correct its freshness_previously, or remove it." % (id, earlier),
            info=true,
        ) if earlier and not named and not (there and there.moved_fqn) %}
        {% set old = (named or by_id.get(id)) if is_late else (by_id.get(id) or named) %}
        {% if old and old.fqn != fqn and old.fqn not in claimed
            and not (there and fqn ~ "#" ~ there.unique_id in by_fqn)
            and dbt_freshness._may_move(table, old, there, declared) %}
            {% do claimed.add(old.fqn) %}
            {% do pairs.update({fqn: {
                "fqn": fqn,
                "unique_id": id,
                "old_fqn": old.fqn,
                "old_id": old.unique_id,
                "is_late": is_late,
                "has_moved": is_late and there.moved_fqn is not none,
                "occupant": there.unique_id if there and not is_late else none,
            }}) %}
        {% endif %}
    {% endfor %}
    {{ return(pairs) }}
{% endmacro %}


{# Whether a table may take the history in the stored row `old`, given what is `there` under its
   name. What another project or a loader has under that name stays. Only an ingestion time outranks
   the reports on a source's old name, and sources that share a table are not one history. #}
{% macro _may_move(table, old, there, declared) %}
    {% set settings, id = table.settings, table.node.unique_id %}
    {% set is_free = not there or there.unique_id == id %}
    {% if table.is_source != old.unique_id.startswith("source.") %} {{ return(false) }} {% endif %}
    {{ return(
        is_free and old.fqn not in declared and "#" not in old.fqn ~ table.fqn
        and not settings.basis and (settings.ingestion_time or settings.loaded_at_query)
        if table.is_source
        else is_free
        or (there.environment == old.environment and not there.unique_id.startswith("source."))
    ) }}
{% endmacro %}


{# A query for what the ledger tells of the old and the new name of each of `pairs`. #}
{% macro _move_evidence(pairs) %}
    {% set text, rows = dbt_freshness._sql().text_type, [] %}
    {% for pair in pairs.values() %}
        {% for fqn, id in [(pair.old_fqn, pair.old_id), (pair.fqn, pair.unique_id)] %}
            {% do rows.append({"new_fqn": pair.fqn, "its_fqn": fqn, "its_id": id}) %}
        {% endfor %}
    {% endfor %}
    with
        written as (
            select
                new_fqn,
                job_ended_at,
                its_fqn = new_fqn and unique_id = its_id as is_new,
                its_fqn = new_fqn and unique_id <> its_id as is_other,
                -- A model that was renamed in place has written under its earlier id.
                coalesce(
                    max(
                        case when its_fqn <> new_fqn and unique_id = its_id then job_ended_at end
                    ) over pair,
                    max(case when its_fqn <> new_fqn then job_ended_at end) over pair
                ) as left_at
            from
                (
                    {{ dbt_freshness._values(
                        rows, {"new_fqn": text, "its_fqn": text, "its_id": text}
                    ) }}
                ) as names
            left join
                {{ dbt_freshness._ledger() }} as ledger
                on its_fqn = fqn
                and environment
                = {{ dbt_freshness._literal(
                    dbt_freshness._run().context.environment
                ) }}
            window pair as (partition by new_fqn)
        ),

        moments as (
            select
                new_fqn,
                max(left_at) as left_at,
                min(
                    case when is_new and job_ended_at >= left_at then job_ended_at end
                ) as arrived_at,
                min(case when is_new then job_ended_at end) as first_at,
                max(case when is_new then job_ended_at end) as own_at,
                max(case when is_other then job_ended_at end) as other_at
            from written
            group by new_fqn
        ),

        pruned as (
            select max(fresh_at) as horizon
            from {{ dbt_freshness._ledger() }}
            where
                fqn = {{ dbt_freshness._literal(dbt_freshness._ledger_names() | join(".")) }}
                and kind = 'prune'
        )

    select
        new_fqn as fqn,
        cast(left_at as varchar) as left_at,
        cast(arrived_at as varchar) as arrived_at,
        first_at < left_at as overlaps_old,
        first_at < horizon as is_pruned,
        coalesce(other_at >= own_at, other_at is not null) as takes_over
    from moments
    cross join pruned
    order by new_fqn
{% endmacro %}
