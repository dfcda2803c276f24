"""`dbt source freshness` and the package judge one generated sources.yml, by the real clock."""

from datetime import datetime, timedelta, timezone
from itertools import product

import pytest

from harness.files import model

NOW = datetime.now(timezone.utc).replace(microsecond=0)
LIMITS = {
    "warn_after": {"count": 12, "period": "hour"},
    "error_after": {"count": 24, "period": "hour"},
}
AGES = {"fresh": 1, "late": 18, "dead": 100}
VERDICTS = {"fresh": "pass", "late": "warn", "dead": "error"}
TYPES = {
    "duckdb": ["timestamp_s", "timestamp_ms", "timestamp_ns"],
    "postgres": ["timestamptz(0)", "timestamp(3)", "moment", "narrower_moment", "wall_time"],
    "trino": [],
}
DOMAINS = """create domain moment as timestamptz; create domain narrower_moment as moment;
    create domain wall_time as timestamp"""
RECENT = "t > now() - interval '2' day"
NEWEST = "select max(t) from {{ this }}"
# Each way is tried on a table of each age. Its rows of k = 'us' are 200 hours older.
WAYS = {
    "plain": {"field": "t"},
    "quoted": {"field": '"Loaded At"'},
    "cast": {"field": "cast(t as timestamp)"},
    "block_comment": {"field": "t /* it's UTC; -- really */"},
    "subquery": {"field": "(select max(t) from raw.<table>)"},
    "recent": {"field": "t", "filter": RECENT},
    "recent_cast": {"field": "cast(t as timestamp)", "filter": RECENT},
    "recent_by_other_column": {"field": '"Loaded At"', "filter": RECENT},
    "region": {"field": "t", "filter": "k = 'eu' or k = '--;'"},
    "commented_filter": {"field": "t", "filter": "k = 'eu' -- the one that's in use"},
    "filter_with_subquery": {"field": "t", "filter": "k in (select min(k) from raw.<table>)"},
    "integer_event_time": {"field": "t", "event_time": "day_number"},
    "absent_event_time": {"field": "t", "event_time": "end"},
    "failing_event_time": {"field": "t", "event_time": "cast(k as timestamp)"},
    "query": {"query": NEWEST + " -- newest"},
    "query_with_cte": {"query": f"with newest as ({NEWEST}) select * from newest"},
    "query_by_parts": {"query": "select max(t) from {{ this.schema }}.{{ this.identifier }}"},
    "query_by_node": {"query": "select max(t) from raw.{{ source_node.identifier }}"},
    "query_with_no_table": {"query": "select max(t) from raw.<table>", "identifier": "nowhere"},
}
# name: (how it is declared, its table, our status)
OTHERS = {
    "other_region": ({"field": "t", "filter": "k = 'us'"}, "fresh", "error"),
    "no_such_region": ({"field": "t", "filter": "k = 'mars'"}, "fresh", "error"),
    "long_limit": ({"field": "t", "filter": RECENT, "limits": (120, 240)}, "dead", "error"),
    "warning_only": ({"field": "t", "filter": RECENT, "limits": (120,)}, "dead", "warn"),
    "other_limit": ({"field": "t", "limits": (120, 240)}, "dead", "pass"),
    "no_rows": ({"field": "t", "filter": RECENT}, "empty", "empty"),
    "commented_field": ({"field": "t -- UTC"}, "dead", "error"),
    "ended_filter": ({"field": "t", "filter": "k = 'eu'; -- only"}, "dead", "error"),
    "unquoted": ({"field": "Loaded At"}, "dead", "unchecked"),
    "foreign_field": ({"field": "convert_timezone('UTC', t)::timestamp_ntz"}, "dead", "unchecked"),
    "foreign_filter": ({"field": "t", "filter": "`t` > getdate()"}, "dead", "unchecked"),
    "open_quote": ({"field": "t", "filter": "k = 'eu"}, "dead", "unchecked"),
    "unset_variable": ({"query": NEWEST + "{{ env_var('NOT_SET') }}"}, "dead", "unchecked"),
    "broken_jinja": ({"query": NEWEST + "{{ nothing.here }}"}, "dead", "unchecked"),
    "many_rows": ({"query": "select t from {{ this }}"}, "dead", "unchecked"),
    "only_nulls": ({"field": "never"}, "dead", "unchecked"),
}
FILES = {
    "parquet": "<folder>/<table>.parquet",
    "json": "read_json('<folder>/<table>.json')",
    "csv": "<folder>/<table>.csv",
    "hive": "read_parquet('<folder>/<table>/*/*.parquet', hive_partitioning = true)",
}


def declaration(name, table, way):
    way = {
        key: its.replace("<table>", table) if type(its) is str else its for key, its in way.items()
    }
    limits = LIMITS
    if "limits" in way:
        hours = [{"count": count, "period": "hour"} for count in way["limits"]]
        limits = dict(zip(LIMITS, hours, strict=False))
    config = {
        "freshness": {**limits, "filter": way.get("filter")},
        "loaded_at_field": way.get("field"),
        "loaded_at_query": way.get("query"),
        "event_time": way.get("event_time"),
        "meta": "location" in way and {"external_location": way["location"]},
    }
    config = {key: value for key, value in config.items() if value}
    return {"name": name, "identifier": way.get("identifier", table), "config": config}


def table_sql(name, hours, type_name="timestamptz"):
    rows = [(NOW - timedelta(hours=hours + more), k) for more, k in [(0, "eu"), (200, "us")]]
    values = ", ".join(f"(cast('{at}' as timestamptz), '{k}')" for at, k in rows)
    return f"""create table raw.{name} as
        select cast(t as {type_name}) as t, t as "Loaded At", cast(k as text) as k,
            20270104 as day_number, cast(null as timestamptz) as never
        from (values {values}) as given (t, k);"""


@pytest.fixture(scope="module")
def project(new_project, engine, tmp_path_factory):
    setup = ["create schema raw;", DOMAINS + ";" if engine == "postgres" else ""]
    setup += [table_sql(age, hours) for age, hours in AGES.items()]
    setup += ["create table raw.empty as select * from raw.dead where false;"]
    cases = dict(OTHERS)
    ages = ["dead"] if engine == "trino" else AGES
    for (name, way), age in product(WAYS.items(), ages):
        cases[f"{name}_{age}"] = (way, age, VERDICTS[age])
    for (number, type_name), age in product(enumerate(["timestamp", *TYPES[engine]]), ages):
        name = f"type_{number}_{age}"
        setup.append(table_sql(name, AGES[age], type_name))
        cases[name] = ({"field": "t"}, name, VERDICTS[age])
    if engine != "trino":
        setup.append('create view raw."Mixed Case" as select * from raw.dead;')
        cases["identifier"] = ({"field": "t"}, "Mixed Case", "error")

    folder = tmp_path_factory.mktemp("files")
    for age in AGES if engine == "duckdb" else ():
        setup += [
            f"copy raw.{age} to '{folder}/{age}.{end}';" for end in ("parquet", "json", "csv")
        ]
        setup.append(f"copy raw.{age} to '{folder}/{age}' (format parquet, partition_by k);")
        setup.append(f"create view raw.over_{age} as from '{folder}/{age}.parquet';")
        cases[f"view_of_file_{age}"] = ({"field": "t"}, f"over_{age}", VERDICTS[age])
        for kind, location in FILES.items():
            file = {"location": location.replace("<folder>", str(folder)), "identifier": kind}
            cases[f"{kind}_{age}"] = (
                {**file, "field": "cast(t as timestamptz)"},
                age,
                VERDICTS[age],
            )
            if kind == "parquet":
                cases[f"query_of_file_{age}"] = ({**file, "query": NEWEST}, age, VERDICTS[age])

    marts = ["recent_dead", "recent_by_other_column_dead", "other_region", "no_such_region"]
    marts += ["integer_event_time_dead", "commented_filter_dead", f"region_{next(iter(ages))}"]
    tables = [declaration(name, table, way) for name, (way, table, _) in cases.items()]
    project = new_project(
        {
            "models/sources.yml": {"sources": [{"name": "raw", "tables": tables}]},
            **{
                f"models/of_{name}.sql": model(
                    f"select k from {{{{ source('raw', '{name}') }}}}", error_after="24h"
                )
                for name in marts
            },
        }
    )
    project.query("".join(setup))
    project.cases = cases
    run = project.dbt("run", now=None)
    project.warnings, project.log = run.warnings, run.log
    return project


@pytest.fixture(scope="module")
def ours(project):
    return {row["unique_id"].split(".")[-1]: row for row in project.view("current")}


@pytest.fixture(scope="module")
def theirs(project):
    outcome = project.dbt("source", "freshness", now=None, check=False)
    return {name: outcome.status(name) for name in project.cases}


def test_each_source_gets_the_verdict_that_its_rows_call_for(project, ours):
    expected = {name: status for name, (_, _, status) in project.cases.items()}
    assert {name: ours[name]["status"] for name in expected} == expected


def test_what_dbt_can_judge_is_judged_alike_but_for_the_reasons_in_the_manual(ours, theirs):
    judged = {name: status for name, status in theirs.items() if status != "runtime error"}
    assert len(judged) >= len(WAYS)
    differing = {name for name, status in judged.items() if ours[name]["status"] != status}
    assert differing == {"no_rows", "only_nulls"}


def test_what_cannot_be_read_has_a_problem_and_a_warning_that_names_it(project, ours):
    for name, (_, _, status) in OTHERS.items():
        if status == "unchecked" and name != "only_nulls":
            (warning,) = [
                text for text in project.warnings if f"{ours[name]['fqn']} cannot " in text
            ]
            assert ours[name]["problem"] in warning


def test_a_filter_for_recent_rows_hides_neither_the_age_nor_the_lateness(ours):
    for name in ("recent_dead", "recent_cast_dead", "long_limit", "of_recent_dead"):
        assert (ours[name]["fresh_at"], name) == (NOW - timedelta(hours=100), name)
    marts = ["of_recent_dead", "of_recent_by_other_column_dead", "of_commented_filter_dead"]
    assert [ours[name]["status"] for name in marts] == ["error"] * 3


@pytest.mark.not_on("trino", "only the dead tables are declared there, to save time")
def test_the_marts_of_two_sources_on_one_table_are_judged_apart(project, ours):
    assert (ours["of_region_fresh"]["status"], ours["of_other_region"]["status"]) == (
        "pass",
        "error",
    )
    nowhere = ours["of_no_such_region"]
    assert (nowhere["status"], nowhere["fresh_at"]) == ("unchecked", None)
    assert ours["of_other_region"]["root_cause_fqn"] == project.fqn("raw.fresh#raw.other_region")


def test_an_event_time_that_is_a_day_number_costs_nothing_and_gets_advice_that_works(project, ours):
    assert ours["of_integer_event_time_dead"]["status"] == "error"
    (advice,) = [
        line for line in project.log.splitlines() if "integer_event_time_dead has no" in line
    ]
    expression = advice.partition("set freshness_event_time to ")[2].rstrip(".")
    query = getattr(project.warehouse, "native", project.query)
    assert str(query(f"select max({expression}) as day from raw.dead")[0]["day"]) == "2027-01-04"
