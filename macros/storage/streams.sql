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


{# Whether a row is dbt's, and not another system's report. `alias` ends in its dot. #}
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


{# The ledger with its streams, or a part that is sure to hold each stream's newest row. #}
{% macro _recent_ledger() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.recent_ledger is none %}
        {% do run.cache.update(recent_ledger=dbt_freshness._with_streams(
            adapter.dispatch("_recent_rows", "dbt_freshness")(settled_id=run.context.stored.settled_id)
            if run.context.can_read_state else none
        )) %}
    {% endif %}
    {{ return(run.cache.recent_ledger) }}
{% endmacro %}


{# A query for the newest row of one stream. `fqn` and `stream` are SQL. #}
{% macro _newest_row(rows, fqn, stream, condition="true") %}
    {{ return(
        "select * from %s as candidate
        where candidate.fqn = %s and candidate.stream = %s and %s
        order by candidate.effective_at desc, candidate.id desc limit 1"
        % (rows, fqn, stream, condition)
    ) }}
{% endmacro %}


{# Whether a table's `fresh_at` comes from the row aliased `observation` and not from `job`.
   A report outranks neither an ingestion time nor a look that found the age to be unknown.
   Another project's build outranks the ingestion time, unless rows have been loaded since, or
   its rows were then seen to be older. A seed's load says nothing of its rows' age. #}
{% macro _observation_rules() %}
    {{ return("(observation.fresh_at is not null and (job.id is null or (
        observation.basis in ('ingestion_time', 'unknown')
        and (
            coalesce(job.kind, 'report') = 'report' or observation.highwater_end > job.effective_at
            or (
                observation.fresh_at < job.fresh_at
                and (job.basis = 'static' or observation.effective_at > job.effective_at)
            )
        )
    )))") }}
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
