"""Each state table is written by the one file that docs/architecture.md names. Needs no dbt."""

import re

from harness.project import PACKAGE

MACROS = PACKAGE / "macros"
SECTION = (PACKAGE / "docs/architecture.md").read_text().split("## The state tables")[1]
WRITERS = {
    name: path
    for names, path in re.findall(r"(?m)^\| (`.*?) \|.*`(\S+\.sql)` \|$", SECTION.split("\n## ")[0])
    for name in re.findall(r"\w+", names)
}
WRITE = re.compile(r'(?:\b_store\(\s*|(?:update|into|delete from) \{\{ [\w.]*state\()"(\w+)"')
SETTING_UP = {"storage/install.sql", "storage/migration.sql", "storage/moves.sql"}


def test_every_table_is_listed():
    defined = re.findall(r'(?m)^ {8}"(\w+)": \{', (MACROS / "storage/tables.sql").read_text())
    assert sorted(WRITERS) == sorted(defined) != []
    assert all((MACROS / path).exists() for path in WRITERS.values())


def test_no_other_file_writes_it():
    writes = {
        (name, path.relative_to(MACROS).as_posix())
        for path in MACROS.rglob("*.sql")
        for name in WRITE.findall(path.read_text())
    }
    others = {(name, path) for name, path in writes if path not in {WRITERS[name], *SETTING_UP}}
    assert len(writes) >= len(WRITERS) and not others
