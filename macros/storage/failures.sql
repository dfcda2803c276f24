{# Statements that end the failures that a run has mended, and keep its own. `failures` are rows of
   `fqn`, `failed_node` and `failed_fqn`. One that is repeated stays one row, from its first time.

   A failure is over once its table is among the `built` fqns or is retired, or its node is among
   those that have `succeeded`. #}
{% macro _store_failures(failures, built, succeeded) %}
    {% set stored, now = dbt_freshness._state("failures"), dbt_freshness._now() %}
    {% set invocation = dbt_freshness._literal(invocation_id) %}
    {% for batch in failures | batch(500) %}
        {% set rows = [] %}
        {% for row in batch %}
            {% do rows.append(dict(row, failure_key=local_md5(row.fqn ~ " " ~ row.failed_node))) %}
        {% endfor %}
        {% set types = dbt_freshness._state_tables().failures.columns %}
        {% set given = dbt_freshness._values(rows, types) %}
        update {{ stored }} set invocation_id = {{ invocation }}
        where ended_at is null
            and failure_key in ({{ dbt_freshness._literals(rows | map(attribute="failure_key")) }});

        insert into {{ stored }}
            (fqn, failed_node, failed_fqn, failure_key, invocation_id, failed_at)
        select fqn, failed_node, failed_fqn, failure_key, {{ invocation }}, {{ now }}
        from ({{ given }}) as given
        where failure_key not in (select failure_key from {{ stored }} where ended_at is null);
    {% endfor %}

    update {{ stored }} set ended_at = {{ now }}
    where ended_at is null and (
        fqn in ({{ dbt_freshness._literals([""] + built) }})
        or failed_node in ({{ dbt_freshness._literals([""] + succeeded) }})
        or fqn in (
            select fqn from {{ dbt_freshness._state("declarations") }} where retired_at is not null
        )
    );
{% endmacro %}
