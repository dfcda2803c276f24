{# The ledger keeps the name that a job wrote to. The state table `moves` says whose history such
   rows are: those of `old_fqn` from `valid_from` to `valid_to` belong to the table now called
   `fqn`. A table with no row there has all the rows of its own name. #}
{# `_stream_rows` of the ledger for `streams`, under every name that their tables have had.
   `of_table` names the streams' columns to keep beside `role`. #}
{% macro _rows_under_all_names(streams, of_table, columns, until) %}
    {% set sql = dbt_freshness._sql() %}
    {% set kept = of_table.split(", ") | reject("eq", "fqn") | join(", ") %}
    {% set by_name %}
        (
            select
                coalesce(old_fqn, streams.fqn) as fqn,
                streams.fqn as present_fqn,
                coalesce(valid_from, {{ sql.far_past }}) as named_from,
                coalesce(valid_to, {{ sql.far_future }}) as named_until,
                {{ kept }}, now, since, role, stream
            from {{ streams }} as streams
            left join {{ dbt_freshness._state("moves") }} as moves on streams.fqn = moves.fqn
        )
    {% endset %}
    {% set replayed %}
        select fqn from {{ by_name }} as by_name
        where since < (select settled_until from {{ dbt_freshness._state("environment") }})
    {% endset %}
    {% set rows = dbt_freshness._recent_streams(replayed) %}
    select present_fqn as fqn, {{ kept }}, now, role, {{ columns | join(", ") }}
    from
        (
            {{ adapter.dispatch("_stream_rows", "dbt_freshness")(
                by_name, rows, columns, dbt_freshness._is_ours(), until
            ) }}
        ) as named_rows
    where effective_at >= named_from and effective_at < named_until
{% endmacro %}


{# Statements that give the history of each `old_fqn` of `moves` to its `fqn`, which has none. Its
   ledger rows count up to `moved_at`. A move that stops half-way is repeated, and each statement
   can be, until the cursor is renamed. Only the declaration follows, and registering mends that. #}
{% macro _store_moves(moves) %}
    {% set sql, state = dbt_freshness._sql(), dbt_freshness._state %}
    {% set old_names = dbt_freshness._literals(moves | map(attribute="old_fqn")) %}
    {% set types, fresh_starts = dbt_freshness._state_tables().moves.columns, [] %}
    {% set renamed %}
        {% for move in moves %}
            when {{ dbt_freshness._literal(move.old_fqn) }}
            then {{ dbt_freshness._literal(move.fqn) }}
        {% endfor %}
    {% endset %}
    {% for move in moves %}
        {% for fqn in (move.old_fqn, move.fqn) %}
            {% do fresh_starts.append({"fqn": fqn, "valid_from": move.moved_at}) %}
        {% endfor %}
    {% endfor %}
    {% set starts = dbt_freshness._values(fresh_starts, types) %}
    insert into {{ state("moves") }} (fqn, old_fqn, valid_from, valid_to)
    select fqn, fqn, {{ sql.far_past }}, {{ sql.far_future }}
    from ({{ starts }}) as starts
    where fqn in ({{ old_names }}) and fqn not in (select old_fqn from {{ state("moves") }});

    update {{ state("moves") }} set
        fqn = case fqn {{ renamed }} end,
        valid_to = least(valid_to, {{ dbt_freshness._moved_at(moves, "old_fqn") }})
    where fqn in ({{ old_names }});

    {{ dbt_freshness._store(
        "moves",
        "select fqn, fqn as old_fqn, valid_from, %s as valid_to from (%s) as starts"
        % (sql.far_future, starts),
        replacing=(
            starts,
            ["fqn", "valid_from"],
            "stored.fqn = doomed.fqn and stored.valid_to = " ~ sql.far_future,
        ),
    ) }}

    {# A view reads the old name until it is built again. Registering it anew finds that out. #}
    {% set is_ours = "project = " ~ dbt_freshness._literal(project_name) %}
    update {{ state("declarations") }} set fingerprint = '?'
    where {{ is_ours }} and fqn in (
        select fqn from {{ state("edges") }}
        where fqn in ({{ old_names }}) or parent_fqn in ({{ old_names }})
            or gate_fqn in ({{ old_names }})
    );

    {# Another project's tables go on reading the name that they know. #}
    {% for column in ("parent_fqn", "gate_fqn", "fqn") %}
        update {{ state("edges") }}
        set {{ column }} = case {{ column }} {{ renamed }} end, edge_key = 'moved'
        where {{ column }} in ({{ old_names }}) and fqn not in (
            select fqn from {{ state("declarations") }} where not ({{ is_ours }})
        );
    {% endfor %}

    {% for name, column in [
        ("limits", "fqn"), ("days", "fqn"), ("months", "fqn"), ("checks", "fqn"),
        ("breaches", "fqn"), ("breaches", "root_cause_fqn"),
        ("failures", "fqn"), ("failures", "failed_fqn"), ("notes", "fqn"),
        ("cursors", "fqn"), ("declarations", "fqn"),
    ] %}
        update {{ state(name) }} set {{ column }} = case {{ column }} {{ renamed }} end
        where {{ column }} in ({{ old_names }});
    {% endfor %}
{% endmacro %}


{# Statements for tables that were registered under their new `fqn` before their move was known.
   Each name's limits, edges and checks are cut at `moved_at`. What is scored of the new name goes,
   to be scored again with the rest. #}
{% macro _make_way_for_moves(moves) %}
    {% set state = dbt_freshness._state %}
    {% set old_names = dbt_freshness._literals(moves | map(attribute="old_fqn")) %}
    {% set new_names = dbt_freshness._literals(moves | map(attribute="fqn")) %}
    {% set leaving = dbt_freshness._moved_at(moves, "old_fqn") %}
    {% set arriving = dbt_freshness._moved_at(moves, "fqn") %}
    {% set pairs = [] %}
    {% for move in moves %}
        {% do pairs.append({"fqn": move.fqn, "old_fqn": move.old_fqn}) %}
    {% endfor %}
    {% set pairs = dbt_freshness._values(pairs, dbt_freshness._state_tables().moves.columns) %}
    {# A first limit still applies to all history. #}
    update {{ state("limits") }} set valid_from = greatest(valid_from, {{ arriving }})
    where fqn in (
        select fqn from ({{ pairs }}) as pairs
        where old_fqn in (select fqn from {{ state("limits") }})
    );
    update {{ state("edges") }}
    set valid_from = greatest(coalesce(valid_from, {{ arriving }}), {{ arriving }})
    where fqn in ({{ new_names }});
    {% for name in ("limits", "edges") %}
        update {{ state(name) }}
        set valid_to = least(coalesce(valid_to, {{ leaving }}), {{ leaving }})
        where fqn in ({{ old_names }});
    {% endfor %}
    delete from {{ state("checks") }}
    where fqn in ({{ old_names }}) and starts_at >= {{ leaving }}
    ;
    update {{ state("checks") }} set starts_at = {{ arriving }}, counts_from = {{ arriving }}
    where fqn in ({{ new_names }}) and starts_at = {{ dbt_freshness._sql().far_past }};
    {# A note on both names becomes one. #}
    delete from {{ state("notes") }}
    where
        cast(note_id as varchar) || ' ' || fqn in (
            select cast(note_id as varchar) || ' ' || pairs.fqn
            from {{ state("notes") }} as notes
            inner join ({{ pairs }}) as pairs on notes.fqn = pairs.old_fqn
        )
    ;
    {% for name in ("days", "months", "breaches", "cursors", "declarations") %}
        delete from {{ state(name) }}
        where fqn in ({{ new_names }})
        ;
    {% endfor %}
{% endmacro %}


{# Statements that drop what was measured of the tables that had these names before.
   A name that a model comes back to keeps it, but its rows are compared anew. #}
{% macro _forget_earlier_tables(moves) %}
    {% set state = dbt_freshness._state %}
    {% set taken_over = moves | selectattr("takes_over") | map(attribute="fqn") | list %}
    {% for name in ["windows", "fingerprints", "groups", "partitions", "partition_marks"]
        if taken_over %}
        delete from {{ state(name) }}
        where fqn in ({{ dbt_freshness._literals(taken_over) }})
        ;
    {% endfor %}
    update {{ state("windows") }} set table_version = null, narrow_from = null, wide_from = null
    where fqn in ({{ dbt_freshness._literals(moves | map(attribute="fqn")) }});
{% endmacro %}


{# SQL for the moment of the move whose `key` is a row's `fqn`. #}
{% macro _moved_at(moves, key) %}
    cast(
        case
            fqn
            {% for move in moves %}
                when {{ dbt_freshness._literal(move[key]) }} then '{{ move.moved_at }}'
            {% endfor %}
        end as {{ dbt_freshness._sql().instant_type }}
    )
{% endmacro %}
