"""`init` on project files as people write and save them. It needs no dbt and no database."""

import pytest
import yaml

from dbt_freshness.cli import execute

HOOK = "{{ dbt_freshness.record() }}"
HEAD = "name: 'shop'   # the project\nprofile: shop\n\n"
PROFILES = """
shop:
  target: prod
  outputs:
    prod: {type: postgres, host: localhost, password: hunter2, schema: "{{ env_var('S', 'mart') }}"}
"""


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, text in {"profiles.yml": PROFILES, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return execute(["init", *arguments])

    return run


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def load(path):
    return yaml.safe_load(path.read_bytes())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param("", f'models:\n  +post-hook: "{HOOK}"\n', id="no models section"),
        pytest.param(
            "models:\n    # All of ours.\n    shop:\n        +tags: [a,  b]\n",
            f'models:\n    +post-hook: "{HOOK}"\n'
            "    # All of ours.\n    shop:\n        +tags: [a,  b]\n",
            id="four spaces and a comment",
        ),
        pytest.param(
            "models:\n  +post-hook: 'analyze {{ this }}'\n\n# Mine.\nvars: {}\n",
            f"models:\n  +post-hook: ['analyze {{{{ this }}}}', \"{HOOK}\"]\n"
            "\n# Mine.\nvars: {}\n",
            id="one hook",
        ),
        pytest.param(
            "models:\n  post_hook:\n    - select 1  # why\n\n# Mine.\nvars: {}\n",
            f'models:\n  post_hook:\n    - select 1  # why\n    - "{HOOK}"\n'
            "\n# Mine.\nvars: {}\n",
            id="a list of hooks",
        ),
        pytest.param(
            "models:\n  +tags: [\n    a,  # first\n    b\n  ]\nvars:\n      on_call: True\n",
            f'models:\n  +post-hook: "{HOOK}"\n'
            "  +tags: [\n    a,  # first\n    b\n  ]\nvars:\n      on_call: True\n",
            id="what a YAML writer would tidy",
        ),
        pytest.param(
            "models:\n  +materialized: table\n",
            f'models:\n  +post-hook: "{HOOK}"\n  dbt_freshness:\n'
            "    +materialized: freshness_view\n  +materialized: table\n",
            id="a materialization for all models",
        ),
        pytest.param(
            f'models:\n  shop:\n    +post-hook: "{HOOK}"\n',
            f'models:\n  shop:\n    +post-hook: "{HOOK}"\n',
            id="the hook is there already",
        ),
    ],
)
@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "# Ours.\r---\r" + text.replace("\n", "\r"),
    ],
    ids=["plain", "windows", "a heading and bare carriage returns"],
)
def test_only_the_new_lines_change(init, tmp_path, before, after, saved):
    assert init({"dbt_project.yml": saved(HEAD + before)}) == 0
    assert (tmp_path / "dbt_project.yml").read_bytes() == saved(HEAD + after).encode()


@pytest.mark.parametrize(
    ("models", "earlier_hooks"),
    [
        ("models:\n", []),
        ("models: {}\n", []),
        ("models: {+post-hook: a}\n", ["a"]),
        ("models:\n  +post-hook:\n", []),
        ("models:\n  +post-hook: [a, b]\n", ["a", "b"]),
        ("models:\n  +post-hook: |\n    a\n    # b\n", ["a\n# b\n"]),
        ("models:\n  +post-hook:\n  - |\n    a\n    # b\n", ["a\n# b\n"]),
        ("models:\n  +post-hook: >\n    a\n    b\n", ["a b\n"]),
        (
            "models:\n  +post-hook:\n    sql: a\n    transaction: false\n",
            [{"sql": "a", "transaction": False}],
        ),
        ("models:\n  +pre-hook: &both [a]\n  +post-hook: *both\n", ["a"]),
        ("models:\n  +post-hook: &both [a]\n  +pre-hook: *both\n", ["a"]),
        ("vars:\n  base: &base\n    +post-hook: [a]\nmodels:\n  <<: *base\n", ["a"]),
        ("vars:\n  base: &base\n    +tags: [a]\nmodels:\n  <<: *base\n", []),
        ("models:\n  +enabled: \"{{ env_var('ON', 'yes') }}\"\n  +full_refresh: no\n...\n", []),
    ],
)
def test_the_hook_comes_last_and_nothing_else_changes(init, tmp_path, models, earlier_hooks):
    expected = yaml.safe_load(HEAD + models)
    hooks = [*earlier_hooks, HOOK]
    assert init({"dbt_project.yml": HEAD + models + "# The end.\n"}) == 0

    result = load(tmp_path / "dbt_project.yml")
    assert result["models"].pop("+post-hook") in (hooks, *([HOOK] if not earlier_hooks else []))
    expected["models"] = {k: v for k, v in (expected["models"] or {}).items() if k != "+post-hook"}
    assert result == expected
    assert "# the project" in (tmp_path / "dbt_project.yml").read_text()


def test_seeds_and_snapshots_get_the_hook_only_where_they_exist(init, tmp_path):
    init({"dbt_project.yml": HEAD + "seed-paths: [data]\n"})
    assert not {"seeds", "snapshots"} & load(tmp_path / "dbt_project.yml").keys()

    init({"data/a.csv": "a\n1\n", "models/history.yml": "snapshots:\n  - name: a\n"})
    project = load(tmp_path / "dbt_project.yml")
    assert project["seeds"] == project["snapshots"] == {"+post-hook": HOOK}


def test_it_shows_the_changes_and_grants_and_repeats_as_a_no_op(init, tmp_path, capsys):
    files = {"dbt_project.yml": HEAD + "macro-paths: [jinja]\nvars: {dbt_freshness_schema: ops}\n"}
    assert init(files, "--dry-run") == 0
    assert {path.name for path in contents(tmp_path)} == {"dbt_project.yml", "profiles.yml"}
    shown = capsys.readouterr().out
    assert f'+  +post-hook: "{HOOK}"' in shown
    assert 'grant select, insert on "ops".tbl_freshness' in shown
    assert 'grant usage on schema "mart_freshness"' in shown
    assert "hunter2" not in shown

    init({})
    assert len(next(tmp_path.glob("jinja/*.sql")).read_text().splitlines()) == 3
    assert load(tmp_path / "vendor/dbt_freshness/dbt_project.yml")["name"] == "dbt_freshness"
    first = contents(tmp_path)
    assert init({}) == 0
    assert contents(tmp_path) == first
    assert "Nothing was changed" in capsys.readouterr().err


def test_repeating_it_upgrades_the_copy_of_the_package(init, tmp_path):
    init({"dbt_project.yml": HEAD})
    first = contents(tmp_path)
    init({"vendor/dbt_freshness/macros/from_an_older_version.sql": "{# #}"})
    assert contents(tmp_path) == first


@pytest.mark.parametrize(
    ("files", "edited"),
    [
        ({"packages.yml": "# Ours.\npackages:\n- package: a/b\n  version: 1.10\n"}, "packages.yml"),
        ({"packages.yml": "# Ours.\n"}, "packages.yml"),
        ({"packages.yml": "# Ours.\npackages: []"}, "packages.yml"),
        ({"dependencies.yml": "# Ours.\npackages:\n  - local: other\n"}, "dependencies.yml"),
        (
            {"dependencies.yml": "projects: []\n", "packages.yml": "# Ours.\npackages:\n"},
            "packages.yml",
        ),
    ],
)
def test_the_package_joins_the_file_that_lists_packages(init, tmp_path, files, edited):
    earlier = (yaml.safe_load(files[edited]) or {}).get("packages") or []
    assert init({"dbt_project.yml": HEAD, **files}, "--git", "/repo", "--revision", "1.0") == 0
    assert load(tmp_path / edited)["packages"] == [*earlier, {"git": "/repo", "revision": "1.0"}]
    assert (tmp_path / edited).read_text().startswith("# Ours.\n")
    assert not (tmp_path / "vendor").exists()

    first = contents(tmp_path)
    init({}, "--git", "/repo", "--revision", "1.0")
    assert contents(tmp_path) == first


@pytest.mark.parametrize(
    "entry",
    [
        "git: https://{{ env_var('GIT_TOKEN') }}@example.com/team/DBT-Freshness.git",
        "local: \"{{ env_var('DBT_FRESHNESS_PATH') }}\"",
    ],
)
def test_the_package_is_not_listed_twice(init, tmp_path, entry):
    listed = f"\ufeffpackages:\r\n  - {entry}\r\n"
    assert init({"dbt_project.yml": HEAD, "packages.yml": listed}) == 0
    assert (tmp_path / "packages.yml").read_bytes() == listed.encode()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name: a\nmodels:\n\t+tags: a\n", "not valid YAML at line 3"),
        ("name: a\nmodels: [a]\n", "`models` in dbt_project.yml must hold"),
        ("name: a\nmodels: {}\nmodels: {}\n", 'duplicate key "models"'),
    ],
)
def test_a_broken_project_is_left_alone(init, tmp_path, capsys, text, complaint):
    assert init({"dbt_project.yml": text}) == 2
    assert complaint in capsys.readouterr().err
    assert {path.name for path in contents(tmp_path)} == {"dbt_project.yml", "profiles.yml"}


def test_another_packages_seeds_and_models_get_the_hook_too(init, tmp_path):
    scoped = f'models:\n  shop:\n    +post-hook: "{HOOK}"\n'
    files = {"dbt_packages/other/seeds/codes.csv": "a\n", "dbt_packages/other/models/m.sql": ""}
    assert init({"dbt_project.yml": HEAD + scoped, **files}) == 0
    project = load(tmp_path / "dbt_project.yml")
    assert project["models"]["+post-hook"] == project["seeds"]["+post-hook"] == HOOK
