"""A generated project builds the same models, with the same rows, with the package off and on.

Its settings are typed and mistyped as people do, over columns of each time-like type.
`PROPERTY_SEEDS=20` tries more projects.
"""

import os
import random
import re

import pytest

from harness.files import meta, model

SECRET = "alice@example.com"
ORDINARY = ["2026-03-10 11:00:00", "2026-03-01 00:00:00"]
ENDLESS = ["infinity", "-infinity", "0001-01-01", "9999-12-31"]
TEXTS = [*ORDINARY, "2026-02-30", "2026-03-10T11:00:00+15:59", "0000-01-01", "", SECRET]
SHARED = {
    "timestamptz": ORDINARY,
    "timestamp": ["2026-03-10 20:00:00", "9999-12-31 00:00:00"],
    "date": ["2026-03-10", "2026-03-11", "9999-12-31"],
    "text": TEXTS,
    "integer": ["20270104"],
    "bigint": ["1773140400000", "9223372036854775807"],
    "time": ["11:00:00"],
}
BOTH = {
    "timestamptz": ORDINARY + ENDLESS,
    "timestamp": ["2026-03-10 20:00:00", "294000-01-01", *ENDLESS],
    "date": ["2026-03-10", "2026-03-11", "5000000-01-01", *ENDLESS],
    "timetz": ["11:00:00+02"],
    "interval": ["1 day"],
    "double precision": ["1773140400.5", "NaN"],
    "addresses": [SECRET],
}
TYPES = {
    "duckdb": {
        **SHARED,
        **BOTH,
        "timestamp_s": ORDINARY + ENDLESS,
        "timestamp_ms": ORDINARY + ENDLESS,
        "timestamp_ns": ["2026-03-10 11:00:00.123456789", "2262-01-01", "infinity"],
        "timestamptz_ns": ["2026-03-10 11:00:00.123456789+00", "2262-01-01"],
        "timestamp[]": ["[2026-03-10]"],
    },
    "postgres": {
        **SHARED,
        **BOTH,
        "timestamptz(0)": ORDINARY,
        "moment": ORDINARY + ENDLESS,
        "char(30)": TEXTS,
        "timestamp[]": ["{2026-03-10}"],
        "tstzrange": ["[2026-03-01,2026-03-10)"],
    },
    "trino": SHARED,
}
OWN_TYPES = f"create type addresses as enum ('{SECRET}', 'a|b');"
EXPRESSIONS = [
    "T", '"t"', " t ", "t -- in UTC", "t /* unclosed", "t;", "t,", "t)", "(t", "'t", '"t', "`t`",
    "[t]", "end", "order", "Loaded At", "t as loaded", "tt", "raw.t", "*", "1", "null", "max(t)",
    "t, k", "cast(t as timestamp)", "t::date", "cast(k as timestamp)", "to_timestamp(t)", "$$t",
    "t at time zone k", "dateadd(hour, -1, t)", "coalesce(t, cast(k as date))", "'%s {0} \\'",
    "(select max(cast(k as timestamp)) from raw.words)", "(select now() from raw.words)",
    "now() - random() * cast(k as interval)", "row_number() over ()", "t; select 1",
]  # fmt: skip
FILTERS = [
    "t > now() - interval '2' day", "k <> 'x' -- why", "k = 'x';", "where true", "k", "k = 'x",
    "cast(k as integer) > 0", "datediff(day, t, getdate()) < 2", "true) or (true", "k like '%a%'",
]  # fmt: skip
QUERIES = [
    "select max(t) from {{ this }};", "select t, k from {{ this }}", "max(t)", "{{ source_node }}",
    "select max(cast(k as timestamp)) from {{ this }}", "select {{ env_var('ONLY_IN_THAT_JOB') }}",
    "select max(t) from {{ ref('nothing') }}", "select max(t) from {{ this }", "{{ var('nope') }}",
]  # fmt: skip
GROUPS = ["k", "k -- tenant", "cast(k as integer)", "1 / (length(k) - 1)", "group", "k, t"]
DURATIONS = (
    ["1d", "36 Hours", "1w 2d", {"count": 2, "period": "days"}],
    [24, "24", "1 month", "3M", "1,5h", "one day", "1d.", "-1h", True, "", ["1d"], {"count": 1}],
)
AT_NINE = {"at": "09:00", "max_age": "1d"}
# setting: (values that it takes, values that it does not)
TYPED = {
    "warn_after": DURATIONS,
    "error_after": ([{"Data Age": "2D"}], [{"age": "1d"}, {"freshness": 1}, {1: "1d"}, "it's 1d"]),
    "late_after": DURATIONS,
    "timezone": (["UTC", "asia/tokyo", "CET"], ["Tokyo", "PST", "+09:00", 9, False, ["UTC"], ""]),
    "schedule": (
        [AT_NINE, {**AT_NINE, "Days": "Mon - Fri", "except": "12-25"}],
        [
            "0 9 * * *", True, {"at": "09:00"}, {**AT_NINE, "at": "9am"}, {**AT_NINE, "grace": 5},
            {**AT_NINE, "days": "workdays"}, {**AT_NINE, "except": "25/12"},
            {**AT_NINE, "timezone": "EST5"}, {**AT_NINE, "day": "mon"},
        ],
    ),
    "propagate": (["Always", "when late", "never"], [False, "late", ["never"]]),
    "basis": (["inherited"], ["ingestion", True]),
    "append_only": ([True, "False"], ["y", 1]),
    "event_time": ([], [True, 0, ["t"], {"column": "t"}, " "]),
    "ingestion_time": ([], [False, 5, ["t"], ""]),
    "delivery_time": (["t"], [["t"], 1]),
    "processing_time": (["t"], [{}, True]),
    "group_by": (["k"], [["k", "t"], True]),
    "partitions": (
        [False, {"column": "t", "Grain": "Month"}],
        [
            "day", ["t"], {"column": 1}, {"column": "t", "grain": "week"}, {"by": "t"},
            {"column": "t", "lookback": 7}, {"column": "t", "not_null": [1]},
            {"column": "t", "error_after": "1d"}, {"column": "t", "warn_after": {"row_count": -1}},
        ],
    ),
}  # fmt: skip
DAILY = {"error_after": {"count": 1, "period": "day"}}


def random_settings(draw, expression, mistyped=None):
    """dbt's own config, and ours, of which one may be `mistyped`."""
    config, ours = {}, {"error_after": draw.choice(["1d", {"freshness": "1d"}])}
    for role in draw.sample(["dbt", "event_time", "ingestion_time"], draw.randint(1, 2)):
        (config if role == "dbt" else ours)["event_time" if role == "dbt" else role] = expression
        expression = draw.choice(["t", expression])
    if draw.random() < 0.3:
        ours["group_by"] = draw.choice(GROUPS)
    if draw.random() < 0.1:
        ours["partitions"] = {"not_null": draw.choice(GROUPS)}
    for name in draw.sample(list(TYPED), 2):
        if TYPED[name][0]:
            ours[name] = draw.choice(TYPED[name][0])
    if mistyped:
        ours[mistyped] = draw.choice(TYPED[mistyped][1])
    return config, ours


def generate(seed, engine):
    """The files of a project, the statements that make its sources, and each mistyped setting."""
    draw, types = random.Random(seed), TYPES[engine]
    setup = "create schema raw;" + {
        "duckdb": OWN_TYPES,
        "postgres": OWN_TYPES + "create domain moment as timestamptz;",
    }.get(engine, "")
    setup += f"create table raw.words as select * from (values ('x'), ('{SECRET}')) as given (k);"
    for number, (type_name, values) in enumerate(types.items()):
        rows = ", ".join(f"(cast('{value}' as {type_name}))" for value in values)
        setup += f"""create table raw.type_{number} as
            select t, k from (values {rows}) as given (t) cross join raw.words;"""

    # Every type is read as it is, and every expression over some type.
    cases = [(number, "t") for number in range(len(types))]
    cases += [(draw.choice([0, 0, draw.randrange(len(types))]), each) for each in EXPRESSIONS]
    cases = draw.sample(cases, 8) if engine == "trino" else cases
    # Every setting is mistyped once, and a third of them on a source too.
    files, tables, mistakes = {}, [], {}
    for kind, count in (("m", len(TYPED)), ("s", len(TYPED) // 3)):
        places = draw.sample(range(len(cases)), min(count, len(cases)))
        names = draw.sample(list(TYPED), len(places))
        mistakes |= {f"{kind}{place}": name for place, name in zip(places, names, strict=True)}
    for index, (number, expression) in enumerate(cases):
        source = {"freshness": {**DAILY, "filter": draw.choice([None, draw.choice(FILTERS)])}}
        if draw.random() < 0.2:
            source["loaded_at_query"] = draw.choice(QUERIES)
        else:
            source["loaded_at_field"] = expression
        if draw.random() < 0.3 or f"s{index}" in mistakes:
            config, ours = random_settings(
                draw, draw.choice(EXPRESSIONS), mistakes.get(f"s{index}")
            )
            source |= {**config, "meta": meta(**ours)}
        tables.append({"name": f"s{index}", "identifier": f"type_{number}", "config": source})
        config, ours = random_settings(draw, expression, mistakes.get(f"m{index}"))
        materialized = draw.choice(["table", "table", "incremental", "view"])
        sql = f"select * from {{{{ source('raw', 's{index}') }}}}"
        files[f"models/m{index}.sql"] = model(sql, materialized, config, **ours)
    files["models/sources.yml"] = {"sources": [{"name": "raw", "tables": tables}]}
    return files, setup, mistakes


def rows_of(project, schema, names):
    queries = [
        f"select '{name}' as name, cast(t as text) as t, k from {schema}.{name}" for name in names
    ]
    return sorted(tuple(row.values()) for row in project.query(" union all ".join(queries)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROPERTY_SEEDS", "1"))))
def test_the_package_changes_no_build_and_shows_no_row(new_project, engine, seed):
    files, setup, mistakes = generate(seed, engine)
    project = new_project(files, vars={"dbt_freshness_enabled": "{{ target.name == 'prod' }}"})
    project.query(setup)
    names = [path[7:-4] for path in files if path.endswith(".sql")]
    incremental = [name for name in names if "'incremental'" in files[f"models/{name}.sql"]]
    runs = {}
    for target in ("dev", "prod"):
        runs[target] = project.dbt("run", f"--target={target}")
        project.dbt("run", f"--target={target}", "--select", *incremental or names[:1])

    assert not any("tbl_freshness" in statement for statement in runs["dev"].statements)
    assert {runs[target].status(name) for target in runs for name in names} == {"success"}
    assert rows_of(project, "analytics", names) == rows_of(project, "dev", names)

    ledger = project.query("select * from freshness.tbl_freshness")
    built = {row["table_name"] for row in ledger if row["kind"] == "build"}
    assert built == set(names)
    assert not [
        text for text in runs["prod"].warnings if re.search("not (observed|recorded)", text)
    ]
    current = project.view("current")
    told = {row["unique_id"].split(".")[-1]: row for row in current if row["unique_id"]}
    for name, key in mistakes.items():
        assert any(f".{name} has freshness_{key}" in text for text in runs["prod"].warnings), name
        assert told[name]["status"] not in ("pass", "no_limit"), name
        assert f"has freshness_{key}" in told[name]["problem"], name
    assert sum("It takes" in text for text in runs["prod"].warnings) == len(mistakes)

    shown = [runs["prod"].log, ledger, current, project.view("jobs")]
    assert SECRET not in str(shown)
