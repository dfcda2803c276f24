{# A query that adds to `inputs`, as `_inherit` takes them, what each passes on to a job that reads
   it no earlier than `moment`: the time `oldest_at`, also as `oldest_seconds` to sort it by, and
   the list `undated`. A table that ages nothing has neither. #}
{% macro _passed_on(inputs, moment) -%}
    select
        *,
        cast(passed_at as varchar) as oldest_at,
        cast({{ dbt_freshness._sql().epoch.format("passed_at") }} as varchar) as oldest_seconds
    from
        (
            select
                *,
                case
                    when oldest_fresh_at > {{ moment }} then {{ moment }} else oldest_fresh_at
                end as passed_at
            from ({{ dbt_freshness._inherit(inputs, "parent_fqn") }}) as inherited
        ) as limited
{%- endmacro %}


{# The parents that a table inherits from, each with its `state`: as this run has built it, or else
   as the run found it. A seed is static, whether or not it is recorded. #}
{% macro _parent_states(table, cache) %}
    {% set parents = [] %}
    {% for parent in dbt_freshness._inputs(table)
        if parent.propagates and not parent.is_seed and parent.fqn != table.fqn %}
        {% do parents.append({
            "fqn": parent.fqn,
            "gate": parent.gate,
            "state": parent.is_awaited and cache.built.get(parent.fqn)
                or cache.found.get(parent.fqn, {}),
        }) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}


{# The age that a job which `started` then takes from `parents`. SQL has decided what each passes
   on, so this only gathers that, and a hook needs no query. The job passes on the same.
   Where the basis is `unknown`, `fresh_at` is the latest that it can be. #}
{% macro _inherited(parents, started) %}
    {% set times, undated, bases = [], [], [] %}
    {% for parent in parents %}
        {% set state = dbt_freshness._through_gate(parent, started) if parent.gate
            else parent.state %}
        {% if state.oldest_at %}
            {% do times.append([state.oldest_seconds | float, state.oldest_at]) %}
        {% endif %}
        {% do bases.append(state.basis) %}
        {% if "undated" not in state %}
            {# Nothing is known of it. #}
            {% do undated.append(parent.fqn | replace("%", "%25") | replace(",", "%2C")) %}
        {% elif state.undated %} {% do undated.extend(state.undated.split(",")) %}
        {% endif %}
    {% endfor %}
    {% set seconds, oldest = times | min if times else [none, none] %}
    {% set listed = set(undated) | sort(case_sensitive=true) | join(",") or none %}
    {{ return({
        "fresh_at": oldest,
        "basis": "unknown" if listed else "inherited" if oldest
            else "job_start" if bases | reject("eq", "static") | list else "static",
        "unknown_parents": listed,
        "oldest_at": oldest,
        "oldest_seconds": seconds,
        "undated": listed,
    }) }}
{% endmacro %}


{# What a parent passes on through a `when_late` table, by whose limits it is judged. #}
{% macro _through_gate(parent, started) %}
    {% set sql, row = dbt_freshness._sql(), dict(parent.gate.settings.limits) %}
    {% set types = dict(dbt_freshness._limit_columns()) %}
    {% for name in dbt_freshness._state_columns().split(", ") %}
        {% do row.update({name: parent.state.get(name)}) %}
        {% do types.update({
            name: sql.instant_type if name.endswith(("_at", "_until"))
            else "boolean" if name == "is_empty" else sql.text_type
        }) %}
    {% endfor %}
    {% set gated %}
        (
            select
                {{ dbt_freshness._literal(parent.fqn) }} as parent_fqn,
                fresh_at, basis, unknown_parents, 'when_late' as propagate,
                coalesce(late_at < {{ started }}, false) as is_late
            from (
                {{ dbt_freshness._deadlines("(" ~ dbt_freshness._values([row], types) ~ ")") }}
            ) as deadlines
        )
    {% endset %}
    {{ return(dbt_freshness._ask_age(gated, started)) }}
{% endmacro %}


{# The age of the one table in `inputs`, with what it has `_passed_on`. #}
{% macro _ask_age(inputs, moment) %}
    {% set names = ["fresh_at", "basis", "oldest_at", "oldest_seconds", "undated"] %}
    {% set query %}
        select {{ dbt_freshness._packed(names) }}
        from ({{ dbt_freshness._passed_on(inputs, moment) }}) as passed_on
    {% endset %}
    {% set answer = dbt_freshness._attempt([query], are_sound=true)[0].value %}
    {{ return(
        dbt_freshness._unpacked(answer, names) if answer else {"fresh_at": none, "basis": "unknown"}
    ) }}
{% endmacro %}
