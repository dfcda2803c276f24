"""Profiles, URLs, durations and output: what needs no warehouse."""

import csv
import io
import json
import subprocess
import sys
from datetime import timedelta

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from dbt_freshness import cli
from dbt_freshness.cli import execute
from dbt_freshness.console.durations import format_duration, parse_duration
from dbt_freshness.console.output import Format, show
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import UsageError
from dbt_freshness.warehouse import quote
from dbt_freshness.warehouse.names import split_name

PROFILES = """\
base: &base
  type: postgres
  pass: "{{ env_var('SHOP_PASSWORD') }}"
  port: "{{ env_var('SHOP_PORT', '5433') | as_number }}"
shop:
  target: "{{ env_var('SHOP_TARGET', 'dev') }}"
  outputs:
    dev: {<<: *base, schema: "dev_{{ var('who', 'me') }}"}
    prod: {<<: *base, host: "{{ env_var('ONLY_SET_IN_PRODUCTION') }}"}
"""
PROJECT = "name: shop\nprofile: shop\nvars:\n  dbt_freshness_schema: '{{ target.name }}_ledger'\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_PASSWORD", "hunter2")
    for name, text in (("profiles.yml", PROFILES), ("dbt_project.yml", PROJECT)):
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    return tmp_path


def test_a_profile_with_anchors_and_jinja_saved_on_windows(folder):
    project = Project(folder, given_vars="{who: you}")
    expected = {"type": "postgres", "pass": "hunter2", "port": "5433", "schema": "dev_you"}
    assert project.output == expected
    assert project.var("dbt_freshness_schema") == "dev_ledger"


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("a{{b", "a{{b"),
        ("a{%b", "a{%b"),
        ("{{ fromjson(env_var('LOGIN')).password }}", "hunter2"),
        ("{{ var('unset', none) or 'hunter2' }}{# the default #}", "hunter2"),
    ],
)
def test_a_password_is_read_as_dbt_reads_it(folder, monkeypatch, typed, password):
    monkeypatch.setenv("LOGIN", '{"password": "hunter2"}')
    profiles = {"shop": {"outputs": {"default": {"password": typed}}}}
    (folder / "profiles.yml").write_text(json.dumps(profiles))
    assert Project(folder).output["password"] == password


def test_project_settings_may_depend_on_the_target(folder):
    (folder / "profiles.yml").write_text("shop: {target: ci, outputs: {ci: {dbname: lake}}}")
    (folder / "dbt_project.yml").write_text("profile: shop\ntarget-path: out/{{ target.name }}")
    (folder / "vars.yml").write_text("vars: {dbt_freshness_database: '{{ target.database }}'}")
    assert Project(folder).target_path == folder / "out/ci"
    assert Project(folder).var("dbt_freshness_database") == "lake"


def test_a_var_that_the_hooks_cannot_see_is_refused(folder, capsys):
    scoped = "profile: shop\nvars: {dbt_freshness: {dbt_freshness_schema: ops}}"
    (folder / "dbt_project.yml").write_text(scoped)
    assert execute(["run", "--format=JSON"]) == 2
    assert "Move dbt_freshness_schema to the top level" in capsys.readouterr().err


def test_a_crash_does_not_exit_as_a_breach(monkeypatch, capsys):
    monkeypatch.setattr(cli, "execute", lambda arguments: 1 / 0)
    with pytest.raises(SystemExit, match="3"):
        cli.main()
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--target", "prod"], "needs the environment variable ONLY_SET_IN_PRODUCTION"),
        (["--target", "staging"], "no target 'staging'. It has: dev, prod"),
        (["--project-dir", "nowhere"], "no dbt_project.yml in nowhere"),
        (["--fail-on", "eror"], "not a list of statuses"),
        (["--url", "mysql://me:hunter2@127.0.0.1/shop"], "must start with postgresql://"),
        (["--url", "postgresql://me:a@hunter2@127.0.0.1/shop"], "write @ as %40"),
        (["--url", "postgresql://me:hunter2/a@127.0.0.1/shop"], "write @ as %40"),
        (["--url", "postgresql://me:hunter2%@127.0.0.1/shop"], "write @ as %40"),
        (["--url", "trino://me:hunter2/a@127.0.0.1/shop"], "write @ as %40"),
        (["--url", "trino://me:1?hunter2@127.0.0.1/shop"], "write @ as %40"),
        (["--url", "trino://me:hunter2@127.0.0.1:8080"], "HOST:PORT/CATALOG"),
        (["--url", "trino://me@127.0.0.1/shop?token=hunter2"], "the options access_token"),
        (["orders", "postgresql://me:hunter2@127.0.0.1/shop"], "unexpected extra argument"),
        (["--url", "duckdb:///:memory:"], "in-memory"),
    ],
)
def test_wrong_usage_names_the_cause_and_no_password(folder, capsys, arguments, complaint):
    assert execute(["status", *arguments]) == 2
    error = capsys.readouterr().err
    assert complaint in error
    assert "hunter2" not in error


@pytest.mark.parametrize("line", ["pass: 'hunter2", "pass: '{{ hunter2 }}'", "pass: '{{ hunter2'"])
def test_a_broken_profile_is_not_quoted(folder, capsys, line):
    (folder / "profiles.yml").write_text(f"shop:\n  outputs:\n    default:\n      {line}\n")
    assert execute(["status"]) == 2
    error = capsys.readouterr().err
    assert "profiles.yml" in error
    assert "hunter2" not in error


@pytest.mark.parametrize("path", ["md:shop?motherduck_token=hunter2", "MotherDuck:shop"])
def test_motherduck_is_named_as_unsupported_and_not_opened(folder, capsys, path):
    output = {"type": "duckdb", "path": path}
    (folder / "profiles.yml").write_text(json.dumps({"shop": {"outputs": {"default": output}}}))
    for arguments in (["status"], ["status", f"--url=duckdb:///{path}"]):
        assert execute(arguments) == 2
        error = capsys.readouterr().err
        assert "MotherDuck database, which is not supported" in error
        assert "hunter2" not in error


def test_a_profile_in_the_project_alone_is_not_found_by_dbt_either(folder, monkeypatch, capsys):
    (folder / "models").mkdir()
    monkeypatch.chdir(folder / "models")
    monkeypatch.setenv("HOME", str(folder / "models"))
    assert execute(["status"]) == 2
    assert f"Pass --profiles-dir {folder}." in capsys.readouterr().err


def test_a_mistyped_path_creates_no_database(tmp_path, capsys):
    assert execute(["record", "raw.a", "--system=cron", f"--url=duckdb:///{tmp_path}/typo.db"]) == 3
    assert "There is no DuckDB file" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


@given(st.integers(0, 5000), st.sampled_from(["second", "minute", "hour", "day", "week"]))
def test_every_spelling_of_a_duration(count, unit):
    for text in (f"{count}{unit[0]}", f" {count} {unit.title()}s", f"{count} {unit.upper()}"):
        assert parse_duration(text) == timedelta(**{f"{unit}s": count})


@seed(1)
@given(st.integers(0, 10**9))
def test_a_shown_duration_reads_back_without_its_smaller_units(seconds):
    lost = seconds - parse_duration(format_duration(seconds)).total_seconds()
    assert 0 <= lost < (3600 if seconds >= 86400 else 60 if seconds >= 3600 else 1)


@pytest.mark.parametrize("text", ["60", "1 month", "6M", "-1h", "h", "1h30", "", "9" * 400 + "d"])
def test_what_is_not_a_duration(text):
    with pytest.raises(UsageError):
        parse_duration(text)


def test_durations_show_their_two_largest_units():
    shown = [format_duration(seconds) for seconds in (None, 0, 59.9, 3660, 86401, 273600)]
    assert shown == ["", "0s", "59s", "1h 1m", "1d", "3d 4h"]


@given(st.lists(st.text("aB. '\"é注", min_size=1, max_size=9), min_size=1, max_size=3))
def test_any_quoted_name_reads_back(parts):
    assert split_name(quote(*parts)) == parts


def test_csv_holds_no_formula(capsys):
    texts = ["=1+1", "+a", "-a", "@a", "\t=a", "a\r=b", "a,=b"]
    show([{"name": text, "age": -5} for text in texts], Format.csv)
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out, newline=""))
    assert header == ["name", "age"]
    assert rows == [[f"'{text}", "-5"] for text in texts[:5]] + [[text, "-5"] for text in texts[5:]]


def test_a_table_shows_names_as_they_are_and_no_colour_in_a_pipe(capsys):
    show([{"table": "[bold]" + "x" * 200, "status": "error"}], Format.table)
    shown = capsys.readouterr().out
    assert "[bold]" + "x" * 200 in shown
    assert "\x1b" not in shown


def test_importing_the_module_loads_nothing_else():
    script = (
        "import sys; old = set(sys.modules); import dbt_freshness; print(*sys.modules.keys() - old)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"dbt_freshness"]
