"""A smoke test on the alpha of dbt 2: `make test-dbt2`. When it passes, change the README."""

import os
import subprocess

import pytest

from harness.files import model
from harness.project import PACKAGE

pytestmark = [pytest.mark.dbt2, pytest.mark.only("duckdb")]

FILES = {"models/mart.sql": model("select 1 as n", error_after="1h")}


def run_dbt_2(project):
    libraries = {"LD_LIBRARY_PATH": str(PACKAGE / ".tools/libduckdb/lib")}
    done = subprocess.run(
        [PACKAGE / ".tools/dbt-2/bin/dbt", "run", "--no-version-check"],
        env={**os.environ, **project.environment(), **libraries},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_builds_the_project_without_the_package(new_project):
    project = new_project(FILES, models={})
    project.write(
        dict.fromkeys(["packages.yml", "dbt_packages/dbt_freshness", "macros/strategy.sql"])
    )
    run_dbt_2(project)
    assert project.value("select n from analytics.mart") == 1


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="its Jinja refuses the macros")
def test_it_records_a_build(new_project):
    project = new_project(FILES)
    run_dbt_2(project)
    assert len(project.ledger("mart")) == 1
    assert project.current()["mart"]["status"] == "pass"
