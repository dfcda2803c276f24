"""On Trino a run's build rows wait for its end. `verify` names the builds that never got theirs."""

import pytest

from companion.driver import command
from harness.files import model

pytestmark = pytest.mark.only("trino")

FILES = {
    "models/first.sql": model("select 1 as id"),
    "models/last.sql": """
        {{ config(materialized='table') }}
        {% if execute and var('trouble', '') == 'hang' %}
            {% for _ in range(100000) %}{% for _ in range(100000) %}{% endfor %}{% endfor %}
        {% elif execute and var('trouble', '') == 'move the ledger' %}
            {% do run_query('alter table freshness.tbl_freshness rename to freshness.moved') %}
        {% endif %}
        select * from {{ ref('first') }}""",
    "models/other.sql": model("select 1 as id"),
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    project.dbt("run", "--select", "other", now=None)
    return project


def missing_rows(project):
    result = command(project, "verify", "--format=json")
    assert result.code == (1 if result.rows else 0), result.err
    return [(row["node"].removeprefix("model.shop."), row["check"]) for row in result.rows]


def test_a_killed_run(project):
    with project.start_dbt("run", "--select", "+last", "--vars", "trouble: hang", now=None) as dbt:
        is_built = any("OK created" in line for line in dbt.stdout)
        dbt.kill()
    assert is_built and project.ledger("first") == []
    assert missing_rows(project) == [("first", "rows")]

    # This run leaves no results either, but its row is there.
    project.dbt("run", "--select", "first", "--no-write-json", now=None)
    assert missing_rows(project) == []


def test_a_failed_insert(project):
    outcome = project.dbt("run", "--select", "+last", vars={"trouble": "move the ledger"}, now=None)
    project.query("alter table freshness.moved rename to freshness.tbl_freshness")
    assert "not recorded" in " ".join(outcome.warnings)
    assert missing_rows(project) == [("first", "rows"), ("last", "rows")]
