"""A small project that uses most of the package, on a simulated feed."""

from harness.files import model, select_from, sources

TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
LIMITS = {"warn_after": "6h", "error_after": "1d"}
FILES = {
    "models/sources.yml": sources(orders={**TIMES, **LIMITS, "append_only": True}),
    "models/staged.sql": model(select_from("raw.orders"), "view"),
    "models/windowed.sql": model(
        select_from("staged") + " where {{ dbt_freshness.in_window() }}",
        "incremental",
        {"incremental_strategy": "insert_overwrite_window"},
        group_by="ingested_at > event_at",
        partitions=True,
        **TIMES,
        **LIMITS,
    ),
    "models/mart.sql": model(select_from("windowed"), **LIMITS),
    "models/mart.yml": {
        "models": [{"name": "mart", "data_tests": ["dbt_freshness.is_fresh"]}],
        "exposures": [
            {
                "name": "sales",
                "type": "dashboard",
                "owner": {"name": "finance"},
                "depends_on": ["ref('mart')"],
            }
        ],
    },
}
