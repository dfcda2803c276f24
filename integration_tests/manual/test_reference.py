"""Every public name is on the page where a reader would look for it. Needs no dbt."""

import re
from dataclasses import fields
from importlib import import_module

import pytest
import typer

from dbt_freshness import Report, cli, errors
from dbt_freshness.warehouse.views import STATUSES
from harness.project import PACKAGE
from manual import views_page
from manual.pages import HEADINGS, PAGES, PATHS, section


def text_of(*patterns):
    paths = [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


JINJA = text_of("macros/**/*.sql", "models/*.sql", "tests/generic/*.sql")
PYTHON = text_of("python/dbt_freshness/**/*.py")
VIEWS = {
    view["name"]: [column["name"] for column in view["columns"]]
    for view in views_page.public_views()
}
COMMAND_PAGES = {
    "report": "report.md",
    "suggest": "suggest.md",
    "record": "loaders.md",
    "serve": "loaders.md",
    "ui": "console.md",
    "alert": "alerts.md",
}


def assert_names(names, text):
    """Each of the names stands in the text as code."""
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    assert names
    assert sorted(set(names) - set(re.findall(r"[\w-]+", code))) == []


def signatures(tag):
    """The argument names of each public macro or generic test."""
    found = re.findall(rf"{{%-? {tag} (?!\w+___)([a-z]\w+)\((.*?)\)\s*-?%}}", JINJA, re.DOTALL)
    return {name: re.findall(r"(?:^|,)\s*(\w+)", arguments) for name, arguments in found}


def listed_in(path, variable):
    """The words in a macro's `{% set variable = [...] %}`."""
    return re.findall(r'"(\w+)"', re.search(rf"(?s)set {variable} = (.*?)%}}", text_of(path))[1])


SETTINGS = [
    f"freshness_{name}" for name in listed_in("macros/project/settings/settings.sql", "names")
]
VARS = re.findall(r"var\(\s*\"(dbt_freshness\w+)\"", JINJA)


def test_settings_and_vars():
    assert_names(SETTINGS, PAGES["settings.md"])
    assert_names(VARS, section("settings.md", "Vars"))


@pytest.mark.parametrize(
    ("parser", "page", "heading"),
    [
        ("project/settings/schedule", "service-levels.md", "Schedules"),
        ("project/settings/window", "late-data-reference.md", "Settings"),
        ("project/settings/partitions", "partitions.md", "Settings"),
    ],
)
def test_the_parts_of_a_setting(parser, page, heading):
    assert_names(listed_in(f"macros/{parser}.sql", "parts"), section(page, heading))


@pytest.mark.parametrize(("name", "arguments"), signatures("macro").items())
def test_macro(name, arguments):
    (row,) = re.findall(rf"(?m)^\|[^|]*`{name}`.*", PAGES["macros.md"])
    assert_names([name, *arguments], row)


@pytest.mark.parametrize(("name", "arguments"), signatures("test").items())
def test_generic_test(name, arguments):
    page, anchor = re.search(rf"\[`{name}`\]\((.*?)#(\w+)\)", PAGES["tests.md"]).groups()
    assert_names([name, *arguments[1:]], f"`{anchor}`" + section(page or "tests.md", anchor))


def test_the_page_of_the_views_is_up_to_date():
    assert PAGES["views.md"] == views_page.page(), "run `make docs`"
    for view, columns in VIEWS.items():
        assert_names(columns, section("views.md", view))


def test_statuses_and_the_fields_of_a_report():
    assert_names(STATUSES, section("freshness.md", "Status"))
    assert_names([field.name for field in fields(Report)], section("loaders.md", "A report"))


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_command(name):
    app = typer.Typer(add_completion=False)
    app.command()(getattr(import_module(f"dbt_freshness.commands.{name}"), name))
    options = [each for each in typer.main.get_command(app).params if each.opts[0][0] == "-"]
    flags = [flag for each in options for flag in each.secondary_opts or each.opts]
    page = COMMAND_PAGES.get(name)
    own = PAGES[page] if page else section("cli.md", name)
    assert_names([name], PAGES["cli.md"].partition("\n## ")[0])
    shared = [
        section("cli.md", each) for each in ("Exit codes and output", "Where a command looks")
    ]
    assert_names([*flags, "--format"], own + "".join(shared))


def test_environment_variables_and_exit_codes():
    pages = PAGES["cli.md"] + PAGES["loaders.md"] + PAGES["alerts.md"]
    assert_names(re.findall(r'"(DBT_FRESHNESS_\w+)"', PYTHON), pages)
    codes = {each.exit_code for each in vars(errors).values() if hasattr(each, "exit_code")}
    rows = re.findall(r"(?m)^\| (\d+) \|", section("cli.md", "Exit codes and output"))
    assert set(map(int, rows)) == {0, errors.BREACH, *codes, 130}


def test_the_manual_names_no_setting_var_or_view_that_does_not_exist():
    known = {*SETTINGS, *VARS, *VIEWS, *(column for each in VIEWS.values() for column in each)}
    known |= set(re.findall(r"\w+", JINJA + PYTHON))
    # The state tables' and the metrics' names are put together.
    named = re.findall(r"`((?:dbt_)?freshness_(?!state_)\w+)[`:]", "".join(PAGES.values()))
    assert {name for name in named if not name.endswith(("_seconds", "_total"))} - known == set()


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path.name]):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            slugs = [re.sub(r"[^\w -]", "", each.lower()) for each in HEADINGS[target.name]]
            assert anchor in [slug.replace(" ", "-") for slug in slugs], (file, anchor)


def test_every_dispatch_has_a_default_so_that_any_adapter_parses():
    dispatched = set(re.findall(r'adapter\.dispatch\(\s*"(_\w+)"', JINJA))
    assert dispatched == set(re.findall(r"macro default__(\w+)\(", JINJA))
