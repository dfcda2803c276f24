"""The window beside dbt's own features, and with monitoring switched off."""

import re
from types import SimpleNamespace

import pytest

from late_data.feeds import TIMES, copy_of, ids, load, project_with, row, run, source, windowed

pytestmark = pytest.mark.not_on(
    "dbt 2", "it crashes on indexes, and its on_schema_change takes timestamptz for timestamp"
)

EVENTS = source("events")
IN_WINDOW = "{{ dbt_freshness.in_window() }}"
LATE_AFTER = {**TIMES, "freshness_late_after": "1h"}
BERLIN = {"freshness_late_after": "1h", "freshness_timezone": "Europe/Berlin"}


def with_columns(columns, **options):
    return windowed(
        f"select id, event_at, ingested_at, {columns} from {EVENTS} where {IN_WINDOW}", **options
    )


def changing(before, after, **options):
    return with_columns(
        f"{{{{ '{after}' if env_var('COLUMNS_CHANGED', '') else '{before}' }}}}", **options
    )


MODELS = {
    "appends_column": changing(
        "amount", "amount, id * 2 as twice", on_schema_change="append_new_columns"
    ),
    "syncs_columns": changing("amount", "id * 2 as twice", on_schema_change="sync_all_columns"),
    "ignores_column": changing("amount", "amount, id * 2 as twice"),
    "contracted": with_columns(
        "cast(amount / 3e0 as decimal(10, 2)) as amount, cast('x' as varchar(5)) as label",
        unique_key="id",
        on_schema_change="fail",
    ),
    "indexed": copy_of(
        "events",
        unique_key="id",
        indexes=[{"columns": ["ingested_at"]}, {"columns": ["id"], "unique": True}],
    ),
    "odd_columns": with_columns(
        """{% if target.type == 'trino' %} cast(row(to_utf8('a')) as row(bytes varbinary))
        {% else %} cast('{"a": 1}' as json) {% endif %} as "It's odd",
        array[id, amount] as pair, 'a' as "order" """
    ),
    "by_expression": windowed(
        f"select id, date_part('epoch', ingested_at) as seconds from {EVENTS} "
        "where {{ dbt_freshness.in_window('ingested_at') }}",
        meta={"freshness_ingestion_time": "to_timestamp(seconds)"},
    ),
    "inline": f"{{{{ config(materialized='ephemeral') }}}} select * from {EVENTS}",
    "joined": windowed(
        "select e.* from {{ ref('inline') }} as e join {{ ref('inline') }} as same "
        "on e.id = same.id where {{ dbt_freshness.in_window('e.ingested_at') }}"
    ),
    "guarded": windowed(
        f"select * from {EVENTS} {{% if is_incremental() %}} where {IN_WINDOW} {{% endif %}}",
        pre_hook={"sql": "select 1", "transaction": False},
    ),
    "stamped": with_columns("cast('{{ invocation_id }}' as text) as run_id"),
    "stamped_on_arrival": windowed(
        f"select id, event_at, now() as ingested_at from {EVENTS}", window={"column": "event_at"}
    ),
    "stamped_as_a_number": with_columns(
        "cast(date_part('epoch', now()) * 1000 as bigint) as stamp", window={"column": "event_at"}
    ),
    "with_a_macro": windowed(
        "select id, ingested_at, cast(amount as {{ dbt.type_int() }}) as amount "
        "from {{ ref('inline') }} where " + IN_WINDOW
    ),
    "processed": with_columns(
        "now() as done_at", meta={**TIMES, "freshness_processing_time": "done_at"}
    ),
    "late": windowed(
        f"select * from {EVENTS} where {IN_WINDOW} and {{{{ dbt_freshness.is_late() }}}}",
        meta=LATE_AFTER,
    ),
    "lateness_by_type": f"""{{{{ config(meta={BERLIN}) }}}}
        select
            {{{{ dbt_freshness.is_late('zoned', 'zoneless') }}}} as at_the_limit,
            {{{{ dbt_freshness.is_late('iso_text', 'zoneless') }}}} as past_the_limit,
            {{{{ dbt_freshness.is_late('day', 'zoneless') }}}} as after_its_day,
            {{{{ dbt_freshness.as_of('2026-03-10 00:30', 'zoneless') }}}} as by_then,
            {{{{ dbt_freshness.as_of('2026-03-09 23:00', 'zoned') }}}} as by_local_time,
            {{{{ dbt_freshness.as_of('2026-03-09T23:00Z', 'zoned') }}}} as by_utc,
            {{{{ dbt_freshness.as_of('zoned', 'iso_text') }}}} as by_expression
        from (
            select
                timestamptz '2026-03-09 22:30:00+00' as zoned,
                timestamp '2026-03-10 00:30' as zoneless,
                date '2026-03-09' as day,
                cast('2026-03-10T07:29:59+09:00' as text) as iso_text
        ) as times""",
    "on_time": f"select * from {EVENTS} where {{{{ dbt_freshness.is_on_time() }}}}",
}
INSTANT = "timestamp{{ '(6)' if target.type == 'trino' else '' }} with time zone"
TYPES = {
    "id": "integer",
    "event_at": INSTANT,
    "ingested_at": INSTANT,
    "amount": "decimal(10, 2)",
    "label": "varchar(5)",
}


def unit_test(model, expected, **overrides):
    given = [
        {"id": 1, "event_at": "2001-01-01 10:00:00+00", "ingested_at": "2001-01-01 10:30:00+00"},
        {"id": 2, "event_at": "2001-01-01 10:00:00+00", "ingested_at": "2001-01-01 12:00:00+00"},
    ]
    stored = [{"input": "this", "rows": []}] if "incremental" in MODELS[model] else []
    return {
        "name": f"unit_{model}",
        "model": model,
        "overrides": {"macros": {"is_incremental": True}, **overrides},
        "given": [{"input": "source('raw', 'events')", "rows": given}, *stored],
        "expect": {"rows": [{"id": id} for id in expected]},
    }


PROPERTIES = {
    "models": [
        {
            "name": "contracted",
            "config": {"contract": {"enforced": True}},
            "constraints": [{"type": "primary_key", "columns": ["id"], "warn_unsupported": False}],
            "columns": [{"name": name, "data_type": type} for name, type in TYPES.items()],
        },
        {"name": "on_time", "config": {"meta": LATE_AFTER}},
    ],
    "unit_tests": [
        unit_test("guarded", [1, 2]),
        unit_test("late", [2]),
        unit_test("on_time", [1], vars={"dbt_freshness_meta": LATE_AFTER}),
    ],
}
WHOLE_COPIES = sorted(set(MODELS) - {"inline", "late", "on_time", "lateness_by_type"})


def old_stamps(project):
    stamps = {
        "stamped": "run_id",
        "stamped_on_arrival": "ingested_at",
        "processed": "done_at",
        "stamped_as_a_number": "stamp",
    }
    return [
        project.value(f"select {column} from analytics.{name} where id = 1")
        for name, column in stamps.items()
    ]


@pytest.fixture(scope="module")
def built(new_project):
    rows = [row(1, "02-01 10:00"), row(2, "02-02 10:00"), row(3, "03-09 10:00", amount=1)]
    project = project_with(
        new_project,
        {"events": rows},
        MODELS,
        {"models/properties.yml": PROPERTIES},
        vars={"dbt_freshness_enabled": False},
    )
    run(project, "--warn-error")
    first_stamps = old_stamps(project)
    project.write(
        {
            f"models/{name}.sql": sql.replace("CHANGED', ''", "CHANGED', 'yes'")
            for name, sql in MODELS.items()
        }
    )
    project.query("update raw.events set amount = 2 where id = 3")
    load(project, {"events": [row(4, "03-10 10:00")]})
    run(project, "--warn-error")
    return SimpleNamespace(
        project=project, first_stamps=first_stamps, repeated=project.dbt("build", "--warn-error")
    )


@pytest.mark.parametrize("name", WHOLE_COPIES)
def test_every_row_is_there_once(built, name):
    assert ids(built.project, name) == [1, 2, 3, 4]


def test_a_new_column_is_filled_inside_the_window(built):
    for name in ["appends_column", "syncs_columns"]:
        twice = built.project.column(f"select twice from analytics.{name} order by id")
        assert twice == [None, None, 6, 8]


def test_a_change_reaches_constrained_tables(built):
    amount = "select cast(amount as text) from analytics.{} where id = 3"
    assert built.project.value(amount.format("contracted")) == "0.67"
    assert built.project.value(amount.format("indexed")) == "2"


def test_only_what_changed_is_written_again(built, engine):
    """On Trino, a value that has no text counts as changed."""
    pattern = r'(?:insert|merge) into "\w+"\."analytics"\."(\w+)(?<!__dbt_tmp)"'
    written = re.findall(pattern, " ".join(built.repeated.statements))
    assert sorted(written) == ["odd_columns"] * (engine == "trino") + ["stamped"]


def test_a_column_that_is_new_on_every_run_rewrites_no_old_partition(built):
    assert old_stamps(built.project) == built.first_stamps


def test_row_filters_read_every_type_of_time(built):
    assert built.project.query("select * from analytics.lateness_by_type") == [
        {
            "at_the_limit": False,
            "past_the_limit": True,
            "after_its_day": False,
            "by_then": True,
            "by_local_time": False,
            "by_utc": True,
            "by_expression": True,
        }
    ]


def test_unit_tests_see_every_row(built):
    for name in ["unit_guarded", "unit_late", "unit_on_time"]:
        assert built.repeated.status(name) == "pass"


def test_nothing_is_monitored(built):
    schemas = built.project.column("select schema_name from information_schema.schemata")
    assert not [schema for schema in schemas if "freshness" in schema]


def test_compile_gives_a_query_that_returns_the_rows(built):
    compiled = built.project.dbt("compile", "--select", "indexed").nodes["indexed"]
    assert len(built.project.query(compiled.node.compiled_code)) == 4


def test_a_full_refresh_reads_all_history(built):
    built.project.query("delete from raw.events where id = 1")
    run(built.project, "--select", "indexed", "contracted", "--full-refresh", "--threads=1")
    assert ids(built.project, "indexed") == ids(built.project, "contracted") == [2, 3, 4]
