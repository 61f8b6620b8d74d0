"""A ruleset with its overlays and settings written in: whole, or as one overlay on a base."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any

from scathe.diagnostics import problem
from scathe.host.files import real_path
from scathe.host.portable import path_from
from scathe.loading import bundled
from scathe.loading.yaml_text import writer
from scathe.model.prose import is_prose
from scathe.model.ruleset import PROSE, Ruleset, Scenario, Start
from scathe.model.written import Written, plain

Tree = dict[str, Any]


def ruleset_text(ruleset: Ruleset) -> str:
    """The same rules as one file that needs no other."""
    prose = {"description": ruleset.description, "source": ruleset.source}
    header = _header(ruleset) | {key: text for key, text in prose.items() if text}
    parts = ({key: value} for key, value in sections(ruleset).items())
    return writer.document([bundled.schema_line()], header, *parts)


def overlay_text(ruleset: Ruleset, base: Ruleset, main: Path, folder: Path | None) -> str:
    """One overlay on `base`, whose file is `main`, holding all that was stacked on it or set.

    `folder` is where it will be saved. Without one it is a download, and must change something.
    """
    comments = [bundled.schema_line()]
    if not (changes := _overlay(base, sections(ruleset))) and not folder:
        raise problem("arguments", "nothing has been changed", None, "change a value first")
    if not (extends := bundled_id(main)) and folder:
        extends = path_from(folder, main)
    elif not extends:
        extends = main.name
        comments.append(f"# Keep this file in the same folder as {extends}.")
    return writer.document(comments, _header(ruleset) | {"extends": extends}, changes)


def bundled_id(file: Path) -> str | None:
    return {real_path(path): id_ for id_, path in bundled.rulesets().items()}.get(real_path(file))


def _header(ruleset: Ruleset) -> Tree:
    top = ruleset.layers[-1]
    return {"format": 1, "id": f"{top.id}-tuned", "title": f"{top.title}, tuned"}


def sections(ruleset: Ruleset) -> Tree:
    """The long form. Examples are left out: they hold only for the rules that they came with.

    A roster lists its profiles, and names no file.
    """
    tree: Any = plain(ruleset.document.without("examples")) if ruleset.document else {}
    for name, constant in ruleset.constants.items():
        _put(tree["constants"][name], "value", constant.value)
    for name, choice in ruleset.choices.items():
        _put(tree["choices"][name], "default", choice.default)
    for name, roster in ruleset.rosters.items():
        prose = {key: text for key, text in tree["rosters"][name].items() if key in PROSE}
        tree["rosters"][name] = prose | {"profiles": [each.text for each in roster.profiles]}
    for name, profile in ruleset.profiles.items():
        tree["profiles"][name] = _start(profile.start)
    for name, scenario in ruleset.scenarios.items():
        _put_scenario(tree["scenarios"][name], scenario)
    return {section: entries for section, entries in tree.items() if entries}


def mechanics(ruleset: Ruleset) -> Tree:
    """The `sections`, without their prose."""

    def stripped(tree: Tree, path: tuple[str, ...]) -> Tree:
        return {
            key: stripped(value, (*path, key)) if isinstance(value, dict) else value
            for key, value in tree.items()
            if not is_prose(ruleset, (*path, key))
        }

    return stripped(sections(ruleset), ())


def _overlay(ruleset: Ruleset, target: Tree) -> Tree:
    """The keys of an overlay that turns a ruleset into one with these `sections`."""
    changes: Tree = {"remove": [], "add": {}, "patch": {}}
    base, declared = sections(ruleset), {}
    rosters = [*base.get("rosters", {}).items()]
    if rosters != [*target.get("rosters", {}).items()][: len(rosters)]:
        # No path can change what a file lists. Its roster goes, with its rows, and is written anew.
        changes["remove"] += [f"rosters.{name}" for name in base.pop("rosters")]
        rows = (row.text for roster in ruleset.rosters.values() for row in roster.rows)
        base["profiles"] = _without(base.get("profiles", {}), rows)
    for section in base | target:
        old, new = base.get(section, {}), target.get(section, {})
        declared[section] = _compare(section, old, new, changes)
    return {key: value for key, value in (declared | changes).items() if value}


def _compare(path: str, old: Tree, new: Tree, changes: Tree) -> Tree:
    """Notes what is removed and patched, and gives what is new."""
    # Order has meaning, and what is added comes last. So a key that moved is removed and added.
    remaining = iter(old)
    kept = dict.fromkeys(takewhile(lambda key: key in remaining, new))
    changes["remove"] += [f"{path}.{key}" for key in old if key not in kept]
    for key in kept:
        inner, was, now = f"{path}.{key}", old[key], new[key]
        if repr(was) == repr(now):
            continue
        if not (_has_names(was) and _has_names(now)):
            # A constant's short form is the one that people write.
            is_short = inner.startswith("constants.") and inner.count(".") == 2 and key == "value"
            changes["patch"][path if is_short and not isinstance(now, dict) else inner] = now
        elif added := _compare(inner, was, now, changes):
            changes["add"][inner] = added
    return _without(new, kept)


def _has_names(value: object) -> bool:
    """Whether a dotted path can name each part of it."""
    return isinstance(value, dict) and all(key.isidentifier() for key in value)


def _without(tree: Tree, keys: Iterable[str]) -> Tree:
    dropped = set(keys)
    return {key: value for key, value in tree.items() if key not in dropped}


def _put(entry: Tree, key: str, value: Written | None) -> None:
    if value is not None:
        entry[key] = plain(value)


def _put_scenario(entry: Tree, scenario: Scenario) -> None:
    for slot in scenario.inputs:
        _put(entry["inputs"][slot.name], "default", slot.value)
    for start in scenario.cast:
        holder, key = (entry["cast"], start.name.text) if start.name else (entry, "start")
        if (written := _start(start)) != holder.get(key, {}):
            holder[key] = written


def _start(start: Start) -> Mapping[str, object]:
    fields = {key.text: plain(value) for key, value in start.fields}
    held: object = [name.text for name in start.conditions]
    if start.levels:
        held = {key.text: plain(value) for key, value in (*start.held(), *start.levels)}
    return fields | {"conditions": held} if held else fields
