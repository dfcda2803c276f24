"""Edits a YAML file and leaves its comments, quotes, indentation and line ends as they were."""

import difflib
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError

from dbt_freshness.dbt.yaml_files import parse_mapping
from dbt_freshness.errors import UsageError

_BYTE_ORDER_MARK = "\ufeff"


def edited(path: Path, text: str, change: Callable[[Any], None]) -> str:
    """`text` after `change` has modified its parsed content."""
    parse_mapping(text, path)
    plain = text.removeprefix(_BYTE_ORDER_MARK).replace("\r\n", "\n")
    yaml = _yaml_like(plain)
    try:
        document = yaml.load(plain)
    except YAMLError as error:
        problem = getattr(error, "problem", "it is not plain YAML")
        raise UsageError(f"Cannot edit {path}: {problem}. Correct that, and try again.") from None
    if document is None:
        document, before = CommentedMap(), ""
    else:
        before = _dump(yaml, document)
    change(document)
    after = _dump(yaml, document)
    if after == before or not document:
        return text

    result = _carry_over(plain, before, after)
    if not _means_the_same(result, after):
        result = after
    if "\r\n" in text:
        result = result.replace("\n", "\r\n")
    return _BYTE_ORDER_MARK + result if text.startswith(_BYTE_ORDER_MARK) else result


def _yaml_like(text: str) -> YAML:
    """A writer that indents as most of this file does."""
    indents = re.findall(r"^[^\s#].*\n(?:\s*(?:#.*)?\n)*( +)[^\s#-]", text, re.MULTILINE)
    step = len(indents[0]) if indents else 2
    offset = 0 if re.search(r"^- ", text, re.MULTILINE) else step
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 10_000
    yaml.indent(mapping=step, sequence=offset + 2, offset=offset)
    return yaml


def _dump(yaml: YAML, document: object) -> str:
    stream = io.StringIO()
    yaml.dump(document, stream)
    return stream.getvalue()


def _carry_over(original: str, before: str, after: str) -> str:
    """Apply the difference between two dumps to the original, which a dump would have tidied."""
    lines, old, new = original.splitlines(), before.splitlines(), after.splitlines()
    position = _positions(old, lines)
    for action, start, end, new_start, new_end in reversed(_differences(old, new)):
        if action == "insert":
            at = position[start]
            # A dump puts a new entry below the comments that introduce the next one.
            while at and new[new_start].startswith((" ", "-")) and _is_remark(lines[at - 1]):
                at -= 1
            spacer = [""] if at and lines[at - 1] and new[new_start][:1].isalpha() else []
            lines[at:at] = spacer + new[new_start:new_end]
        elif action != "equal":
            lines[position[start] : position[end]] = new[new_start:new_end]
    return "\n".join(lines) + "\n"


def _positions(dumped: list[str], original: list[str]) -> list[int]:
    """For each line of the dump, and for its end, the index of that line in the original."""
    squeezed = (["".join(line.split()) for line in lines] for lines in (dumped, original))
    positions = [
        min(original_start + offset, original_end)
        for _, start, end, original_start, original_end in _differences(*squeezed)
        for offset in range(end - start)
    ]
    return [*positions, len(original)]


def _differences(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    return list(difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes())


def _is_remark(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _means_the_same(text: str, other: str) -> bool:
    try:
        return parse_mapping(text, "") == parse_mapping(other, "")
    except UsageError:
        return False
