"""What the user's arguments for `dbt build` ask for."""

import os
import re
from dataclasses import dataclass

from dbt_freshness.dbt.environment import dbt_variables
from dbt_freshness.dbt.project import Project

_SELECTING = (
    *("--select", "-s", "--models", "--model", "-m", "--selector"),
    *("--exclude", "--indirect-selection"),
)
# `dbt ls` needs these too, to list what `dbt build` would run.
_FILTERING = (
    *("--state", "--resource-type", "--resource-types"),
    *("--exclude-resource-type", "--exclude-resource-types"),
)
_REBUILDING = ("--full-refresh", "--event-time-start", "--event-time-end", "--empty", "--sample")
_REBUILDING_VARS = ("dbt_freshness_backfill_from", "dbt_freshness_all_history")


@dataclass
class Arguments:
    given: list[str]

    @property
    def for_listing(self) -> list[str]:
        return [
            part for flag in self._flags if _name(flag) in _SELECTING + _FILTERING for part in flag
        ]

    @property
    def without_selection(self) -> list[str]:
        return [part for flag in self._flags if _name(flag) not in _SELECTING for part in flag]

    def rebuild_request(self, project: Project) -> str | None:
        """The flag or var that asks for a build whether or not an input is new."""
        names = [_name(flag) for flag in self._flags]
        if any(re.fullmatch("-[dqx]*f[dqx]*", name) for name in names):
            return "--full-refresh"
        for flag in _REBUILDING:
            values = [os.environ.get(variable, "") for variable in dbt_variables(flag)]
            if flag in names or any(map(_is_set, values)):
                return flag
        return next((name for name in _REBUILDING_VARS if _is_set(project.var(name))), None)

    @property
    def _flags(self) -> list[list[str]]:
        """Each flag with its values."""
        flags: list[list[str]] = []
        for argument in self.given:
            if argument.startswith("-") or not flags:
                flags.append([])
            flags[-1].append(argument)
        return flags


def _name(flag: list[str]) -> str:
    return flag[0].partition("=")[0]


def _is_set(value: object) -> bool:
    return str(value).strip().lower() not in ("", "none", "0", "false", "f", "no", "n", "off")
