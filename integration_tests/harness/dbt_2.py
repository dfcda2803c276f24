"""dbt 2 is a program of its own, so its outcome is read from its log and its run results."""

import json
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

TOOLS = Path(__file__).parents[2] / ".tools"
COMMAND = [TOOLS / "dbt-2/bin/dbt", "--no-version-check"]
ENVIRONMENT = {"LD_LIBRARY_PATH": str(TOOLS / "libduckdb/lib"), "RUST_BACKTRACE": "0"}


def is_chosen():
    return "TEST_DBT_2" in os.environ


def invoke(folder, arguments, environment):
    """The fields of an `Outcome`."""
    results, queries = folder / "target/run_results.json", folder / "logs/query_log.sql"
    queries.unlink(missing_ok=True)
    done = subprocess.run(
        [*COMMAND, *arguments, "--log-format=json"],
        env={**os.environ, **environment, **ENVIRONMENT},
        capture_output=True,
        text=True,
    )
    lines = (done.stdout + done.stderr).splitlines()
    events = [
        json.loads(line)["info"] if line.startswith('{"data"') else {"level": "info", "msg": line}
        for line in lines
    ]
    ran = json.loads(results.read_text()) if results.exists() else {}
    is_own = ran and ran["metadata"]["invocation_id"] in done.stdout
    return {
        "success": done.returncode == 0,
        "log": "\n".join(event["msg"] for event in events if event["level"] != "debug"),
        "warnings": [event["msg"] for event in events if event["level"] == "warn"],
        "statements": queries.read_text().split("-- created_at:")[1:] if queries.exists() else [],
        "nodes": {
            result["unique_id"].split(".")[:3][-1]: _node(result)
            for result in (ran["results"] if is_own else [])
        },
    }


def _node(result):
    """A model that logged a warning has the status `warn` there."""
    is_built = result["status"] == "warn" and not result["unique_id"].startswith("test.")
    return SimpleNamespace(
        **{"message": "", "failures": 0, **result, **({"status": "success"} if is_built else {})}
    )
