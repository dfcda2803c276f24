"""The demo, with dbt as a process of its own, as users run it."""

import os
import subprocess
import sys

import duckdb

from companion.dbt_starts import DbtStarts
from companion.driver import EXECUTABLE


def test_the_demo_loads_late_rows_and_blames_the_stalled_feed(tmp_path):
    starts = DbtStarts(tmp_path)

    def demo():
        arguments = [EXECUTABLE, "demo", "my demo"]
        environment = {**os.environ, **starts.variables, "TZ": "Asia/Tokyo"}
        return subprocess.run(
            arguments, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    result = demo()
    assert result.returncode == 0, result.stderr
    assert "mismatches: none" in result.stderr
    assert starts.environments == [sys.prefix]
    # Four sensors, 1440 hours, one of them offline for 24.
    assert f"from {4 * 1440 - 24} to {4 * 1440} rows" in result.stdout
    lines = {line.split()[0]: line.split()[1:] for line in result.stdout.splitlines() if line}
    assert lines["main.site_costs"][:2] == ["error", "3d"]
    assert lines["main.site_costs"][-1] == lines["energy_dashboard"][-1] == "raw.vendor_prices"
    assert lines["main.site_usage"][0] == "pass"

    assert demo().returncode == 2  # It never overwrites a folder.
    with duckdb.connect(tmp_path / "my demo/demo.duckdb") as connection:
        assert not connection.sql("from raw.readings except all from fct_readings").fetchall()

        assert_the_simulated_history(connection)
    assert result.stdout.splitlines()[-1].split()[:2] == ["dbt-freshness", "ui"]
    assert "my demo/report.html" in result.stdout
    assert "a demo on simulated data</h1>" in (tmp_path / "my demo/report.html").read_text()


def assert_the_simulated_history(connection):
    def column(sql):
        return [value for (value,) in connection.sql(sql).fetchall()]

    connection.execute("use main_freshness")
    insights = column("""
        select avg_time_to_insight_seconds from freshness_daily
        where fqn = 'demo.main.site_usage' order by day
    """)
    assert len(insights) >= 60
    assert insights[-3] < insights[2] / 3  # The pipeline got faster.
    assert column("""
        select weekday from freshness_arrivals
        where fqn = 'demo.raw.work_orders' and days_with_loads > 0 order by weekday
    """) == [1, 2, 3, 4, 5]
    # The outage is the longest gap between two deliveries, of which two hours are allowed.
    (gap, *_) = column("""
        select ingested_at - lag(ingested_at) over (order by ingested_at) as gap
        from raw.readings order by gap desc
    """)
    outages = "select duration_seconds from freshness_incidents where fqn = 'demo.raw.readings'"
    assert column(outages) == [gap.total_seconds() - 2 * 3600]
    assert column(outages.replace("duration_seconds", "is_excused")) == [True]
    assert column("select distinct fqn from freshness_notes") == ["demo.raw.readings"]
    assert "demo.main.site_usage" in column(
        "select root_cause_fqn from freshness_incidents where cause = 'pipeline'"
    )
    assert column("select sum(rows_after - rows_before) from freshness_restatements") == [24]
