"""Asks dbt for the evidence, and turns the advice on it into values of settings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml

from dbt_freshness.dbt.calls import Dbt, operation
from dbt_freshness.dbt.yaml_files import parse_mapping
from dbt_freshness.install.yaml_edit import Remarked
from dbt_freshness.suggestions.advice import Advice, Evidence, advise
from dbt_freshness.suggestions.reference import as_reference

_LIMITS = ("freshness_warn_after", "freshness_error_after", "freshness_schedule")


@dataclass
class Proposal:
    table: Evidence
    advice: list[Advice]

    @cached_property
    def present(self) -> dict[str, Any]:
        return parse_mapping(self.table["declared"]["meta_yaml"], "meta")

    @cached_property
    def settings(self) -> dict[str, Remarked]:
        """Each with its evidence, as are the parts of one that is a map."""
        settings: dict[str, Remarked] = {}
        for each in self.advice:
            if each.setting:
                [(key, value)] = yaml.safe_load(each.setting).items()
                is_part = each.setting.startswith(" ")
                holder = next(reversed(settings.values())).value if is_part else settings
                holder[key] = Remarked({} if each.setting.endswith(":") else value, each.evidence)
        # This one decides which rows are kept, so no history can choose it.
        if "freshness_window" in settings and "final_after" not in (self.table["window"] or {}):
            settings["freshness_window"].value.pop("final_after", None)
        return settings

    def is_chosen_already(self, key: str) -> bool:
        """A person's limit says what readers need, which history cannot know."""
        return key in self.present or (key in _LIMITS and self.table["declared"]["has_limit"])


def propose(dbt: Dbt, **arguments: Any) -> list[Proposal]:
    proposals = []
    for table in dbt.answers("evidence", *operation("_print_evidence", **arguments)):
        advice = advise(table)
        gets_a_limit = any((each.setting or "").startswith(_LIMITS) for each in advice)
        proposals.append(Proposal(table, advice + as_reference(table, gets_a_limit)))
    return proposals
