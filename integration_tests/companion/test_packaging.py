"""Installs the project as users do, outside the checkout: `pytest -m packaging`."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from companion.driver import EXECUTABLE
from harness.project import DBT, PACKAGE
from manual.pages import example

pytestmark = pytest.mark.packaging

DEMO_SECONDS = 60


def run(*arguments, cwd):
    environment = {**os.environ, "DO_NOT_TRACK": "1"}
    done = subprocess.run(arguments, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder):
    run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
    return folder / "venv/bin"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    listing = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PACKAGE
    )
    for name in listing.split("\0"):
        if (PACKAGE / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PACKAGE / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--message=Test"], ["tag", "tested"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_pip_installs_it_and_the_demo_runs(repository, tmp_path, origin):
    programs = new_environment(tmp_path)
    if origin == "wheel":
        run(programs / "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        requirement = f"{next(tmp_path.glob('*.whl'))}[demo]"
    else:
        # Older releases of pip refuse a URL with no host.
        requirement = f"dbt-freshness[demo] @ git+file://localhost{repository}"
    run(programs / "pip", "install", requirement, cwd=tmp_path)

    started = time.monotonic()
    assert "24 came late" in run(programs / "dbt-freshness", "demo", cwd=tmp_path)
    assert time.monotonic() - started < DEMO_SECONDS


def write_project(folder):
    (folder / "models").mkdir(parents=True)
    (folder / "models/orders.sql").write_text("select 1 as id")
    (folder / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (folder / "profiles.yml").write_text(
        "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb}}}"
    )


def test_the_readmes_steps_add_it_to_a_project(repository, tmp_path):
    programs = new_environment(tmp_path)
    run(programs / "pip", "install", "dbt-core<1.12", "dbt-duckdb", cwd=tmp_path)
    write_project(tmp_path / "my_project")
    steps = example("README.md", "pip install")
    steps = steps.replace("/path/to/this/checkout[postgres]", f"{repository}[duckdb]")
    shown = run("bash", "-ec", f". venv/bin/activate\n{steps}", cwd=tmp_path)
    assert "main.orders" in shown


def test_dbt_deps_installs_the_package_from_git(repository, tmp_path):
    write_project(tmp_path)
    run(EXECUTABLE, "init", "--git", repository.as_uri(), "--revision", "tested", cwd=tmp_path)
    run(DBT, "deps", cwd=tmp_path)
    assert "main.orders" in run(EXECUTABLE, "run", "--warn-error", cwd=tmp_path)
