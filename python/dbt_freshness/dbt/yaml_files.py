"""Reads YAML, with errors that give the place and never quote the text."""

from pathlib import Path
from typing import Any

import yaml

from dbt_freshness.errors import UsageError

LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_mapping(path: Path) -> dict[str, Any]:
    return parse_mapping(read_text(path), path)


def read_text(path: Path) -> str:
    """The file's text, with its line ends and byte-order mark as they are."""
    try:
        return path.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8, which dbt needs. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


def parse_mapping(text: str, origin: object) -> dict[str, Any]:
    try:
        content = yaml.load(text, LOADER) or {}
    except (yaml.YAMLError, ValueError) as error:
        # The parser's own message quotes the line, which may hold a password.
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        raise UsageError(
            f"{origin} is not valid YAML{place}. Check its indentation and quotes, and look for "
            "a tab or a no-break space."
        ) from None
    if not isinstance(content, dict):
        raise UsageError(f"{origin} must hold `key: value` pairs.")
    return content
