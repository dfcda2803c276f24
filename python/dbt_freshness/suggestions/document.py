"""Lays advice out as a dbt properties file."""

import json
import re
from itertools import groupby

from dbt_freshness.suggestions.advice import Advice, Evidence


def as_yaml(advised: list[tuple[Evidence, list[Advice]]]) -> str:
    lines = []
    ordered = sorted(advised, key=lambda pair: _place(pair[0]))
    for kind, of_kind in groupby(ordered, key=lambda pair: pair[0]["resource_type"]):
        lines.append(f"{kind}s:")
        for source, tables in groupby(of_kind, key=lambda pair: pair[0]["source_name"]):
            if source:
                lines += [f"  - name: {_text(source)}", "    tables:"]
            indent = " " * (6 if source else 2)
            lines += [indent + line for pair in tables for line in _entry(*pair)]
    return "".join(f"{line}\n" for line in lines)


def _place(table: Evidence) -> tuple[bool, str, str, str]:
    kind = table["resource_type"]
    return kind != "source", kind, table["source_name"] or "", table["name"]


def _entry(table: Evidence, advice: list[Advice]) -> list[str]:
    lines = [f"- name: {_text(table['name'])}"]
    lines += [f"  # {' '.join(each.evidence.split())}" for each in advice if not each.setting]
    settings = [f"      {each.setting}  # {each.evidence}" for each in advice if each.setting]
    return [*lines, "  config:", "    meta:", *settings] if settings else lines


def _text(name: str) -> str:
    """Quoted, unless YAML is sure to read it as this very text."""
    is_word = re.fullmatch(r"[a-z_]\w*", name, re.ASCII | re.IGNORECASE)
    is_keyword = name.lower() in ("true", "false", "yes", "no", "on", "off", "null", "y", "n")
    return name if is_word and not is_keyword else json.dumps(name, ensure_ascii=False)
