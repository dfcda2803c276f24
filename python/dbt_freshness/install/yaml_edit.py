"""Edits a YAML file, and keeps its comments, quotes, anchors, indentation and line ends."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any

from diff_match_patch import diff_match_patch  # type: ignore[import-untyped]
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from dbt_freshness.dbt.yaml_files import parse_mapping
from dbt_freshness.errors import UsageError

_LINE_END = re.compile(r"\r\n?|\n")
# ruamel would drop a byte-order mark, a `---`, and the comments above that or in an empty file.
_ABOVE_THE_FIRST_KEY = re.compile(r"(\ufeff?(?:(?:---)?[ \t]*(?:#.*)?\n)*)")


def edited(path: Path, text: str, change: Callable[[Any], None]) -> str:
    """`text` after `change` has modified its parsed content."""
    parse_mapping(text, path)
    lines = _LINE_END.sub("\n", text).removesuffix("\n") + "\n" if text else ""
    _, head, body = _ABOVE_THE_FIRST_KEY.split(lines, maxsplit=1)
    yaml = _yaml_like(body)
    try:
        document = yaml.load(body) or CommentedMap()
    except YAMLError as error:
        problem = getattr(error, "problem", "it is not plain YAML")
        raise UsageError(f"Cannot edit {path}: {problem}. Correct that, and try again.") from None
    before = _dump(yaml, document)
    change(document)
    if (after := _dump(yaml, document)) == before:
        return text
    line_end = next(iter(_LINE_END.findall(text)), "\n")
    return (head + _patched(body, before, after)).replace("\n", line_end)


def prepend(mapping: CommentedMap, key: str, value: object) -> None:
    """Above the comments on the first key, which ruamel attaches to the whole mapping."""
    _, comments, *_ = mapping.ca.comment or [None, None]
    if comments and mapping:
        mapping.ca.items.setdefault(next(iter(mapping)), [None] * 4)[1] = comments.copy()
        comments.clear()
    mapping.insert(0, key, value)


def append(items: CommentedSeq, item: object) -> None:
    """Above the comments that follow the list, which ruamel attaches to its last item."""
    comment, *_ = items.ca.items.get(len(items) - 1, [None])
    items.append(item)
    if comment and not items.fa.flow_style() and "\n" not in str(items[-2]):
        beside, line_end, below = comment.value.partition("\n")
        moved = copy(comment)
        comment.value, moved.value = beside + line_end, line_end + below
        items.ca.items[len(items) - 1] = [moved, None, None, None]


def _patched(original: str, before: str, after: str) -> str:
    """A dump tidies every line, so only the difference between two dumps goes into the file."""
    patcher = diff_match_patch()
    patched: str = patcher.patch_apply(patcher.patch_make(before, after), original)[0]
    with suppress(UsageError):
        if parse_mapping(patched, "") == parse_mapping(after, ""):
            return patched
    return after


def _yaml_like(text: str) -> YAML:
    """A writer that indents as this file does."""
    indents = re.findall(r"^[^\s#].*\n(?:\s*(?:#.*)?\n)*( +)[^\s#-]", text, re.MULTILINE)
    step = len(indents[0]) if indents else 2
    offset = 0 if re.search(r"^- ", text, re.MULTILINE) else step
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 10_000
    yaml.indent(mapping=step, sequence=offset + 2, offset=offset)
    return yaml


def _dump(yaml: YAML, document: object) -> str:
    stream = io.StringIO()
    if document:
        yaml.dump(document, stream)
    return stream.getvalue()
