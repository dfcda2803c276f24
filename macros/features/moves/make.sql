{# Statements that make the `_find_moves`, in rounds: a history goes only to a name that is free.
   One that is in the way, and cannot move on first, is set aside under `fqn#unique_id`. #}
{% macro _make_moves(moves) %}
    {% set late, waiting = moves | selectattr("is_late") | list, moves | list %}
    {{ dbt_freshness._make_way_for_moves(late) if late }}
    {{ dbt_freshness._forget_earlier_tables(moves) }}

    {# Its rows under the new name have not been scored with the others. #}
    {% set built = moves | selectattr("is_built") | map(attribute="old_fqn") | list %}
    {% set marks %}
        select fqn, {{ dbt_freshness._sql().far_past }}
        from {{ dbt_freshness._state("declarations") }}
        where fqn in ({{ dbt_freshness._literals(built) }})
    {% endset %}
    {{ dbt_freshness._rewind(marks) if built }}

    {% set leaving, aside = moves | map(attribute="old_fqn") | list, [] %}
    {% for move in moves if move.occupant and move.fqn not in leaving %}
        {% do aside.append({
            "old_fqn": move.fqn, "fqn": move.fqn ~ "#" ~ move.occupant, "moved_at": move.moved_at
        }) %}
    {% endfor %}
    {{ dbt_freshness._store_moves(aside) if aside }}

    {% for _ in range(2 * moves | length) %}
        {% if not waiting %} {% break %} {% endif %}
        {% set ready = waiting
            | rejectattr("fqn", "in", waiting | map(attribute="old_fqn") | list) | list %}
        {% for move in ready %} {% do waiting.remove(move) %} {% endfor %}
        {% if not ready %}
            {% set move = waiting.pop() %}
            {% do ready.append(dict(move, fqn=move.old_fqn ~ "#" ~ move.old_id)) %}
            {% do waiting.append(dict(move, old_fqn=ready[0].fqn)) %}
        {% endif %}
        {% for batch in ready | batch(200) %} {{ dbt_freshness._store_moves(batch) }} {% endfor %}
    {% endfor %}
{% endmacro %}


{# A statement that keeps moved models from passing until they are built, or nothing. A `doubted`
   row makes each of unknown age, and in no measure fresher than its old table in `found`, so that a
   breach goes on. A view has no age of its own, and needs no row if this run builds it. #}
{% macro _doubt_moved_models(moves, found) %}
    {% set run, rows = dbt_freshness._run(), [] %}
    {% for move in moves if not move.is_built %}
        {% set table, old = run.cache.tables[move.unique_id], found[move.old_fqn] %}
        {% if old.last_loaded_at and not table.is_source
            and not (table.is_view and move.unique_id in run.context.building) %}
            {% set is_wrongly_empty = old.is_empty == "true" and table.settings.has_limit
                and not table.settings.may_be_empty %}
            {% do rows.append(dict(
                dbt_freshness._signature(run, table),
                kind="doubted",
                basis="unknown",
                problem=dbt_freshness._unbuilt_since_move(),
                fresh_at=(old.reads is none and old.fresh_at) or move.moved_at,
                job_started_at=old.last_loaded_at if old.reads is none else move.moved_at,
                job_ended_at=move.moved_at,
                newest_event_at=old.newest_event_at if old.holds_rows else none,
                newest_ingested_at=old.newest_ingested_at if old.holds_rows else none,
                is_empty=is_wrongly_empty if old.holds_rows else none,
            )) %}
        {% endif %}
    {% endfor %}
    {{ dbt_freshness._append_rows(rows) if rows }}
{% endmacro %}
