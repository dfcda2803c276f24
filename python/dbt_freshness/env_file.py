"""dbt reads a `.env` file from 1.12 on. Both must see the same variables, and so one target."""

from contextlib import suppress
from importlib import import_module


def load_env_file() -> None:
    with suppress(ImportError):  # No dbt is installed here, or one that reads no such file.
        dotenv = import_module("dotenv")
        from importlib.metadata import requires

        if any(name.startswith("python-dotenv") for name in requires("dbt-core") or []):
            dotenv.load_dotenv(dotenv.find_dotenv(usecwd=True))
