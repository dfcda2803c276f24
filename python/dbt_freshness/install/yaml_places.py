"""Where each value of a YAML document stands in its text, as dbt's own parser tells."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from dbt_freshness.dbt.yaml_files import LOADER

_KINDS = {yaml.MappingStartEvent: "mapping", yaml.SequenceStartEvent: "sequence"}
_YAML_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


@dataclass(eq=False)
class Place:
    kind: str  # `mapping`, `sequence`, or `leaf`, which may be an alias.
    start: int
    end: int  # Before any comment that follows.
    anchor: str | None
    is_flow: bool  # Written in brackets.
    is_in_flow: bool
    column: int  # Of its keys or dashes.
    children: list["Place"] = field(default_factory=list)
    # For a mapping's value: its key, where that starts, its indentation, and where its colon ends.
    key: str = ""
    lead: int = 0
    margin: str = ""
    colon: int = 0


def places(text: str) -> tuple[Place | None, set[str]]:
    """The document, and the anchors that an alias refers to."""
    lines = [0, *(line_end.end() for line_end in _YAML_LINE_END.finditer(text))]
    events: list[Any] = list(yaml.parse(text, LOADER))
    rest = iter(events[2:])

    def read(event: Any, is_in_flow: bool) -> Place:
        start, end = (lines[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
        while end > start and text[end - 1].isspace():
            end -= 1
        kind, is_flow = _KINDS.get(type(event), "leaf"), bool(getattr(event, "flow_style", False))
        place = Place(kind, start, end, event.anchor, is_flow, is_in_flow, event.end_mark.column)
        if kind == "leaf":
            return place
        while type(inner := next(rest)) not in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
            child = read(inner, is_flow)
            if kind == "mapping":
                key, child = child, read(next(rest), is_flow)
                child.key = getattr(inner, "value", text[key.start : key.end])
                child.lead, child.margin = key.start, " " * inner.start_mark.column
                child.colon = text.find(":", key.end) + 1
            place.children.append(child)
        if is_flow:
            place.end = lines[inner.end_mark.line] + inner.end_mark.column
        else:
            place.end = place.children[-1].end
            # A list that is not indented below its key is known only after its first dash.
            place.column -= kind == "sequence" and text[end - 1 : end + 1].rstrip() == "-"
        return place

    shared = {str(event.anchor) for event in events if isinstance(event, yaml.AliasEvent)}
    return read(next(rest), False) if len(events) > 2 else None, shared
