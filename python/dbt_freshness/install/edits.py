"""A change to one of the project's files: shown first, and saved only if the file is as it was."""

import difflib
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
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
            _replace(self.path.resolve(), self.new.encode())
        except OSError as error:
            error.filename = self.path
            raise cannot_write(error) from None


def _replace(path: Path, content: bytes) -> None:
    """Whole or not at all: writing in place would cut the file short on a full disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("r+b").close()  # A rename would also replace a read-only file.
                shutil.copymode(path, draft)
                _copy_owner(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_owner(source: Path, copy: Path) -> None:
    """For root in a container, whose project is a user's folder. Windows has no `chown`."""
    with suppress(OSError, AttributeError):
        os.chown(copy, source.stat().st_uid, source.stat().st_gid)


def cannot_write(error: OSError) -> UsageError:
    return UsageError(
        f"Cannot write {error.filename}: {error.strerror}. Correct that and try again; "
        "it goes on from where it stopped."
    )


def text_of(path: Path) -> str:
    return read_text(path) if path.exists() else ""
