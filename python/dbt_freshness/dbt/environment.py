"""The environment variables that the installed dbt reads. Both must see one target."""

from contextlib import suppress
from functools import cache
from importlib import import_module, metadata


def load_env_file() -> None:
    """dbt reads a `.env` file from 1.12 on."""
    with suppress(ImportError):  # No dbt is installed here, or one that reads no such file.
        dotenv = import_module("dotenv")
        if any(name.startswith("python-dotenv") for name in metadata.requires("dbt-core") or []):
            dotenv.load_dotenv(dotenv.find_dotenv(usecwd=True))


def dbt_variables(flag: str) -> list[str]:
    """The variables that stand for one of dbt's flags, the strongest first."""
    name = flag.removeprefix("--").replace("-", "_").upper()
    return [prefix + name for prefix in _prefixes()]


@cache
def _prefixes() -> tuple[str, ...]:
    with suppress(metadata.PackageNotFoundError):
        if metadata.version("dbt-core").startswith("1.10."):
            return ("DBT_",)
    return ("DBT_ENGINE_", "DBT_")
