"""The manual's pages, sections and code blocks."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from harness.project import PACKAGE

PATHS = [PACKAGE / "README.md", *sorted((PACKAGE / "docs").glob("*.md"))]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in PATHS}

# Their examples need a project with a story, and run in tests of their own.
ROUTINES = {"changing-models.md", "jobs.md", "maintenance.md", "slim-ci.md", "uninstall.md"}


@dataclass(frozen=True)
class Example:
    page: str
    heading: str
    language: str
    text: str


def _read(page):
    """The page's headings and its code blocks."""
    headings, examples = [], []
    tokens = MarkdownIt().parse(PAGES[page])
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            headings.append(tokens[position + 1].content)
        elif token.type == "fence":
            examples.append(Example(page, headings[-1], token.info, token.content))
    return headings, examples


HEADINGS = {page: _read(page)[0] for page in PAGES}
EXAMPLES = [each for page in PAGES for each in _read(page)[1]]


def example(page, holding):
    """The text of the one code block on the page that holds these words."""
    found = [each.text for each in EXAMPLES if each.page == page and holding in each.text]
    assert len(found) == 1, f"{page} has {len(found)} code blocks with {holding!r}"
    return found[0]


def section(page, heading):
    return re.search(rf"(?ms)^## {re.escape(heading)}\n(.*?)(?=^## |\Z)", PAGES[page])[1]
