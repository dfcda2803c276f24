{% macro note(
    select=none, from=none, until=none, reason=none, excuse=false, author=none, withdraw=none
) %}
    {% set operation, literal = {"unique_id": "the note"}, dbt_freshness._literal %}
    {% set texts = {
        "reason": ("" if reason is none else reason) | string | trim | replace("\r\n", "\n"),
        "author": (author or env_var("USER", "") or env_var("USERNAME", "")) | string | trim,
    } %}
    {% set control = "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]" %}
    {% for name, text in texts.items() %}
        {% if text | length > 2000 or modules.re.search(control, text) %}
            {% do dbt_freshness._node_error(
                operation,
                "has a control character, or over 2,000 characters, in its %s. Give plain text."
                % name,
            ) %}
        {% endif %}
    {% endfor %}
    {% if excuse | string | lower not in ("true", "false") %}
        {% do dbt_freshness._setting_error(operation, "excuse", excuse, "true or false") %}
    {% endif %}
    {% set excuses = excuse | string | lower %}
    {% if withdraw is none and not texts.reason %}
        {% do dbt_freshness._node_error(
            operation, "has no reason. Say what happened, or what is planned."
        ) %}
    {% elif withdraw is not none and (select or from or until or excuses == "true") %}
        {% do dbt_freshness._node_error(
            operation, "is withdrawn whole. Give only its number, and a reason if you like."
        ) %}
    {% endif %}
    {% do dbt_freshness._begin_operation("note") %}

    {% set note = dbt_freshness._new_note(operation, select, from, until, excuses)
        if withdraw is none else dbt_freshness._withdrawal(operation, withdraw) %}
    {% do note.entry.update(
        reason=literal(texts.reason) if texts.reason else "cast(null as varchar)",
        author=literal(texts.author) if texts.author else "cast(current_user as varchar)",
        written_at=dbt_freshness._now(),
        invocation_id=literal(invocation_id),
    ) %}
    {% do dbt_freshness._change_notes(dbt_freshness._append_note(note.entry, note.fqns)) %}

    {% set written %}
        select note_id, fqn from {{ dbt_freshness._state("notes") }}
        where not is_withdrawal and note_id in (
            select note_id from {{ dbt_freshness._state("notes") }}
            where invocation_id = {{ literal(invocation_id) }}
        )
        order by fqn
    {% endset %}
    {% set rows = dbt_freshness._fetch(written) %}
    {% do print("dbt_freshness: note %d %s %s" % (
        rows[0][0] | int, note.outcome, tojson(rows | map("last") | list)
    )) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}


{# `{entry, fqns, outcome}` of a note on a selection of tables, which is resolved once, here. #}
{% macro _new_note(operation, select, start, end, excuses) %}
    {% set sql, period = dbt_freshness._sql(), [] %}
    {% set timezone = dbt_freshness._fetch(
        "select timezone from " ~ dbt_freshness._state("environment")
    )[0][0] %}
    {% for name, value in [("from", start), ("until", end)] %}
        {% if not value %}
            {% do dbt_freshness._node_error(
                operation, "has no `%s`. Give a date, an ISO time or now." % name
            ) %}
        {% endif %}
        {% do period.append(
            dbt_freshness._now() if value == "now"
            else dbt_freshness._moment(value, name, operation)
            and dbt_freshness._local_moment(value, name, timezone)
        ) %}
    {% endfor %}
    {% if start == end or not dbt_freshness._fetch(
        "select 1 where %s < %s" % (period[0], period[1])
    ) %}
        {% do dbt_freshness._node_error(
            operation, "ends at %s, which is not after its start, %s. Check both." % (end, start)
        ) %}
    {% endif %}

    {% set names = [] %}
    {% for item in (select if select is sequence and select is not string else [select or ""]) %}
        {% do names.extend((item | string).split(",") | map("trim") | select | list) %}
    {% endfor %}
    {{ return({
        "entry": {
            "note_id": "(select coalesce(max(note_id), 0) + 1 from %s)"
                % dbt_freshness._state("notes"),
            "starts_at": period[0],
            "ends_at": period[1],
            "excuses": excuses,
            "selection": dbt_freshness._literal(names | join(", ")),
            "is_withdrawal": "false",
        },
        "fqns": dbt_freshness._selected_fqns(operation, names),
        "outcome": "%s %s until %s (%s) for" % (
            "excuses" if excuses == "true" else "explains, but does not excuse,",
            start,
            end,
            "times with no offset are in " ~ timezone,
        ),
    }) }}
{% endmacro %}


{# The same for the entry that withdraws a note. #}
{% macro _withdrawal(operation, number) %}
    {% if not modules.re.match("[0-9]{1,9}$", number | string) %}
        {% do dbt_freshness._setting_error(operation, "withdraw", number, "a note's number") %}
    {% endif %}
    {% set entries = dbt_freshness._fetch(
        "select distinct is_withdrawal from %s where note_id = %s"
        % (dbt_freshness._state("notes"), number)
    ) %}
    {% if entries | length != 1 %}
        {% do dbt_freshness._node_error(operation, "%s %s. The view freshness_notes lists all." % (
            number, "is withdrawn already" if entries else "does not exist"
        )) %}
    {% endif %}
    {{ return({
        "entry": {"note_id": number, "is_withdrawal": "true"},
        "fqns": [none],
        "outcome": "is withdrawn from",
    }) }}
{% endmacro %}


{# The tables that `names` select, by the rules that the companion's `select_tables` follows too. #}
{% macro _selected_fqns(operation, names) %}
    {% set selectors, chosen = dbt_freshness._fetch(dbt_freshness._selectors()), [] %}
    {% set remedy = "Give a name, a pattern such as raw.*, or tag:x." %}
    {% if not names %}
        {% do dbt_freshness._node_error(operation, "names no table. " ~ remedy) %}
    {% endif %}
    {% for name in names %}
        {% set pattern = "(?i)" ~ modules.re.escape(name) | replace("\\*", "[^.:]*") ~ "$" %}
        {% set exact, alike = [], [] %}
        {% for row in selectors if modules.re.match(pattern, row[1]) %}
            {% do (exact if row[1] == name else alike).append(row[0]) %}
        {% endfor %}
        {% set found = (exact or alike) | unique(case_sensitive=true) | sort | list %}
        {% if not found %}
            {% do dbt_freshness._node_error(
                operation, "is on '%s', but no table is called that. %s" % (name, remedy)
            ) %}
        {% elif found | length > 1 and "*" not in name and ":" not in name %}
            {% do dbt_freshness._node_error(
                operation,
                "is on '%s', which fits several tables: %s. Name its schema too."
                % (name, found | join(", ")),
            ) %}
        {% endif %}
        {% do chosen.extend(found) %}
    {% endfor %}
    {{ return(chosen | unique(case_sensitive=true) | list) }}
{% endmacro %}


{# Run `statements` that add to the notes, and bring the stored KPIs in line with them. The lock
   keeps settling from storing days by the notes as they were. #}
{% macro _change_notes(statements) %}
    {% set lock = dbt_freshness._state("lock") %}
    {% set taken = dbt_freshness._take_lock(lock) %}
    {% set error = dbt_freshness._change_state(statements ~ dbt_freshness._store_excused())
        if taken.is_held else taken.error or "another process is settling" %}
    {% if taken.is_held %} {% do dbt_freshness._release_lock(lock) %} {% endif %}
    {% if error %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: storing notes did not finish (%s). If freshness_notes lacks yours,"
            " write it again. Otherwise run `dbt run-operation dbt_freshness.settle`." % error
        ) %}
    {% endif %}
{% endmacro %}
