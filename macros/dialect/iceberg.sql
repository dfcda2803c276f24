{# A statement after which every row that the ledger now holds has its final position.

   Iceberg's ids are times, and say nothing of the order of commits. So the rows that have come are
   written again, in one commit, with the next sequence numbers, which take the ids' part in
   settling. #}
{% macro _seal_ledger(names) %}
    {% if dbt_freshness._sql().position_column == "id" %} {{ return("") }} {% endif %}
    {% set ledger, others = dbt_freshness._quoted(names), [] %}
    {# A ledger that a team made by hand may have columns of their own. #}
    {% set columns = dbt_freshness._rows_or_none("show columns from " ~ ledger) %}
    {% if not columns %}
        {{ return("select fail('the ledger could not be described');") }}
    {% endif %}
    {% for name in columns | map("first") if name not in ("id", "recorded_at", "sequence_number") %}
        {% do others.append(dbt_freshness._quoted([name])) %}
    {% endfor %}
    {% set sealed %}
        select
            id + row_number() over (partition by id order by job_ended_at) - 1,
            (select coalesce(max(sequence_number), 0) from {{ ledger }})
            + row_number() over (order by id),
            recorded_at,
            {{ others | join(", ") }}
        from {{ dbt_freshness._ledger_rows(ledger, others + ["sequence_number"]) }}
            as unsealed
        where sequence_number is null
    {% endset %}
    {{ return(dbt_freshness._swap_rows(
        ledger,
        ["id", "sequence_number", "recorded_at"] + others,
        sealed,
        ("select true", ["is_marker"]),
        "doomed.is_marker and stored.sequence_number is null",
    )) }}
{% endmacro %}


{# The upkeep of the ledger and the state tables, where the engine does not do it by itself. #}
{% macro default___merge_small_files(ledger, state_schema) %} {% endmacro %}


{# Each write leaves a file. Once the ledger has many small ones, merge those of all the tables.
   Whatever fails here is tried again by a later run. #}
{% macro trino___merge_small_files(ledger, state_schema) %}
    {% set small_files = "select count(*) from %s where file_size_in_bytes < 16e6" %}
    {% set of_ledger = dbt_freshness._quoted([ledger[0], ledger[1], ledger[2] ~ "$files"]) %}
    {% if dbt_freshness._attempt([small_files % of_ledger])[0].value | int < 50 %}
        {{ return(none) }}
    {% endif %}

    {% set tables, counts = [], [] %}
    {% for name in dbt_freshness.trino___survey(ledger, state_schema).tables or {} %}
        {% set schema = ledger[:2] if name == ledger[2] else state_schema %}
        {% do tables.append(dbt_freshness._quoted(schema + [name])) %}
        {% do counts.append(small_files % dbt_freshness._quoted(schema + [name ~ "$files"])) %}
    {% endfor %}
    {% do dbt_freshness._clear_scratch(state_schema) %}
    {# An unsealed row may owe its id and `recorded_at` to the time of its file. #}
    {% set errors = [dbt_freshness._try_statements(dbt_freshness._seal_ledger(ledger))] %}
    {% for files in ([] if errors[0] else dbt_freshness._attempt(counts)) %}
        {% set table = tables[loop.index0] %}
        {% set merge %}
            alter table {{ table }} execute optimize (file_size_threshold => '16MB');
            alter table {{ table }} execute expire_snapshots;
        {% endset %}
        {% do errors.append(files.value | int > 5 and dbt_freshness._try_statements(merge)) %}
    {% endfor %}
    {% for error in (errors | select | list)[:1] %}
        {% do log("dbt_freshness: small files were not all merged (%s)." % error, info=true) %}
    {% endfor %}
{% endmacro %}
