"""The demo, with dbt as a process of its own, as users run it."""

import os
import subprocess

import duckdb

from companion.driver import EXECUTABLE


def test_the_demo_loads_late_rows_and_blames_the_stalled_feed(tmp_path):
    def demo():
        arguments = [EXECUTABLE, "demo", "my demo"]
        environment = {**os.environ, "TZ": "Asia/Tokyo"}
        return subprocess.run(
            arguments, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    result = demo()
    assert result.returncode == 0, result.stderr
    assert "mismatches: none" in result.stderr
    # Four sensors, 1440 hours, one of them offline for 24.
    assert f"from {4 * 1440 - 24} to {4 * 1440} rows" in result.stdout
    lines = {line.split()[0]: line.split()[1:] for line in result.stdout.splitlines() if line}
    assert lines["main.site_costs"][:2] == ["error", "3d"]
    assert lines["main.site_costs"][-1] == lines["energy_dashboard"][-1] == "raw.vendor_prices"
    assert lines["main.site_usage"][0] == "pass"

    assert demo().returncode == 2  # It never overwrites a folder.
    with duckdb.connect(tmp_path / "my demo/demo.duckdb") as connection:
        assert not connection.sql("from raw.readings except all from fct_readings").fetchall()
