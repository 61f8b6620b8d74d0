"""The one place that finds the rulesets, schemas and manual shipped with scathe."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

MAIN_FILE = "ruleset.yaml"


@cache
def folder_of(package: str) -> Path:
    # `resources.files` fails on a data-only package in an editable install.
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations, f"{package} is not installed"
    return next(path for path in map(Path, spec.submodule_search_locations) if path.is_dir())


def rulesets() -> dict[str, Path]:
    """The main file of each bundled ruleset, by id."""
    folder = folder_of("scathe_rulesets")
    found = {path.stem: path for path in folder.glob("*.yaml")}
    found |= {path.parent.name: path for path in folder.glob(f"*/{MAIN_FILE}")}
    return dict(sorted(found.items()))


def manual() -> dict[str, Path]:
    """Each page of the manual, by name."""
    return {path.stem: path for path in sorted(folder_of("scathe_docs").glob("*.md"))}


def schema_path(name: str = "ruleset") -> Path:
    return folder_of("scathe_schemas") / f"{name}.schema.json"


def schema_line() -> str:
    """The comment that gives an editor completion and hints for a rule file."""
    return f"# yaml-language-server: $schema={schema_path().resolve().as_uri()}"
