"""dbt-core 1.12 can hand its parsing to dbt 2."""

from importlib.metadata import version

import pytest

from harness.files import model

pytestmark = [
    pytest.mark.only("duckdb"),
    pytest.mark.skipif(not version("dbt-core").startswith("1.12"), reason="needs dbt-core 1.12"),
]


def test_the_project_parses(new_project):
    project = new_project({"models/mart.sql": model("select 1 as n", error_after="1h")})
    process = project.start_dbt("ls", "--use-v2-parser", "--resource-type=model", "--output=name")
    output, _ = process.communicate()
    assert process.returncode == 0, output
    assert {"mart", "freshness_current"} <= set(output.split())
