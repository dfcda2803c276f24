"""Runs `dbt-freshness` on a harness project."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from dbt_freshness import cli
from dbt_freshness.dbt.process import DbtProcess
from dbt_freshness.dbt.worker import Worker

EXECUTABLE = Path(sys.executable).with_name("dbt-freshness")


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


def command(project, *arguments, now=None):
    """In this process, and real dbt with it, which saves both their start-up times."""

    environment = {"DBT_LOG_LEVEL_FILE": "none", "DBT_USE_COLORS": "false"}
    with (
        mock.patch.dict(os.environ, project.environment(now) | environment),
        mock.patch.object(DbtProcess, "invoke", Worker().invoke),
        mock.patch.object(sys, "argv"),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        code = cli.execute([str(argument) for argument in arguments])
    return Result(code, out.getvalue(), err.getvalue())


def start(project, *arguments, **environment):
    """As a process of its own, on the real clock."""
    return subprocess.Popen(
        [EXECUTABLE, *arguments],
        env={**os.environ, **project.environment(now=None), **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    out, err = process.communicate(timeout=120)
    return Result(process.returncode, out, err)


def as_stored(project, name):
    """Trino has every name in lower case, also one in quotes."""
    return name.lower() if project.warehouse.engine == "trino" else name


def url_of(project):
    warehouse = project.warehouse
    return f"duckdb:///{warehouse.path}" if warehouse.engine == "duckdb" else warehouse.url()


@contextmanager
def held_by_another_process(path, read_only=False):
    script = f"import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only={read_only})"
    script += "; print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as holder:
        holder.stdout.readline()
        try:
            yield holder.pid
        finally:
            holder.communicate(b"\n")
