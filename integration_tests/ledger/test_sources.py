"""Sources as real projects declare them: none may stop a run or make a mart look fresh."""

import pytest

from harness.files import meta, model, select_from
from harness.project import utc
from harness.rows import let_time_pass, load

NEVER = {"error_after": {"count": 99999, "period": "day"}}
DAILY = {"error_after": {"count": 1, "period": "day"}}
BY_TENANT = "select max(ingested_at) from {{ this }} where {{ var('tenant') }} = 1"
TABLES = {
    "forever": {"freshness": NEVER},
    "lookup": {"freshness": None},
    "by_tenant": {"loaded_at_field": None, "loaded_at_query": BY_TENANT, "freshness": DAILY},
    "watched": {"freshness": DAILY},
    "seeded": {},
}
BROKEN = """create view raw.broken as
    select cast(cast(event_at as varchar) || ' or so' as timestamp) as ingested_at
    from raw.watched"""
UNUSED = {"unused": {}, "unused_but_promised": {"freshness": DAILY}}


def source(name, tables, **options):
    listed = [{"name": table, "config": config} for table, config in tables.items()]
    return {"name": name, "tables": listed, **options}


@pytest.fixture(scope="module")
def project(new_project):
    tables = {
        name: {"loaded_at_field": "ingested_at", **its}
        for name, its in {**TABLES, **UNUSED, "broken": {"freshness": DAILY}}.items()
    }
    del tables["by_tenant"]["loaded_at_field"]
    built = source("built", {"dated": {"loaded_at_field": "load_date"}}, schema="analytics")
    project = new_project(
        {
            "models/sources.yml": {"sources": [source("raw", tables), built]},
            "seeds/seeded.csv": "event_at,ingested_at\n2026-03-01 00:00:00,2026-03-01 00:00:00\n",
            "macros/schemas.sql": """
                {% macro generate_schema_name(name, node) -%}
                    {%- set usual = default__generate_schema_name(name, node) -%}
                    {{ 'raw' if node.name == 'seeded' else usual }}
                {%- endmacro %}""",
            **{f"models/of_{name}.sql": model(select_from(f"raw.{name}")) for name in TABLES},
            "models/watching.sql": model(select_from("raw.watched"), "view", error_after="1d"),
            "models/dated.sql": model(
                "select date '2026-03-10' as load_date from {{ ref('of_forever') }}"
            ),
            "models/of_dated.sql": model("select * from {{ source('built', 'dated') }}"),
            "models/outside.sql": model("select * from raw.forever", ingestion_time="ingested_at"),
        },
        seeds=True,
        vars={"shop": {"tenant": 1}},
    )
    for name in ("forever", "by_tenant", *UNUSED):
        load(project, name, "03-01 00:00")
    load(project, "watched", "03-10 11:00")
    project.query(BROKEN)
    project.query("create table raw.lookup as select 1 as code")
    project.dbt("seed", now=utc("03-02 00:00"))
    project.query("insert into raw.seeded values ('2026-03-05 00:00', '2026-03-05 00:00')")
    project.dbt("run", "--select=+dated", now=utc("03-10 11:00"))
    project.warnings = project.dbt("run", "--exclude=dated").warnings
    return project


@pytest.fixture(scope="module")
def current(project):
    return project.current()


def test_only_an_unrenderable_query_and_a_failing_view_warn(project, current):
    broken, unrenderable = sorted(project.warnings)
    assert "raw.broken" in broken and "failed" in broken
    assert "raw.by_tenant" in unrenderable and "top level of vars" in unrenderable
    names = ["forever", "lookup", "by_tenant", "broken"]
    assert [current[name]["status"] for name in names] == ["no_limit"] * 2 + ["unchecked"] * 2


def test_an_unused_source_is_watched_only_if_it_has_a_limit(current):
    assert "unused" not in current
    assert current["unused_but_promised"]["status"] == "error"


@pytest.mark.parametrize(
    ("name", "fresh_at"),
    [("of_seeded", "03-05 00:00"), ("of_dated", "03-01 00:00"), ("outside", "03-01 00:00")],
)
def test_old_data_stays_old(current, name, fresh_at):
    assert current[name]["fresh_at"] == utc(fresh_at)


def test_an_unchecked_view_points_to_the_source_that_nobody_has_looked_at(project):
    let_time_pass(project, "03-12 00:00")
    view = project.current()["watching"]
    assert (view["status"], view["root_cause_fqn"]) == ("unchecked", project.fqn("raw.watched"))


@pytest.mark.only("duckdb")
def test_other_letter_case_a_bad_csv_row_and_a_file_called_freshness(new_project, tmp_path):
    rows = "id,ingested_at\n" + "1,2026-03-01 00:00:00\n" * 60_000 + "2,n/a\n"
    (tmp_path / "feed.csv").write_text(rows)
    csv = {
        "meta": {
            "external_location": str(tmp_path / "feed.csv"),
            **meta(ingestion_time="ingested_at"),
        }
    }
    built = source("built", {"STAGED": {}}, schema="Analytics")
    project = new_project(
        {
            "models/sources.yml": {"sources": [source("raw", {"feed": csv}), built]},
            "models/staged.sql": model("select id from {{ source('raw', 'feed') }}"),
            "models/mart.sql": model("select * from {{ source('built', 'STAGED') }}"),
        }
    )
    project.warehouse.path = tmp_path / "freshness.duckdb"
    project.set_profile()
    (warning,) = project.dbt("run", "--select=staged").warnings
    assert "dbt_freshness_schema" in warning
    project.configure(vars={"dbt_freshness_schema": "audit"})
    project.dbt("run", "--select=staged")
    project.dbt("run", "--exclude=staged", "--warn-error")
    ages = {row["table_name"]: row["fresh_at"] for row in project.view("current")}
    assert ages == dict.fromkeys(["feed", "staged", "mart"], utc("03-01 00:00"))
