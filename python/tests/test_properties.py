"""Settings written into YAML as people lay it out and save it. It needs no dbt and no database."""

import resource

import pytest
import yaml

from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import UsageError
from dbt_freshness.install.properties import settings_edits
from dbt_freshness.install.yaml_edit import Remarked

MODEL = {
    "name": "b",
    "resource_type": "model",
    "source_name": None,
    "version": None,
    "package_name": "shop",
    "patch_path": "shop://a.yml",
    "original_file_path": "b.sql",
}
SOURCE = {**MODEL, "resource_type": "source", "source_name": "raw"}
SAVED = {
    "plain": str,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "bare carriage returns": lambda text: "# Ours: é😀\r---\r" + text.replace("\n", "\r"),
}


@pytest.fixture
def write(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: shop\n")

    def write_(text, settings, node=MODEL):
        (tmp_path / "a.yml").write_bytes(text.encode())
        for edit in settings_edits(Project(tmp_path), [(node, settings)]):
            edit.save()
        return (tmp_path / "a.yml").read_bytes().decode()

    return write_


def side(diff, dropped):
    return "".join(line[1:] + "\n" for line in diff.splitlines()[1:] if line[:1] != dropped)


CASES = {
    "lists that are not laid out alike": (
        SOURCE,
        {"k": Remarked("6h", "why")},
        """
 sources:
 - name: raw   # ours
   tables:
       -   name: a
       -   name: 'b'\t# tab
           description: >
               Folded 😀
               # text
+          config:
+            meta:
+              k: 6h  # why

           # Its columns.
           columns: [ {name: x},
              {name: y} ]
       -   name: c""",
    ),
    "a value and its comment": (
        MODEL,
        {"k": "6h", "m": None, "e": "a: #b"},
        """
 models:
   - name: b
     meta:
-      k:   "1h"   # agreed
+      k:   6h   # agreed
-      m: {data_age: 1h}
+      m: null
-      e:
+      e: "a: #b"

   # The next.
   - name: c""",
    ),
    "the parts of a map": (
        MODEL,
        {"k": {"days": ["mon", "tue"], "at": ["16:00"], "max_age": "4h"}},
        """
 models:
     - name: b
       config:
           meta:
               k:
                   days:
                   - mon  # always
+                  - tue
-                  grace: 1h
-                  at: 15:00  # Paris
+                  at: ["16:00"]  # Paris
+                  max_age: 4h
               owner: me""",
    ),
    "a map that is emptied": (
        MODEL,
        {"k": None},
        """
 models:
   - name: b
     meta:
-      k:  # agreed
-        days: [mon]  # of the days
-        grace: 1h  # of the grace
+      k: null  # agreed
       # Ours.
       owner: me""",
    ),
    "brackets": (
        MODEL,
        {"k": {"b": 2, "c": 3}, "n": "1d"},
        """
 models:
-  - {name: b, config: {meta: {k: {a: 1, b: 2}}}}  # short
+  - {name: b, config: {meta: {k: {b: 2, c: 3}, "n": 1d}}}  # short""",
    ),
    "an empty key": (
        MODEL,
        {"k": "6h"},
        """
 models:
   - name: b
     config:  # none yet
+      meta:
+        k: 6h
   - name: c""",
    ),
    "an alias": (
        MODEL,
        {"k": "6h"},
        """
 models:
   - name: a
     meta: &usual {k: 1h, owner: me}
   - name: b
-    meta: *usual  # as a
+    meta:
+      <<: *usual  # as a
+      k: 6h""",
    ),
    "an anchor that others use": (
        MODEL,
        {"k": "6h"},
        """
 models:
   - name: b
-    meta: &usual
-      k: 1h  # agreed
+    meta:
+      <<: &usual
+        k: 1h  # agreed
+      k: 6h
   - name: c
     meta: *usual""",
    ),
    "one version": (
        {**MODEL, "version": 2},
        {"k": "6h"},
        """
 models:
   - name: b
     versions:
       - v: 1
       - v: 2
+        config:
+          meta:
+            k: 6h""",
    ),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=list(SAVED))
@pytest.mark.parametrize(("node", "settings", "diff"), CASES.values(), ids=list(CASES))
def test_only_the_settings_lines_change(write, node, settings, diff, saved):
    assert write(saved(side(diff, "+")), settings, node) == saved(side(diff, "-"))


def test_what_a_whole_entry_merges_in_stays_as_it_is_for_the_others(write):
    text = "models:\n- &a\n  name: a\n  config: {meta: {k: 1h, o: me}}\n- <<: *a\n  name: b"
    for name, limits in (("a", ["6h", "1h"]), ("b", ["1h", "6h"])):
        models = yaml.safe_load(write(text, {"k": "6h"}, {**MODEL, "name": name}))["models"]
        assert [each["config"]["meta"] for each in models] == [{"k": k, "o": "me"} for k in limits]


def test_a_name_that_jinja_makes_is_left_to_a_person(write):
    with pytest.raises(UsageError, match="does not have the name b as plain text"):
        write("models:\n  - name: \"{{ var('b') }}\"\n", {"k": "6h"})


def test_only_yaml_inside_the_project_is_written(tmp_path):
    root = tmp_path / "project"
    (root / "dbt_packages").mkdir(parents=True)
    (root / "dbt_project.yml").write_text("name: shop\n")
    for real in (tmp_path / "shared.yml", root / "dbt_packages/theirs.yml", root / "notes.txt"):
        real.write_text("models:\n  - name: b\n")
        (root / "a.yml").unlink(missing_ok=True)
        (root / "a.yml").symlink_to(real)
        with pytest.raises(UsageError, match="only the project's own YAML"):
            settings_edits(Project(root), [(MODEL, {"k": "6h"})])


def test_a_write_that_fails_halfway_leaves_the_file_as_it_was(write, tmp_path):
    text = "models:\n  - name: b\n  - name: c\n"
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(text), usual[1]))  # As on a full disk.
    try:
        with pytest.raises(UsageError) as refusal:
            write(text, {"k": "6h"})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (tmp_path / "a.yml").read_text() == text
    assert f"Cannot write {tmp_path / 'a.yml'}: " in str(refusal.value)
    assert {path.name for path in tmp_path.iterdir()} == {"a.yml", "dbt_project.yml"}


def test_a_file_keeps_its_mode_and_the_link_to_it(write, tmp_path):
    (real := tmp_path / "real.yml").touch(0o600)
    (tmp_path / "a.yml").symlink_to(real)
    write("models:\n  - name: b\n", {"k": "6h"})
    assert "k: 6h" in real.read_text() and real.stat().st_mode & 0o777 == 0o600
