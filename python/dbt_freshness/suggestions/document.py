"""Lays advice out as a dbt properties file."""

from itertools import groupby

from dbt_freshness.install.yaml_edit import inline
from dbt_freshness.suggestions.advice import Advice, Evidence


def as_yaml(advised: list[tuple[Evidence, list[Advice]]]) -> str:
    lines = []
    ordered = sorted(advised, key=lambda pair: _place(pair[0]))
    for kind, of_kind in groupby(ordered, key=lambda pair: pair[0]["resource_type"]):
        lines.append(f"{kind}s:")
        for source, tables in groupby(of_kind, key=lambda pair: pair[0]["source_name"]):
            if source:
                lines += [f"  - name: {inline(source)}", "    tables:"]
            indent = " " * (6 if source else 2)
            lines += [indent + line for pair in tables for line in _entry(*pair)]
    return "".join(f"{line}\n" for line in lines)


def _place(table: Evidence) -> tuple[bool, str, str, str]:
    kind = table["resource_type"]
    return kind != "source", kind, table["source_name"] or "", table["name"]


def _entry(table: Evidence, advice: list[Advice]) -> list[str]:
    lines = [f"- name: {inline(table['name'])}"]
    lines += [f"  # {' '.join(each.evidence.split())}" for each in advice if not each.setting]
    settings = [f"      {each.setting}  # {each.evidence}" for each in advice if each.setting]
    return [*lines, "  config:", "    meta:", *settings] if settings else lines
