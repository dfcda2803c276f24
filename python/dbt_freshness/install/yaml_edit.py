"""Edits a YAML file by rewriting only the text of the values that change.

A round trip through a YAML library would re-indent a file whose lists are not all laid out alike.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import Any

from dbt_freshness.dbt.yaml_files import parse_mapping
from dbt_freshness.errors import UsageError
from dbt_freshness.install.yaml_places import Place, places

Splice = tuple[int, int, str]  # The text that goes from one position to another.

_LINE_END = re.compile(r"\r\n?|\n")
_MOST_PASSES = 8


@dataclass(eq=False)
class Remarked:
    """A value that gets a comment, where it is written on a new line."""

    value: Any
    remark: str

    def __eq__(self, other: object) -> bool:
        return bool(self.value == other)


def edited(path: Path, text: str, change: Callable[[dict[str, Any]], None]) -> str:
    """`text` after `change` has modified its content, in which no two keys share a value."""
    line_end = next(iter(_LINE_END.findall(text)), "\n")
    mark, body = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    body += line_end if body and body[-1] not in "\r\n" else ""
    present = parse_mapping(body, path)
    wanted = _unshared(present)
    change(wanted)
    if present == wanted:
        return text
    # A value that an anchor shares takes a pass to be set apart, and another to be changed.
    for _ in range(_MOST_PASSES):
        done = len(body)
        splices = sorted(_Writer(path, body).splices(present, wanted), key=lambda each: each[0])
        for start, end, new in reversed(splices):
            if end <= done:
                body, done = body[:start] + _LINE_END.sub(line_end, new) + body[end:], start
        try:
            present = parse_mapping(body, path)
        except UsageError:
            break
        if present == wanted:
            return mark + body
    raise UsageError(f"Cannot edit {path} and keep its layout. Make this change by hand.")


def section(parent: dict[str, Any], key: str, origin: object) -> dict[str, Any]:
    """The mapping under a key, which is added if it is not there."""
    if parent.get(key) is None:
        parent[key] = {}
    if not isinstance(found := parent[key], dict):
        raise UsageError(f"`{key}` in {origin} must hold `key: value` pairs.")
    return found


def insert(mapping: dict[str, Any], position: int, key: str, value: object) -> None:
    pairs = [pair for pair in mapping.items() if pair[0] != key]
    mapping.clear()
    mapping.update([*pairs[:position], (key, value), *pairs[position:]])


def inline(value: Any) -> str:
    """On one line. Text is quoted, unless YAML is sure to read it as it is."""
    if isinstance(value, Remarked):
        return inline(value.value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value) if value is None or isinstance(value, bool) else str(value)
    is_word = re.fullmatch(r"\+?[a-z_][\w./-]*|\d+[smhdw]", value, re.ASCII | re.IGNORECASE)
    is_keyword = value.lower() in ("true", "false", "yes", "no", "on", "off", "null", "y", "n")
    return value if is_word and not is_keyword else json.dumps(value, ensure_ascii=False)


class _Writer:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text
        self._root, self._shared = places(text)
        indents = re.findall(r"^[^\s#].*\n(?:\s*(?:#.*)?\n)*( +)[^\s#-]", _lf(text), re.MULTILINE)
        self._step = indents[0] if indents else "  "
        self._before_dash = "" if re.search(r"^- ", _lf(text), re.MULTILINE) else self._step

    def splices(self, old: Any, new: Any) -> list[Splice]:
        if self._root and self._root.kind == "mapping":
            return list(self._mapping(self._root, old, new))
        return [(len(self._text), len(self._text), self._block(new))]

    def _changed(self, place: Place, old: Any, new: Any) -> Iterator[Splice]:
        new = new.value if isinstance(new, Remarked) else new
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict) and new:
            # A list's item changes in place, and then whatever merges it in gets the old value.
            is_item = not place.key and not place.is_flow
            if place.kind == "mapping" and (is_item or place.anchor not in self._shared):
                yield from self._mapping(place, old, new)
            else:
                is_kept = old.keys() <= new.keys()
                yield self._nested(place, "<<:") if is_kept else self._replaced(place, new)
        elif place.kind == "sequence" and _continues(old, new):
            yield from self._sequence(place, old, new)
        elif old and isinstance(new, list) and new[:1] == [old]:
            yield self._nested(place, "-")
        else:
            yield self._replaced(place, new)

    def _mapping(self, place: Place, old: Any, new: Any) -> Iterator[Splice]:
        values: dict[str, Place] = {}
        for value in place.children:
            if values.setdefault(value.key, value) is not value:
                raise UsageError(f'Cannot edit {self._path}: it has a duplicate key "{value.key}".')
        if any(str(key) not in values for key in old.keys() - new.keys()):
            yield self._replaced(place, new)  # What is merged in cannot be taken out.
            return
        previous = values.get("<<")
        for key, value in new.items():
            if str(key) in values:
                previous = values[str(key)]
                yield from self._changed(previous, old[key], value)
            elif key not in old or old[key] != value:
                yield self._added(place, previous, {key: value})
        for key in old.keys() - new.keys():
            yield self._removed(place, values[str(key)])

    def _sequence(self, place: Place, old: list[Any], new: list[Any]) -> Iterator[Splice]:
        for item, old_item, new_item in zip(place.children, old, new, strict=False):
            yield from self._changed(item, old_item, new_item)
        if added := new[len(old) :]:
            yield self._added(place, place.children[-1], added)

    def _added(self, place: Place, after: Place | None, part: Any) -> Splice:
        if place.is_flow:
            text = inline(part)[1:-1]
            if after:
                return after.end, after.end, f", {text}"
            at = place.children[0].lead if place.children else place.end - 1
            return at, at, text + ", " * bool(place.children)
        if place is self._root and after is place.children[-1]:
            document_end = re.search(r"(?<=[\r\n])(\.\.\.)(?!\S)|\Z", self._text[after.end :])
            at = after.end + (document_end.start() if document_end else 0)
        elif after or place.key:
            at = self._line_after(after.end if after else place.colon)
        else:
            at = self._line_after(place.end)  # The first key may share its line with a dash.
        return at, at, indent(self._block(part), " " * place.column)

    def _removed(self, place: Place, value: Place) -> Splice:
        position = place.children.index(value)
        if not place.is_flow:
            return value.lead - place.column, self._line_after(value.end), ""
        if position + 1 < len(place.children):
            return value.lead, place.children[position + 1].lead, ""
        return place.children[position - 1].end if position else value.lead, value.end, ""

    def _replaced(self, place: Place, new: Any) -> Splice:
        if place.key and not place.is_in_flow and _takes_lines(new):
            # A comment beside a short value stays on the key's line.
            end = self._line_after(place.end)
            beside = self._text[place.end : end].rstrip()
            return place.colon, end, f"{beside}\n" + indent(self._below(new), place.margin)
        if place.key and place.children and not place.is_flow:
            # The key's own comment stays. Those of its parts go with them.
            on_its_line = _lf(self._text[place.colon : self._line_after(place.colon)])
            remark = "".join(re.findall(r"[ \t]+#.*", on_its_line))
            return place.colon, self._line_after(place.end), f" {inline(new)}{remark}\n"
        if place.key and place.start == place.end:
            return place.colon, place.end, f" {inline(new)}"
        return place.start, place.end, inline(new)

    def _nested(self, place: Place, sign: str) -> Splice:
        """The same text one level down: as a list's first item, or as what a mapping merges in."""
        text = self._text[place.start : place.end]
        is_short = not _LINE_END.search(text) and (place.is_flow or not place.children)
        if place.is_in_flow or not place.key or (is_short and sign == "-"):
            return place.start, place.end, f"[{text}]" if sign == "-" else f"{{<<: {text}}}"
        first, line_end, rest = _lf(self._text[place.colon : place.end]).partition("\n")
        lines = f"\n{place.margin}{self._step}{sign}{first}{line_end}{indent(rest, self._step)}"
        return place.colon, place.end, lines

    def _block(self, value: Any) -> str:
        if isinstance(value, list):
            items = (self._block(v) if _takes_lines(v) else f"{inline(v)}\n" for v in value)
            return "".join("- " + indent(item, "  ")[2:] for item in items)
        lines = []
        for key, item in value.items():
            remark = f"  # {' '.join(item.remark.split())}" if isinstance(item, Remarked) else ""
            item = item.value if isinstance(item, Remarked) else item
            if _takes_lines(item):
                lines.append(f"{inline(key)}:{remark}\n{self._below(item)}")
            else:
                lines.append(f"{inline(key)}: {inline(item)}{remark}\n")
        return "".join(lines)

    def _below(self, value: Any) -> str:
        is_list = isinstance(value, list)
        return indent(self._block(value), self._before_dash if is_list else self._step)

    def _line_after(self, position: int) -> int:
        line_end = _LINE_END.search(self._text, position)
        return line_end.end() if line_end else len(self._text)


def _lf(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _takes_lines(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_takes_lines, value))
    return isinstance(value, dict) and bool(value)


def _continues(old: list[Any], new: Any) -> bool:
    return isinstance(new, list) and 0 < len(old) <= len(new)


def _unshared(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return [_unshared(item) for item in value] if isinstance(value, list) else value
