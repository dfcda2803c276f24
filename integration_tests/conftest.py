"""Fixtures. A test that takes `engine` or `new_project` runs on each of `--engines`."""

import os

import pytest

from harness import dbt_2, postgres_server
from harness.caches import speed_up_dbt
from harness.project import Project
from harness.trino_server import TrinoServer
from harness.warehouses import DuckDB, Postgres, Trino


@pytest.fixture(scope="session")
def postgres():
    if not postgres_server.find_binaries():
        stop = pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip
        stop(postgres_server.NO_BINARIES)
    with postgres_server.PostgresServer() as server:
        yield server


@pytest.fixture(scope="module")
def engine(request):
    return request.param


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        engines = metafunc.config.option.engines.split(",")
        metafunc.parametrize("engine", engines, indirect=True, scope="module")


@pytest.fixture(scope="module")
def new_project(engine, request, tmp_path_factory):
    """Make a Project: on a new database, unless it is given another project's warehouse."""

    def make(files, warehouse=None, **options):
        folder = tmp_path_factory.mktemp("project")
        if warehouse is None and engine == "duckdb":
            warehouse = DuckDB(folder)
        elif warehouse is None and engine == "trino":
            warehouse = Trino(TrinoServer(os.environ["TEST_TRINO"]))
            request.addfinalizer(warehouse.drop)
        elif warehouse is None:
            warehouse = Postgres(request.getfixturevalue("postgres"))
        return Project(folder, warehouse, files, **options)

    return make


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Honour the markers `only` and `not_on`, and keep a module's project on one worker."""
    kept = []
    for item in items:
        engine = getattr(item, "callspec", None) and item.callspec.params.get("engine")
        only = item.get_closest_marker("only")
        for exception in item.iter_markers("not_on"):
            place, reason = exception.args
            if place == engine or (place == "dbt 2" and dbt_2.is_chosen()):
                item.add_marker(pytest.mark.skip(f"not on {place}: {reason}"))
        if not only or engine in only.args:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.stem}-{engine}"))
            kept.append(item)
    items[:] = kept


def pytest_configure(config):
    speed_up_dbt()
    config.addinivalue_line("markers", "only(engine): the behaviour exists on one engine alone")
    config.addinivalue_line("markers", "not_on(engine, reason): an exception, also of 'dbt 2'")
    # All of xdist's processes share one cluster.
    if "trino" in config.getoption("engines", "") and "TEST_TRINO" not in os.environ:
        server = TrinoServer().__enter__()
        config.add_cleanup(server.__exit__)
        os.environ["TEST_TRINO"] = server.address
