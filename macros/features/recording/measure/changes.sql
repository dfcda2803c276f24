{# Date sources that have no time column by what the engine says of their rows. Each measure gets

     is_empty, problem    as any other does
     is_compared          its rows can be compared from one look to the next
     has_changed          they differ from the earlier look's
     modified_at          the time of a commit or a file that this look is the first to see
     evidence             what the next look compares with. The ledger keeps it in `reads` #}
{% macro _read_changes(measures, now) %}
    {% set names, looks, unread = dbt_freshness._evidence_names(), [], [] %}
    {% for measure in measures %}
        {% set facts = measure.facts %}
        {% set earlier = dict(zip(names, (measure.previous.reads or "").split(";")[2:])) %}
        {% do measure.update({"evidence": earlier, "is_tracked": true}) %}
        {% if facts.version and facts.version == earlier.version and measure.previous.is_empty
            and facts.shape == earlier.shape %}
            {% do measure.update({"is_empty": measure.previous.is_empty, "is_compared": true}) %}
        {% elif facts %}
            {% set table = measure.table %}
            {% do looks.append({
                "measure": measure,
                "relation": measure.relation,
                "names": [table.table_catalog, table.table_schema, table.table_name],
                "facts": facts,
                "earlier": earlier,
                "is_hashed": facts.is_volatile != "true" and (
                    facts.is_small == "true" if facts.kind != "view"
                    else earlier.digest != "too many" or earlier.shape != facts.shape
                ),
            }) %}
        {% endif %}
    {% endfor %}

    {% for look, answer in zip(looks, dbt_freshness._row_checks(looks, now)) %}
        {% if answer.error %} {% do look.measure.update({"error": answer.error}) %}
        {% else %} {% do dbt_freshness._compare_looks(look, answer, names) %}
        {% endif %}
    {% endfor %}

    {# The usual way says whether the others are empty, or why they cannot be read. #}
    {% for measure in measures %}
        {% do measure.update({"columns": {}, "clock": {}, "faults": {}, "fault": none}) %}
        {% if measure.is_empty %}
            {% do measure.update(is_readable=true, problem=none, has_future_rows="false") %}
        {% else %} {% do unread.append(measure) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._read_named(unread, now, true) if unread %}
{% endmacro %}


{% macro _evidence_names() %}
    {{ return([
        "shape", "version", "identity", "files", "written", "mark", "row_count", "greatest",
        "digest",
    ]) }}
{% endmacro %}


{# The strongest evidence that both looks have decides. Without any, nothing has changed. #}
{% macro _compare_looks(look, answer, names) %}
    {% set earlier, later = look.earlier, dict(look.facts, **answer) %}
    {% set is_alike = earlier.shape == later.shape %}
    {% set digests = [earlier.digest, later.digest] | select | reject("eq", "too many") | list %}
    {% set differs = digests[0] != digests[1] if is_alike and digests | length == 2
        else true if later.has_new_rows
        else earlier.row_count != later.row_count
            or (is_alike and earlier.greatest != later.greatest)
            if earlier.row_count and later.row_count
        else none %}

    {# Other files that hold the same rows are a compaction. #}
    {% set is_written = later.modified_at and later.version != earlier.version
        and not (differs is false and later.identity != earlier.identity) %}
    {% if later.kind == "view" and not look.is_hashed %}
        {% do later.update({"digest": "too many"}) %}
    {% endif %}
    {% set evidence = {} %}
    {% for name in names %} {% do evidence.update({name: later.get(name) or ""}) %} {% endfor %}
    {# Rows that come back as they were, after the table was emptied, are no news. #}
    {% set is_cleared = later.is_empty == "true" and earlier.shape %}
    {% do look.measure.update({
        "is_empty": later.get("is_empty"),
        "is_compared": later.is_volatile != "true"
            and (later.kind != "view" or later.digest != "too many"),
        "has_changed": not is_cleared and earlier.shape and (differs or is_written),
        "modified_at": later.modified_at
            if is_written and not is_cleared and later.modified_at != "ahead" else none,
        "evidence": dict(earlier, version="") if is_cleared else evidence,
    }) %}
{% endmacro %}


{# The values of such a measure's observation at `now`, where they differ from any other's.
   A source that was never seen to change is no fresher than the first look at its rows. #}
{% macro _dated_by_changes(measure, now) %}
    {% set previous = measure.previous %}
    {% set is_seen = measure.is_readable and measure.is_compared %}
    {% set basis, fresh_at = (
        (previous.basis, previous.fresh_at) if not is_seen or measure.is_empty == "true"
        else ("modified", measure.modified_at) if measure.modified_at
        else ("seen_to_change", previous.day_after_look or now) if measure.has_changed
        else (previous.basis, previous.fresh_at) if previous.fresh_at
        else ("unknown", now)
    ) %}
    {% set compared_at = now if is_seen else ((previous.reads or "") ~ ";").split(";")[1] %}
    {# The first field is for a loader's column. #}
    {% set reads -%}
        ;{{ compared_at }}
        {%- for name in dbt_freshness._evidence_names() %};{{ measure.evidence.get(name, "") }}
        {%- endfor %}
    {%- endset %}
    {% set row = {
        "fresh_at": fresh_at,
        "basis": basis,
        "highwater_start": fresh_at and (previous.highwater_end or fresh_at),
        "highwater_end": fresh_at,
        "newest_ingested_at": none if basis == "unknown" else fresh_at,
        "reads": reads,
    } %}
    {% if measure.is_readable and not is_seen and fresh_at and basis != "unknown" %}
        {% do row.update({
            "is_empty": none,
            "problem": "its rows can no longer be compared from one look to the next."
                ~ " Add `loaded_at_field: <column>` under its `config`.",
        }) %}
    {% elif measure.is_readable and not is_seen %}
        {% do row.update(fresh_at=none, basis=none, highwater_start=none, highwater_end=none) %}
    {% endif %}
    {{ return(row) }}
{% endmacro %}
