"""A change to one of the project's files: shown first, and saved only if the file is as it was."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from dbt_freshness.dbt.yaml_files import read_text
from dbt_freshness.errors import UsageError, without_passwords
from dbt_freshness.install.yaml_edit import edited

_DIFF_COLOURS = {"+": "green", "-": "red"}


class ChangedFileError(UsageError):
    """Someone else has edited the file since its diff was made."""


@dataclass
class Edit:
    path: Path
    old: str
    new: str

    @classmethod
    def of_yaml(cls, path: Path, change: Callable[[dict[str, Any]], None]) -> "Edit":
        old = text_of(path)
        return cls(path, old, edited(path, old, change))

    def name(self, root: Path) -> str:
        is_inside = root in self.path.parents
        return self.path.relative_to(root).as_posix() if is_inside else str(self.path)

    def diff(self, root: Path, context: int = 1) -> list[str]:
        name, old, new = self.name(root), self.old.splitlines(), self.new.splitlines()
        lines = difflib.unified_diff(old, new, name, name, n=context, lineterm="")
        return [without_passwords(line) for line in lines]

    def show(self, root: Path, context: int = 1) -> None:
        for line in self.diff(root, context):
            typer.secho(line, fg=_DIFF_COLOURS.get(line[0]))
        typer.echo()

    def save(self) -> None:
        if text_of(self.path) != self.old:
            raise ChangedFileError(
                f"{self.path} has changed since the diff was made, so it was not written. "
                "Try again, for a new diff."
            )
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(self.new.encode())
        except OSError as error:
            raise cannot_write(error) from None


def cannot_write(error: OSError) -> UsageError:
    return UsageError(
        f"Cannot write {error.filename}: {error.strerror}. Correct that and try again; "
        "it goes on from where it stopped."
    )


def text_of(path: Path) -> str:
    return read_text(path) if path.exists() else ""
