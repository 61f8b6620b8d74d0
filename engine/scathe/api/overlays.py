"""Saving the settings in force as an overlay."""

from pathlib import Path

from scathe.api.rules import require_unzipped
from scathe.diagnostics import Problems, problem
from scathe.host.files import require_apart, require_free, write_file
from scathe.loading import ruleset_writer
from scathe.loading.loader import Loader
from scathe.loading.ruleset_writer import ruleset_text as ruleset_text
from scathe.loading.sources import is_yaml
from scathe.model.ruleset import Ruleset
from scathe.roster_files import read_listings
from scathe.semantics.checked_rules import Rules


def overlay_text(ruleset: Ruleset, main: Path, *, folder: Path | None = None) -> str:
    """One overlay on the file `main`, to be saved in `folder`, or else downloaded."""
    problems = Problems()
    base = Loader(problems, examples=False, read_listings=read_listings).load(main)
    problems.raise_errors()
    return ruleset_writer.overlay_text(ruleset, base, main, folder)


def require_writable(rules: Rules, path: Path, *, overwrite: bool) -> None:
    """To ask before long work."""
    if not is_yaml(path):
        raise problem("file", f"'{path}' is not the name of a YAML file", None, "end it in .yaml")
    for file in rules.files:
        require_unzipped(file)
    require_apart(path, rules.files)
    require_free(path, overwrite=overwrite)


def write_overlay(rules: Rules, path: Path, *, overwrite: bool) -> None:
    require_writable(rules, path, overwrite=overwrite)
    text = overlay_text(rules.program.ruleset, rules.files[0], folder=path.parent)
    write_file(path, text.encode(), overwrite=overwrite)
