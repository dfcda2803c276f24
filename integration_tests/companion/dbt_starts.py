"""Counts the processes that load dbt, by asking Python itself."""

_SITE_CUSTOMIZE = """
import sys

class Watcher:
    def find_spec(name, path, target=None):
        if name == "dbt.cli.main":
            with open({log!r}, "a") as log:
                print(sys.prefix, file=log)

sys.meta_path.insert(0, Watcher)
"""


class DbtStarts:
    """Sees the processes that are started with its `variables`."""

    def __init__(self, folder):
        self._log = folder / "dbt_starts.log"
        self._log.touch()
        (folder / "sitecustomize.py").write_text(_SITE_CUSTOMIZE.format(log=str(self._log)))
        self.variables = {"PYTHONPATH": str(folder)}

    @property
    def environments(self):
        """The Python environment of each start."""
        return self._log.read_text().splitlines()
