"""Old rows behind code, reports or times that look fresh: none of them passes."""

import re

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report, verdict

INGESTED = {"ingestion_time": "ingested_at"}
DAY = {"error_after": "24h"}
OLD, NEW = utc("03-07 12:00"), utc("03-10 11:00")
NEW_ROWS = """
    {% if is_incremental() %} where ingested_at > (select max(ingested_at) from {{ this }})
    {% endif %}
"""
HARD_CODED = "select dead.* from raw.dead"
GROUPED = {**INGESTED, **DAY, "event_time": "event_at", "group_by": "tenant"}
SOURCES = sources(
    live=INGESTED,
    dead=INGESTED,
    idle=INGESTED,
    poisoned=INGESTED,
    exempt={"propagate": "never"},
    tokyo={"ingestion_time": "t", "error_after": "2h"},
    tenants=GROUPED,
    days={"ingestion_time": "t", "group_by": "tenant", **DAY},
)
LIMIT = {"error_after": {"count": 24, "period": "hour"}}
SOURCES["sources"][0]["tables"] += [
    {
        "name": "region",
        "config": {
            "loaded_at_field": "ingested_at",
            "freshness": {**LIMIT, "filter": "event_at is null"},
        },
    },
    {"name": "numbered", "config": {"event_time": "day_number"}},
]
LIVE = "{{ source('raw', 'live') }}"
# Each reads the live source, and the dead table by its name.
NAMING = {
    "joined": f"select live.* from {LIVE} as live left join raw.dead on true",
    "listed": f'select live.* from {LIVE} as live, "raw"."dead" as "it\'s dead"',
    "nested": f"select * from {LIVE} where exists (select 1 from (raw.dead cross join {LIVE}))",
    "by_macro": f"select * from {LIVE} union all select * from {{{{ dead_table() }}}}",
    "by_ephemeral": f"select * from {LIVE} union all select * from {{{{ ref('inlined') }}}}",
}
# Each looks as if it named a table, and does not.
INNOCENT = {
    "ctes": f"""
        with dead as (select * from {LIVE}), "Odd one" (e, i) as (select * from dead)
        select e as event_at from "Odd one", dead as again -- , raw.dead
    """,
    "functions": f"""
        select
            extract(year from raw.event_at) as y, substring('from raw.dead' from 1 for 2) as s,
            trim(both 'x' from cast(dead as varchar)) as t, dead is distinct from raw.dead as d
        from (select event_at, 1 as dead from {LIVE}) as raw /* join raw.dead */
        cross join unnest(array[1, 2]) as numbers (n)
        order by y, dead
    """,
    "own_rows": f"select * from {LIVE}{NEW_ROWS}",
    "spelled_out": f"-- {LIVE}\nselect * from raw.live",
    "by_macros": "select * from {{ union_of([source('raw', 'live'), ref('spine_view')]) }}",
    "catalog": f"select * from {LIVE} where exists (select 1 from information_schema.tables)",
}
MACROS = """
    {% macro dead_table() %}
        {{ api.Relation.create(target.database, "raw", "dead") }}
    {% endmacro %}
    {% macro union_of(relations) %}
        ({% for relation in relations %}
            (with p as (select 0 as n union all select 1) select p.n from p, {{ relation }})
            {{ "union all" if not loop.last }}
        {% endfor %}) as unioned
    {% endmacro %}
"""
FILES = {
    "models/sources.yml": SOURCES,
    "macros/relations.sql": MACROS,
    "models/inlined.sql": model(HARD_CODED, "ephemeral"),
    **{f"models/{name}.sql": model(sql, **DAY) for name, sql in NAMING.items()},
    **{
        f"models/{name}.sql": model(sql, "incremental" if name == "own_rows" else "table", **DAY)
        for name, sql in INNOCENT.items()
    },
    "models/joined_view.sql": model(NAMING["joined"], "view", **DAY),
    "models/on_joined_view.sql": model(select_from("joined_view"), "view", **DAY),
    "models/timed_join.sql": model(NAMING["joined"], **INGESTED, **DAY),
    "models/excused_join.sql": model(NAMING["joined"], basis="inherited", **DAY),
    "models/late_join.sql": model(NAMING["joined"].replace("'live'", "'idle'"), "view", **DAY),
    "seeds/codes.csv": "ingested_at\n2020-01-01 00:00:00\n",
    "models/spine.sql": model("select 1 as n"),
    "models/spine_view.sql": model(
        "with days as (select date '2020-01-01' as d) select extract(year from d) as y from days",
        "view",
        **INGESTED,
    ),
    "models/stg.sql": model(select_from("raw.live")),
    "models/on_leftover.sql": model(select_from("stg"), "view", **DAY),
    "models/hard_view.sql": model(HARD_CODED, "view", **INGESTED, **DAY),
    "models/outer_view.sql": model(select_from("hard_view", "raw.live"), "view", **DAY),
    **{
        f"models/hard_{name}.sql": model(
            f"{HARD_CODED} cross join {{{{ ref('{name}') }}}}", **INGESTED, **DAY
        )
        for name in ("spine", "codes")
    },
    "models/exempted_view.sql": model(HARD_CODED, "view", basis="inherited", **INGESTED),
    "models/stg_codes.sql": model(select_from("codes"), **INGESTED),
    "models/codes_view.sql": model(select_from("stg_codes"), "view", **INGESTED),
    "models/stg_exempt.sql": model(select_from("raw.exempt"), **INGESTED),
    "models/calm.sql": model(
        select_from("raw.live", "spine", "spine_view", "codes_view", "stg_exempt", "exempted_view"),
        **DAY,
    ),
    "models/stuck.sql": model(
        select_from("raw.poisoned") + NEW_ROWS, "incremental", **INGESTED, **DAY
    ),
    "models/moving.sql": model(
        select_from("raw.live") + NEW_ROWS, "incremental", **INGESTED, **DAY
    ),
    "models/by_tenant.sql": model(select_from("raw.tenants"), **GROUPED),
    "models/day_number.sql": model(
        select_from("raw.numbered"), config={"event_time": "day_number"}
    ),
    **{
        f"models/of_{name.removeprefix('raw.')}.sql": model(select_from(name), **DAY)
        for name in (
            *("on_leftover", "hard_view", "outer_view", "stuck", "raw.tokyo", "raw.region"),
            *("joined", "joined_view"),
        )
    },
}


def load_tenants(project, **times):
    for tenant, time in times.items():
        instant = f"timestamptz '{utc(time)}'"
        project.query(f"""
            insert into raw.tenants values ('{tenant}', {instant}, {instant});
            insert into raw.days values ('{tenant}', date '{utc(time).date()}')
        """)


@pytest.fixture(scope="module")
def project(new_project):
    """Built on 03-07, and but for `on_leftover` on 03-10 11:30. A few again at noon."""
    project = new_project(FILES, seeds=True)
    for name in ("live", "dead", "idle", "poisoned", "exempt"):
        load(project, name, OLD)
    load(project, "poisoned", "2030-01-01 00:00")
    load(project, "region")
    project.query("""
        create table raw.tokyo (t timestamp);
        insert into raw.tokyo values (timestamp '2026-03-07 12:00'), (timestamp '2026-03-07 21:30');
        create table raw.numbered as select 20270104 as day_number;
        create table raw.tenants (tenant text, event_at timestamptz, ingested_at timestamptz);
        create table raw.days (tenant text, t date)
    """)
    load_tenants(project, silent="03-06 12:00", busy="03-07 12:00", resumed="03-06 12:00")
    load_tenants(project, silent="03-09 20:00", resumed="03-09 20:00")
    project.dbt("build", now=utc("03-07 13:00"))

    for name in ("live", "poisoned", "region"):
        load(project, name, NEW)
    project.query("insert into raw.tokyo values (timestamp '2026-03-10 11:00')")
    load_tenants(project, busy="03-10 11:00", resumed="03-09 20:00")
    report(project, "raw.region", NEW)
    project.write({"models/stg.sql": model(select_from("raw.live"), "ephemeral")})
    project.full_run = project.dbt(
        "run", "--exclude", "on_leftover", "package:dbt_freshness", now=utc("03-10 11:30")
    )

    load(project, "live", "03-10 11:40")
    project.operation("observe", now=utc("03-10 11:42"))
    project.query("insert into analytics.moving select * from raw.live")
    for name in ("stuck", "moving"):
        report(project, name, "03-10 11:45")
    names = ["of_stuck", "moving", "day_number", "by_tenant"]
    project.last_run = project.dbt("run", "--warn-error", "--select", *names, check=False)
    return project


@pytest.fixture(scope="module")
def current(project):
    return project.current()


def age(row):
    return row["status"], row["fresh_at"]


@pytest.mark.parametrize("name", ["tokyo", "of_tokyo"])
def test_local_times_stay_in_doubt_after_a_load_that_no_look_saw_ahead(current, name):
    assert age(current[name]) == ("unchecked", None)
    assert "freshness_timezone" in current[name]["problem"]


@pytest.mark.parametrize("name", ["stuck", "of_stuck"])
def test_a_report_makes_a_stuck_model_no_fresher_than_its_rows(current, name):
    assert age(current[name]) == ("error", OLD)


def test_a_report_counts_for_a_model_that_has_taken_the_rows(project):
    weighed = [row["fresh_at"] for row in project.ledger("moving") if row["kind"] == "weighed"]
    assert weighed == [utc("03-10 11:40")]


@pytest.mark.parametrize("name", ["hard_view", "of_hard_view", "outer_view", "of_outer_view"])
def test_a_view_of_a_hard_coded_table_is_of_unknown_age(current, name):
    assert verdict(current[name]) == ("unchecked", None, "analytics.hard_view")
    assert current[name]["fresh_at"] is None
    assert "`source()`" in current[name]["problem"]


@pytest.mark.parametrize(
    ("name", "root"),
    [
        *((name, name) for name in [*NAMING, "joined_view", "timed_join"]),
        ("of_joined", "joined"),
        ("of_joined_view", "joined_view"),
        ("on_joined_view", "joined_view"),
    ],
)
def test_a_hard_coded_table_beside_a_fresh_parent_is_of_unknown_age(project, current, name, root):
    assert verdict(current[name]) == ("unchecked", None, f"analytics.{root}")
    assert current[name]["fresh_at"] is None
    assert "`source()`" in current[name]["problem"]
    assert re.search(
        rf"\.{root} is of unknown age, because it reads \S*raw\.dead without", project.full_run.log
    )


def test_a_late_parent_beside_a_hard_coded_table_is_still_a_breach(current):
    assert verdict(current["late_join"]) == ("error", "source", "raw.idle")


@pytest.mark.parametrize("name", [*INNOCENT, "excused_join"])
def test_what_only_looks_like_a_hard_coded_table_turns_nothing_unchecked(current, name):
    assert age(current[name]) == ("pass", NEW)


@pytest.mark.not_on("dbt 2", "it does not tell the statements that it runs")
def test_only_a_name_that_is_no_parent_and_no_cte_costs_a_statement(project):
    probed = re.findall(r"count\(\*\) from (.+?) where false", "".join(project.full_run.statements))
    assert {name.replace('"', "").strip().split(".")[-1] for name in probed} == {"dead"}


@pytest.mark.parametrize("name", ["hard_spine", "hard_codes"])
def test_a_static_parent_does_not_hide_the_age_of_a_hard_coded_table(current, name):
    assert (*age(current[name]), current[name]["basis"]) == ("error", OLD, "ingestion_time")


def test_old_times_from_a_seed_or_a_reference_table_turn_nothing_red(current):
    assert age(current["calm"]) == ("pass", NEW)


@pytest.mark.parametrize("name", ["on_leftover", "of_on_leftover"])
def test_a_view_reads_the_table_that_an_ephemeral_model_left(project, current, name):
    assert project.value(f"select max(ingested_at) from analytics.{name}") == OLD
    assert current[name]["status"] != "pass"
    assert current[name]["fresh_at"] in (OLD, None)


def test_a_report_does_not_date_a_source_whose_filter_matches_nothing(current):
    assert age(current["region"]) == ("error", None)
    assert age(current["of_region"]) == ("unchecked", None)


def test_dbts_own_event_time_does_not_fail_warn_error(project):
    run = project.last_run
    assert run.success, run.log
    assert "day_number has no event time" in run.log and "numbered cannot be checked" in run.log


@pytest.mark.parametrize("name", ["raw.tenants", "by_tenant", "raw.days"])
def test_a_groups_future_time_does_not_count_after_another_groups_load(project, name):
    groups = {
        row["group_value"]: row for row in project.view("groups", f"fqn = '{project.fqn(name)}'")
    }
    assert {group: (row["status"], row["fresh_at"].day) for group, row in groups.items()} == {
        "silent": ("error", 6),
        "resumed": ("pass", 9),
        "busy": ("pass", 10),
    }


def test_naming_the_zone_ends_the_doubt(project):
    in_tokyo = sources(tokyo={"ingestion_time": "t", "timezone": "Asia/Tokyo", "error_after": "2h"})
    (tokyo,) = in_tokyo["sources"][0]["tables"]
    tables = [tokyo if its["name"] == "tokyo" else its for its in SOURCES["sources"][0]["tables"]]
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "tables": tables}]}})
    project.operation("observe", select="tokyo")
    assert age(project.current()["tokyo"]) == ("error", utc("03-10 02:00"))


@pytest.mark.only("postgres")
def test_a_materialized_view_reads_what_it_was_created_to_read(new_project):
    def pointed_at(source):
        return {"models/mv.sql": model(select_from(source), "materialized_view", **DAY)}

    def assert_shown_as_held(status, held, root):
        current = project.current()
        for name in ("mv", "of_mv"):
            assert project.value(f"select max(ingested_at) from analytics.{name}") == held
            assert (*age(current[name]), verdict(current[name])[2]) == (status, held, root)

    project = new_project(
        {
            "models/sources.yml": sources(live=INGESTED, dead=INGESTED),
            "models/of_mv.sql": model(select_from("mv"), **DAY),
            **pointed_at("raw.dead"),
        }
    )
    load(project, "dead", OLD)
    load(project, "live", NEW)
    project.dbt("run", now=utc("03-10 11:10"))
    project.write(pointed_at("raw.live"))
    assert "--full-refresh" in project.dbt("run", "--select=mv+", now=utc("03-10 11:20")).log
    assert_shown_as_held("error", OLD, "raw.dead")

    # Neither a report nor a trial loses what it reads.
    report(project, "mv", "03-10 11:25")
    project.dbt("run", "--select=of_mv", now=utc("03-10 11:30"))
    assert_shown_as_held("error", OLD, "raw.dead")
    project.dbt("run", "--select=mv", "--empty", now=utc("03-10 11:35"))
    project.dbt("run", "--select=mv+", now=utc("03-10 11:40"))
    assert_shown_as_held("error", OLD, "raw.dead")

    project.dbt("run", "--select=mv+", "--full-refresh")
    assert_shown_as_held("pass", NEW, None)
