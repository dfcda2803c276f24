{# What one invocation's hooks share. dbt has no place for that, and users' macros walk and
   serialise `graph`. So it is kept in this package's own `selectors`, which dbt never reads.
   dbt 2 has only `graph`. #}
{% macro _run() %}
    {% if not execute %} {{ return(dbt_freshness._new_run()) }} {% endif %}
    {% set home = adapter.config.load_dependencies()["dbt_freshness"].manifest_selectors
        if dbt_version[:2] == "1." else graph %}
    {% if "dbt_freshness" not in home or home["dbt_freshness"]["invocation_id"] != invocation_id %}
        {% set run = dbt_freshness._new_run() %}
        {# Under `dbt clone` several threads get here first at once, and must all keep one dict. #}
        {% if home.setdefault("dbt_freshness", run)["invocation_id"] != invocation_id %}
            {% do home.update(dbt_freshness=run) %}
        {% endif %}
    {% endif %}
    {{ return(home["dbt_freshness"]) }}
{% endmacro %}


{# Every key of a run's state. #}
{% macro _new_run() %}
    {# dbt 2 tells of some options only in its command line. #}
    {% set options = {} %}
    {% for name in ("sample", "event_time_end") %}
        {% set typed = execute and dbt_version[:2] != "1." and modules.re.search(
            " --" ~ name | replace("_", "-") ~ "[ =](\\S+(?: \\d\\d:\\S+)?)",
            invocation_args_dict.invocation_command,
        ) %}
        {% do options.update({name: typed.group(1) if typed else invocation_args_dict.get(name)}) %}
    {% endfor %}
    {# What the run's start has found. Only macros/run changes it. #}
    {% set context = {
        "environment": [project_name, target.database, target.schema] | join("."),
        "is_sample": true if options.sample else false,
        "backfill_end": options.event_time_end,
        "is_recording": none,
        "is_trial": false,
        "building": set([]),
        "same_moment": none,
        "can_write_ledger": false,
        "can_read_state": false,
        "can_write_state": false,
        "can_add_views": false,
        "wants_state": true,
        "is_known_format": true,
        "was_reset": false,
        "was_migrated": false,
        "stored": {},
        "ledger_catalog": none,
        "ledger_error": none,
        "ledger_remedy": none,
        "state_error": none,
    } %}
    {# What has been worked out or read so far. A key is none until its first use. #}
    {% set cache = {
        "sql": none,
        "fixed_now": none,
        "settings": {},
        "tables": {},
        "selected": none,
        "sources_by_table": none,
        "spellings": none,
        "ledger": none,
        "state_schema": none,
        "state_tables": none,
        "package_fingerprint": none,
        "recent_ledger": none,
        "can_read_ledger": none,
        "clocks": {},
        "future_times": none,
        "catalog": {},
        "found": {},
        "repointed": {},
        "built": {},
        "recorded": {},
        "is_committed": {},
    } %}
    {# What the run's end writes or says. #}
    {% set outbox = {
        "pending": {},
        "window_builds": {},
        "new_views": [],
        "new_future_times": {},
        "unrecorded": {},
        "warnings": [],
    } %}
    {{ return(
        {"invocation_id": invocation_id, "context": context, "cache": cache, "outbox": outbox}
    ) }}
{% endmacro %}


{# The unique ids of the tables that are in the project's files but not enabled. `graph` leaves them
   out, and dbt 2 has nothing else. #}
{% macro _disabled_nodes() %}
    {% set manifest = builtins.ref.manifest if dbt_version[:2] == "1." else none %}
    {% set ids = [] %}
    {% for id in (manifest and manifest.disabled) or []
        if id.split(".")[0] in ("source", "model", "seed", "snapshot") %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# dbt 2 splits Postgres's `do` blocks at their semicolons, and has no adapter for Trino. #}
{% macro _is_supported() %}
    {{ return(
        dbt_freshness._sql().supported and (dbt_version[:2] == "1." or adapter.type() == "duckdb")
    ) }}
{% endmacro %}
