"""How a command starts and stops dbt, shown with a stand-in that runs a given script."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from dbt_freshness.dbt.process import _python_of

IMPORTS = "import sys\nfrom dbt.cli.main import cli\n"
LAUNCHER = IMPORTS + "sys.exit(cli())\n"
WRAPPER = IMPORTS + "cli()\n"
STAND_IN = """
import os, sys, time

def cli(*arguments, **options):
    exec(os.environ["SCRIPT"])
    sys.exit(0)

cli.main = cli
"""
CANCELLING = """
try:
    print("started", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    print("cancelled")
"""
either_dbt = pytest.mark.parametrize("dbt", [LAUNCHER, WRAPPER], ids=["launcher", "wrapper"])


@contextmanager
def building(folder, dbt, script):
    files = {
        "dbt_project.yml": "{name: shop, vars: {dbt_freshness_enabled: false}}",
        "profiles.yml": "",
        "dbt/__init__.py": "",
        "dbt/deprecations.py": "def reset_deprecations(): ...",
        "dbt/cli/main.py": STAND_IN,
        "bin/dbt": f"#!{sys.executable}\n{dbt}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "bin/dbt").chmod(0o755)
    variables = {"DBT_FRESHNESS_DBT": "bin/dbt", "PYTHONPATH": str(folder), "SCRIPT": script}
    with subprocess.Popen(
        [Path(sys.executable).with_name("dbt-freshness"), "run"],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            yield command
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)


@either_dbt
@pytest.mark.parametrize(
    ("send", "number", "code", "last_words"),
    [
        (os.killpg, signal.SIGINT, 130, "cancelled"),
        (os.kill, signal.SIGINT, 130, "cancelled"),
        (os.kill, signal.SIGTERM, -signal.SIGTERM, ""),
    ],
    ids=["Ctrl-C", "interrupted alone", "terminated alone"],
)
def test_a_signal_stops_dbt(tmp_path, dbt, send, number, code, last_words):
    with building(tmp_path, dbt, CANCELLING) as command:
        assert "started\n" in command.stderr
        send(command.pid, number)
        _, said = command.communicate(timeout=20)  # dbt holds this pipe for as long as it lives.
    assert (command.returncode, said.strip()) == (code, last_words)


@either_dbt
@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("assert sys.stdin.read() == ''", 0),
        ("sys.exit(2)", 3),
        ("os.kill(os.getpid(), 9) if os.fork() else time.sleep(60)", 3),
    ],
    ids=["reads its input", "fails", "is killed and leaves a child"],
)
def test_the_command_ends_with_dbt(tmp_path, dbt, script, code):
    with building(tmp_path, dbt, script) as command:
        assert command.wait(timeout=20) == code


@pytest.mark.parametrize(
    ("script", "is_launcher"),
    [
        (Path(sys.executable).with_name("dbt").read_text(), True),
        (
            "import re\nimport sys\n\nfrom dbt.cli.main import cli\n\nif __name__ == '__main__':\n"
            "    sys.argv[0] = re.sub(r'(-script\\.pyw|\\.exe)?$', '', sys.argv[0])\n"
            "    sys.exit(cli())\n",
            True,
        ),
        (LAUNCHER.replace("import sys", "import sys, os\nos.environ['DBT_TARGET'] = 'ci'"), False),
        (IMPORTS + "sys.argv += ['--target', 'ci']\nsys.exit(cli())\n", False),
    ],
    ids=["as installed", "pip and conda", "sets a variable", "adds an argument"],
)
def test_only_a_plain_launcher_is_bypassed(tmp_path, script, is_launcher):
    (tmp_path / "dbt").write_text(f"#!/usr/bin/python3\n{script}")
    assert bool(_python_of(tmp_path / "dbt")) == is_launcher
