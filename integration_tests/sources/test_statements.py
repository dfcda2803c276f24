"""What reading a model's times costs, counted in statements."""

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

TYPES = {"zoned": "timestamptz", "zoneless": "timestamp", "day": "date"}
TIMES = {"ingestion_time": "loaded", "event_time": "happened", "timezone": "Asia/Tokyo"}


def typed_as(type_name):
    loaded = (
        "ingested_at" if type_name == "timestamptz" else "ingested_at at time zone 'Asia/Tokyo'"
    )
    return f"""select cast({loaded} as {type_name}) as loaded, event_at as happened
        from ({select_from("raw.orders")}) as orders"""


def test_plain_time_columns_are_read_once_with_no_probe_of_their_types(new_project):
    kinds = ("table", "incremental")
    files = {
        f"models/{name}_{kind}.sql": model(typed_as(type_name), kind, **TIMES)
        for name, type_name in TYPES.items()
        for kind in kinds
    }
    files["models/sources.yml"] = sources(orders={"ingestion_time": "ingested_at"})
    project = new_project(files)
    load(project, "orders", ("03-01 09:00", "03-01 10:00"), ("03-08 09:00", "03-08 10:00"))
    project.dbt("run", "--select", "package:shop", now=utc("03-09 00:00"))
    load(project, "orders", ("03-09 08:00", "03-09 16:00"))
    run = project.dbt("run", "--select", "package:shop")

    for name in TYPES:
        for kind in kinds:
            reads = [sql for sql in run.statements if f'"{name}_{kind}"' in sql and "_time" in sql]
            assert len([sql for sql in reads if "insert into" not in sql]) == 1, (name, kind)
            row = project.ledger(f"{name}_{kind}")[-1]
            # 16:00 UTC is already 10 March in Tokyo: a day that began at 15:00, and is not over.
            newest = ("03-09 15:00", "03-10 12:00") if name == "day" else ("03-09 16:00",) * 2
            assert (row["highwater_end"], row["newest_ingested_at"]) == tuple(map(utc, newest))
            assert row["newest_event_at"] == utc("03-09 08:00")
