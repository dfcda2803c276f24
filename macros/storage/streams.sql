{# How ledger rows are read. A row takes effect when its job ended, but a loader's clock cannot put
   that after the row was written. Each table's rows form streams, in which the newest row rules:

     job        builds, what stands in for one, and reports with a usable `fresh_at`
     undated    reports whose `fresh_at` is null or in the future: a load, but no news of age
     (an environment's name)   what that environment observed

   Postgres indexes these very expressions. #}
{% macro _stream_expressions() %}
    {% set effective_at = "case
        when kind in ('build', 'observation', 'arrival') then job_ended_at
        else coalesce(%s, fresh_at)
    end" % dbt_freshness._sql().least.format("job_ended_at, recorded_at") %}
    {% set stream = "case
        when kind in ('observation', 'arrival', 'prune') then environment
        when kind = 'build' or fresh_at - %s <= interval '5' minute then 'job'
        else 'undated'
    end" % effective_at %}
    {{ return({"stream": stream, "effective_at": effective_at}) }}
{% endmacro %}


{# Whether a row is dbt's, and not another system's report. `alias` starts its columns' names. #}
{% macro _is_ours(alias="") %}
    {{ return("coalesce(%ssystem = 'dbt' or %skind = 'build', false)" % (alias, alias)) }}
{% endmacro %}


{# By default, the whole ledger. #}
{% macro _with_streams(relation=none) %}
    {% set expressions = dbt_freshness._stream_expressions() %}
    {% set relation = relation or dbt_freshness._whole_ledger() %}
    {{ return("(select *, %s as stream, %s as effective_at from %s as ledger)" % (
        expressions.stream, expressions.effective_at, relation
    )) }}
{% endmacro %}


{# The ledger with its streams, or a part that is sure to hold each stream's newest row, and all
   rows of the fqns in the query `replayed`. A known `settled_id` saves the time to look it up. #}
{% macro _recent_streams(replayed=none, settled_id=none) %}
    {{ return(dbt_freshness._with_streams(adapter.dispatch("_recent_rows", "dbt_freshness")(
        dbt_freshness._whole_ledger(),
        dbt_freshness._state("head"),
        "id, " ~ dbt_freshness._ledger_columns() | join(", "),
        dbt_freshness._is_unsettled(settled_id),
        replayed,
    ))) }}
{% endmacro %}


{# The same for a run, which may be unable to read the state. #}
{% macro _recent_ledger() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.recent_ledger is none %}
        {% do run.cache.update(
            recent_ledger=dbt_freshness._recent_streams(settled_id=run.context.stored.settled_id)
            if run.context.can_read_state else dbt_freshness._with_streams()
        ) %}
    {% endif %}
    {{ return(run.cache.recent_ledger) }}
{% endmacro %}


{# Statements that bring the table `head` up to the row `final_id`. The fqns in the query
   `replayed` are read from the ledger anew. #}
{% macro _store_head(final_id, replayed=none) %}
    {{ adapter.dispatch("_advance_head", "dbt_freshness")(
        dbt_freshness._state("head"),
        dbt_freshness._recent_streams(replayed),
        "fqn, stream, " ~ dbt_freshness._is_ours(),
        final_id,
        "(select settled_until from " ~ dbt_freshness._state("environment") ~ ")",
    ) }}
{% endmacro %}


{# A query for rows that are not in the ledger, as `_with_streams` would give them if they were. #}
{% macro _unwritten_rows(rows) %}
    {% set types, whole_rows = dict(dbt_freshness._ledger_columns(), id="bigint"), [] %}
    {% for row in rows %}
        {% do whole_rows.append(dict(dict.fromkeys(types), id=9223372036854775807, **row)) %}
    {% endfor %}
    {{ return("select * from %s as unwritten" % dbt_freshness._with_streams(
        "(%s)" % dbt_freshness._values(whole_rows, types)
    )) }}
{% endmacro %}
