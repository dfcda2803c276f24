"""Postgres as teams run it: published, behind PgBouncer, with a role, or with few rights."""

import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from companion.driver import command, finish, start
from companion.receiver import Handler, Receiver
from dbt_freshness import Ledger, WarehouseError
from harness.files import model, select_from, sources
from harness.pgbouncer import PROGRAM, pgbouncer
from harness.project import utc
from harness.rows import load, report

pytestmark = pytest.mark.only("postgres")

MART = {"models/mart.sql": model(select_from("raw.a"))}


def feeds(limit):
    settings = {"ingestion_time": "ingested_at", "error_after": limit}
    return {"models/sources.yml": sources(a=settings, b=settings)}


def late_feeds(new_project):
    """Both are three hours old, with a limit of two."""
    project = new_project({**feeds("2h"), **MART})
    for name in "ab":
        load(project, name, "03-10 09:00")
    return project


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


def alert(project, receiver):
    """The events that one call sends."""
    result = command(project, "alert", "--webhook", receiver.url("team"))
    assert result.code == 0, result.err
    return [message["event"] for message in receiver.take()]


@pytest.mark.parametrize("is_published_first", [True, False])
def test_all_works_in_a_database_that_publishes_every_table(
    new_project, receiver, is_published_first
):
    project = late_feeds(new_project)
    publish = "create publication everything for all tables"
    if is_published_first:
        project.query(publish)
    project.dbt("run", "--warn-error")
    assert alert(project, receiver) == ["opened"] * 2
    if not is_published_first:
        project.query(publish)
    assert alert(project, receiver) == []

    project.write(feeds("30d"))
    for day in ("03-01", "03-02"):
        report(project, "legacy.stock", f"{day} 00:00")
    project.dbt("run", "--warn-error", now=utc("03-12 12:00"))
    assert project.current()["a"]["status"] == "pass"
    assert alert(project, receiver) == ["recovered"] * 2
    assert alert(project, receiver) == []
    project.operation("prune", older_than="3d", now=utc("03-12 12:00"))
    assert len(project.ledger("legacy.stock")) == 1


@pytest.fixture(scope="module")
def pooled(new_project, postgres):
    """With one server connection, whatever a client leaves on it reaches the next."""
    if not PROGRAM:
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)("no pgbouncer")
    project = late_feeds(new_project)
    with pgbouncer(postgres, pool_size=1) as project.port:
        project.set_profile(port=project.port, threads=1)
        yield project


def left_on_the_connection(project):
    url = project.warehouse.url().replace(str(project.warehouse.server.port), str(project.port))
    with psycopg.connect(url, autocommit=True) as connection:
        return connection.execute("""
            select current_user,
                (select count(*) from pg_locks where locktype = 'advisory'),
                (select count(*) from pg_prepared_statements),
                (select count(*) from pg_class where relnamespace = pg_my_temp_schema()),
                concat(
                    current_setting('dbt_freshness.error', true),
                    current_setting('dbt_freshness.answers', true),
                    current_setting('dbt_freshness.final_id', true)
                )
        """).fetchone()


def test_behind_pgbouncer_nothing_hangs_or_stays_on_the_connection(pooled, receiver):
    for now in (utc("03-10 12:00"), utc("03-12 12:00")):
        result = command(pooled, "run", "--warn-error", "--fail-on=none", now=now)
        assert (result.code, "mismatches: none" in result.err) == (0, True), result.err

    role = f"transformer_{pooled.warehouse.database}"
    pooled.query(f"create role {role} superuser")
    pooled.set_profile(port=pooled.port, role=role.title())
    assert alert(pooled, receiver) == ["opened"] * 2
    assert alert(pooled, receiver) == []
    owner = "select tableowner from pg_tables where tablename = 'freshness_state_alerts'"
    assert pooled.value(owner) == role
    assert left_on_the_connection(pooled) == ("postgres", 0, 0, 0, "")


def test_behind_pgbouncer_alerts_take_turns_and_a_killed_one_gives_its_up(
    pooled, postgres, receiver, monkeypatch
):
    is_sending, answer = threading.Event(), Handler.do_POST

    def answer_slowly(handler):
        is_sending.set()
        time.sleep(0.5)
        answer(handler)

    monkeypatch.setattr(Handler, "do_POST", answer_slowly)
    with pgbouncer(postgres, pool_size=4) as port:
        pooled.set_profile(port=port)
        killed = start(pooled, "alert", "--webhook", receiver.url("killed"))
        assert is_sending.wait(60)
        killed.kill()
        killed.communicate()
        both = [start(pooled, "alert", "--webhook", receiver.url("both")) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            assert [result.code for result in pool.map(finish, both)] == [0, 0]
        assert (
            pooled.value(f"""
            select count(*) from pg_locks inner join pg_database on database = oid
            where locktype = 'advisory' and datname = '{pooled.warehouse.database}'
        """)
            == 0
        )
    assert sum(message["channel"] == "both" for message in receiver.take()) == 2


def test_a_quoted_role_keeps_its_case_and_a_missing_one_is_named(pooled):
    role = f"Reader {pooled.warehouse.database}"
    pooled.query(f'create role "{role}" superuser')
    pooled.set_profile(role=f'"{role}"')
    assert command(pooled, "status", "--fail-on=none").code == 0
    pooled.set_profile(role="Nobody_Here")
    assert 'role "nobody_here" does not exist' in command(pooled, "status").err


def test_a_refused_report_shows_no_value(pooled):
    pooled.query("""
        create function check_it() returns trigger language plpgsql
        as 'begin raise exception ''not for alice@example.com''; end';
        create trigger checked before insert on freshness.tbl_freshness
        for each row execute function check_it()
    """)
    with pytest.raises(WarehouseError, match="RaiseException") as raised:
        Ledger(pooled.warehouse.url(), system="cron").record("raw.a")
    assert "alice" not in str(raised.value)


def test_a_narrow_role_builds_and_is_told_each_remedy_in_turn(new_project):
    project = late_feeds(new_project)
    role = f"narrow_{project.warehouse.database}"
    project.query(f"""
        create role {role} login;
        create schema analytics authorization {role};
        grant usage on schema raw to {role};
        grant select on all tables in schema raw to {role};
        revoke usage on language plpgsql from public
    """)
    project.set_profile(user=role)
    run = project.dbt("build")
    (warning,) = run.warnings
    assert run.status("mart") == "success"
    project.query(warning.split("`")[1])

    (warning,) = project.dbt("build").warnings
    assert "permission" in warning and "`dbt-freshness init`" in warning
    printed = command(project, "init", "--dry-run").out.replace("dbt_role", role)
    for_ledger, for_views = re.findall("-- (create schema.*)", printed)
    project.query(for_ledger)

    (warning,) = project.dbt("build").warnings
    assert "views" in warning and "must own" in warning
    assert len(project.ledger("mart")) == 1
    project.query(for_views)
    project.dbt("build", "--warn-error")
    assert project.current()["mart"]["fresh_at"] == utc("03-10 09:00")
