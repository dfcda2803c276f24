"""The Jinja that dbt allows in profiles.yml and dbt_project.yml."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from dbt_freshness.errors import UsageError

_TYPE_MARKERS = ("as_bool", "as_native", "as_number", "as_text")


def render(
    text: str,
    what: str,
    variables: Mapping[str, Any],
    target: Mapping[str, Any] | None,
    may_be_literal: bool,
) -> str:
    """With `may_be_literal`, text that is no valid Jinja stands for itself."""
    environment = SandboxedEnvironment(undefined=StrictUndefined)
    # Drivers take their settings as text, so dbt's type markers have nothing to do.
    environment.filters.update(dict.fromkeys(_TYPE_MARKERS, lambda value: value))
    try:
        return environment.from_string(text).render(
            env_var=_lookup(os.environ, f"{what} needs the environment variable"),
            var=_lookup(variables, f"{what} needs the var"),
            fromjson=json.loads,
            target=target,
        )
    except UsageError:
        raise
    except Exception as error:
        if may_be_literal:
            return text
        # Jinja's own message may quote the value, which may be a password.
        raise UsageError(
            f"Cannot render {what} ({type(error).__name__}). Only env_var(), var() and "
            "fromjson() are understood here. Simplify it, or connect with --url."
        ) from None


def _lookup(values: Mapping[str, Any], complaint: str) -> Callable[..., Any]:
    def lookup(name: str, default: Any = ...) -> Any:
        if name not in values and default is ...:
            raise UsageError(f"{complaint} {name}. Set it.")
        return values.get(name, default)

    return lookup
