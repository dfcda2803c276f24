"""The dbt package's own files, which the wheel carries."""

from pathlib import Path

_HERE = Path(__file__).resolve().parents[1]
_FOLDERS = ("macros", "models", "tests")


def package_files() -> dict[Path, bytes]:
    """By path within the package. In a checkout, the package is the repository's root."""
    root = _HERE / "dbt_package" if (_HERE / "dbt_package").is_dir() else _HERE.parents[1]
    return files_in(root)


def files_in(package: Path) -> dict[Path, bytes]:
    paths = [package / "dbt_project.yml"]
    paths += [path for folder in _FOLDERS for path in sorted((package / folder).rglob("*"))]
    return {path.relative_to(package): path.read_bytes() for path in paths if path.is_file()}


def copy_to(folder: Path) -> None:
    """Make `folder` this version of the package. A macro of an older one must not linger."""
    files = package_files()
    for stale in files_in(folder).keys() - files.keys():
        (folder / stale).unlink()
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def is_copied_to(folder: Path) -> bool:
    # Git may have changed the copy's line ends.
    def lines(files: dict[Path, bytes]) -> dict[Path, list[bytes]]:
        return {path: content.splitlines() for path, content in files.items()}

    return lines(files_in(folder)) == lines(package_files())
