{# Date sources that have no time column by what the engine says of their rows. Each measure gets

     is_empty, problem    as any other does
     is_compared          its rows can be compared from one look to the next
     change               since the earlier look: a `load`, a `rewrite` that may be one, or none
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
                "is_hashed": facts.is_volatile not in ("true", "perhaps") and (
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
        {% if "timeout" in (measure.error or "") %}
            {% do measure.update(
                is_readable=false,
                problem="its rows took too long to read (%s)." % measure.error
                ~ " Add `loaded_at_field: <column>` under its `config`,"
                ~ " or set freshness_basis: loader to leave it unread.",
            ) %}
        {% elif measure.is_empty %}
            {% do measure.update(is_readable=true, problem=none, has_future_rows="false") %}
        {% else %} {% do unread.append(measure) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._read_named(unread, now, true) if unread %}
{% endmacro %}


{% macro _evidence_names() %}
    {{ return([
        "shape", "version", "identity", "files", "written", "mark", "row_count", "greatest",
        "digest", "modified_at",
    ]) }}
{% endmacro %}


{# What befell the rows between two looks: they are the `same`, there was a `load`, all were written
   anew in a `rewrite` that we cannot see into, or none is known to be new. The strongest evidence
   that both looks have decides. #}
{% macro _row_change(earlier, later) %}
    {% set is_alike = earlier.shape == later.shape %}
    {% set digests = [earlier.digest, later.digest] | select | reject("eq", "too many") | list %}
    {% if is_alike and digests | length == 2 %}
        {% if digests[0] == digests[1] %} {{ return("same") }} {% endif %}
        {# Deletes alone leave each lot as it was, or smaller. #}
        {% set lots, sizes = digests[0].split(","), {} %}
        {% for lot in lots %}
            {% do sizes.update({lot.split(":")[0]: lot.split(":")[1] | int}) %}
        {% endfor %}
        {% for lot in digests[1].split(",") if lot not in lots
            and lot.split(":")[1] | int >= sizes.get(lot.split(":")[0], 1) %}
            {{ return("load") }}
        {% endfor %}
        {{ return("load" if later.new_rows == "some" else none) }}
    {% endif %}

    {% set growth = later.row_count | int - earlier.row_count | int
        if earlier.row_count and later.row_count else -1 %}
    {% set ends_alike = later.greatest and (earlier.greatest == later.greatest or not is_alike) %}
    {{ return(
        "same" if growth == 0 and ends_alike
        else "load" if growth > 0 or (growth == 0 and later.greatest) or later.new_rows == "some"
        else "rewrite" if later.new_rows == "all" and not ends_alike
        else none
    ) }}
{% endmacro %}


{# Give a look's measure its values, from the engine's `answer`. #}
{% macro _compare_looks(look, answer, names) %}
    {% set earlier, later = look.earlier, dict(look.facts, **answer) %}
    {% set change = dbt_freshness._row_change(earlier, later) %}

    {# Other files that hold the same rows are a compaction. #}
    {% set is_written = later.modified_at and later.version != earlier.version
        and (later.modified_at != earlier.modified_at or later.modified_at == "ahead")
        and not (change == "same" and later.identity != earlier.identity) %}
    {# A count holds for the next rewrite, unless rows are added before it. #}
    {% if later.kind == "table" and not (later.row_count or later.new_rows) %}
        {% do later.update({"row_count": earlier.get("row_count")}) %}
    {% endif %}
    {% if later.kind == "view" and not look.is_hashed %}
        {% do later.update({"digest": "too many"}) %}
    {% endif %}
    {% set evidence = {} %}
    {% for name in names %} {% do evidence.update({name: later.get(name) or ""}) %} {% endfor %}
    {# Rows that come back as they were, after the table was emptied, are no news. #}
    {% set is_cleared = later.is_empty == "true" and earlier.shape %}
    {% do look.measure.update({
        "is_empty": later.get("is_empty"),
        "is_compared": later.is_volatile not in ("true", "perhaps")
            and (later.kind != "view" or later.digest != "too many"),
        "change": none if is_cleared or not earlier.shape else "load" if is_written else change,
        "modified_at": later.modified_at
            if is_written and not is_cleared and later.modified_at != "ahead" else none,
        "evidence": dict(earlier, version="") if is_cleared else evidence,
    }) %}
{% endmacro %}


{# The values of such a measure's observation at `now`, where they differ from any other's.
   A source that was never seen to change is no fresher than the first look at its rows, and
   one that was rewritten no fresher than the look that found it so. #}
{% macro _dated_by_changes(measure, now) %}
    {% set previous = measure.previous %}
    {% set is_seen = measure.is_readable and measure.is_compared %}
    {% set basis, fresh_at = (
        (previous.basis, previous.fresh_at) if not is_seen or measure.is_empty == "true"
        else ("modified", measure.modified_at) if measure.modified_at
        else ("seen_to_change", previous.day_after_look or now) if measure.change == "load"
        else (previous.basis, previous.fresh_at)
            if previous.fresh_at and measure.change != "rewrite"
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
        "highwater_end": (basis == "unknown" and previous.highwater_end) or fresh_at,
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
