"""Installs the project as users do, outside the checkout: `pytest -m packaging`."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from companion.driver import EXECUTABLE
from harness.project import DBT, PACKAGE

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


def test_dbt_deps_installs_the_package_from_git(repository, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/orders.sql").write_text("select 1 as id")
    (tmp_path / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (tmp_path / "profiles.yml").write_text(
        "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb}}}"
    )
    run(EXECUTABLE, "init", "--git", repository.as_uri(), "--revision", "tested", cwd=tmp_path)
    run(DBT, "deps", cwd=tmp_path)
    assert "main.orders" in run(EXECUTABLE, "run", "--warn-error", cwd=tmp_path)
