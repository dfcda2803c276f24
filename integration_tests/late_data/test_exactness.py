"""After a run the table is what a rebuild gives, or the model has failed and changed nothing."""

import pytest

from harness import dbt_2
from late_data.cases import ALWAYS_REFUSED, EXACT, KEPT, REFUSED
from late_data.rebuilds import AS_IF_LARGE, Rebuilds

CASES = EXACT | REFUSED | {name: case for name, (case, _) in (KEPT | ALWAYS_REFUSED).items()}


def variants(name):
    return {"": {}, "_deleting": {"on_missing_rows": "delete"}} if name in REFUSED else {"": {}}


@pytest.fixture(scope="module", params=[{}, AS_IF_LARGE], ids=["small", "large"])
def builds(new_project, request):
    return Rebuilds(new_project, CASES, variants, vars=request.param).play().builds


@pytest.mark.parametrize("name", [*EXACT, *(f"{name}_deleting" for name in REFUSED)])
def test_every_run_leaves_what_a_rebuild_gives(builds, name):
    if name == "filter_under_is_incremental" and dbt_2.is_chosen():
        assert builds[name][-1].is_refused
        pytest.skip("not on dbt 2: is_incremental() cannot be turned off, so it is refused")
    for build in builds[name]:
        assert build.is_exact, build


@pytest.mark.parametrize("name", REFUSED)
def test_rows_that_no_longer_come_back_fail_the_model(builds, name):
    *earlier, last = builds[name]
    assert all(build.is_exact for build in earlier)
    assert last.is_refused, last
    for words in ["1 stored row(s) in 1 partition(s) (2026-03-0", "unique_key", "final_after"]:
        assert words in last.error
    assert "on_missing_rows" in last.error


@pytest.mark.parametrize("name", KEPT)
def test_rows_that_the_query_leaves_out_by_design_stay(builds, name):
    assert not [build.error for build in builds[name] if build.error]
    assert sorted(row[0] for row in builds[name][-1].after.elements()) == KEPT[name][1]


@pytest.mark.parametrize("name", ALWAYS_REFUSED)
def test_a_query_that_cannot_stand_for_the_table_takes_nothing_from_it(builds, name):
    assert builds[name][-1].is_refused, builds[name][-1]
    assert ALWAYS_REFUSED[name][1] in builds[name][-1].error
