"""The bundled games have all that a stored overlay or save could name."""

import json
from functools import cache

import pytest
import yaml

import scathe
from containment import assert_kept
from stored_files.stored import GAMES, errors, read
from support import loaded

_WITH_INPUTS = ("formulas", "modifiers", "tables", "choices", "actions", "scenarios")


@cache
def inventory(game):
    return read(f"inventory/{game}.json")


def paths_in(tree, above=""):
    """Each path after those inside it. A text lists the keys that have nothing inside."""
    for key, inner in tree.items() if isinstance(tree, dict) else [(k, "") for k in tree.split()]:
        path = above + (f'"{key}"' if "." in key else key)
        yield from paths_in(inner, f"{path}.")
        yield path


def slots_in(written):
    slots = {name: s if isinstance(s, dict) else {"type": s} for name, s in written.items()}
    return {
        name: slot["type"] + (f" per {slot['per']}" if "per" in slot else "")
        for name, slot in slots.items()
    }, [name for name, slot in slots.items() if "default" not in slot]


def entries_in(rules):
    for file in rules.files:
        document = yaml.load(file.read_text("utf-8"), yaml.BaseLoader)
        for section in ("enums", "records", "sheet", "shared", *_WITH_INPUTS):
            for name, entry in (document.get(section) or {}).items():
                yield section, name, entry


@cache
def declared_in(game):
    """By path: the types as they are written, and the slots that must be given a value."""
    types, required = {}, {}
    for section, name, entry in entries_in(loaded(game)):
        path = f"{section}.{name}"
        if section == "enums":
            types[path] = entry["members"] if isinstance(entry, dict) else entry
        elif section in ("sheet", "shared"):
            types[path] = slots_in({name: entry})[0][name]
        elif section == "records":
            prose = ("title", "description", "assumed")
            fields = entry.get("fields") or {k: v for k, v in entry.items() if k not in prose}
            types[path], required[path] = slots_in(fields)
        elif isinstance(entry, dict):
            for key in ("inputs", "columns"):
                types[f"{path}.{key}"], required[f"{path}.{key}"] = slots_in(entry.get(key) or {})
            types |= {f"{path}.{key}": entry[key] for key in ("type", "returns") if key in entry}
    return types, required


def test_every_game_is_still_bundled():
    assert set(GAMES) <= {each["id"] for each in scathe.rulesets()}


@pytest.mark.parametrize("game", GAMES)
def test_every_path_leads_somewhere(game):
    """An overlay removes them one by one. The last is no path, to show that it got that far."""
    paths = [*paths_in(inventory(game)["paths"]), "constants.never_there"]
    header = f"format: 1\nid: probe\nextends: {game}\nremove:\n"
    lines = "".join(f"- {json.dumps(path, ensure_ascii=False)}\n" for path in paths)
    found = scathe.check("probe.yaml", content=header + lines)
    lost = [paths[each.line - 5] for each in found if each.code == "overlay-path"]
    assert lost == ["constants.never_there"]


@pytest.mark.parametrize("game", GAMES)
def test_types_and_orders_are_the_same(game):
    types, _ = declared_in(game)
    for path, old in inventory(game)["types"].items():
        assert path in types
        if isinstance(old, list):
            assert [member for member in types[path] if member in old] == old, path
        elif isinstance(old, dict):
            # Values may be given by position, so new slots come last.
            assert list(types[path].items())[: len(old)] == list(old.items()), path
        else:
            assert types[path] == old, path


@pytest.mark.parametrize("game", GAMES)
def test_what_is_new_in_an_old_entry_has_a_default(game):
    old = inventory(game)
    entries = {f"{section}.{name}" for section, names in old["paths"].items() for name in names}
    base = {each["id"]: each["extends"] for each in scathe.rulesets()}[game]
    inherited = declared_in(base)[1] if base else {}
    for path, names in declared_in(game)[1].items():
        if ".".join(path.split(".")[:2]) in entries and path not in inherited:
            assert set(names) <= set(old["types"].get(path, ())), path


@pytest.mark.parametrize("game", GAMES)
def test_constants_hold_the_same_kind_of_value(game):
    ask, old = scathe.Game(loaded(game), seed=1).ask, inventory(game)["constants"]
    assert_kept(old, {name: type(ask(name).result).__name__ for name in old})


@pytest.mark.parametrize("game", GAMES)
def test_an_overlay_may_have_any_name_that_was_free(game):
    """Entries and their inputs and sides, since those cannot share a name with a constant."""
    rules = loaded(game).program.ruleset
    names = {side.text for each in rules.scenarios.values() for side, _ in each.sides}
    for section in ("constants", "records", "dice", "sheet", "shared", "conditions", *_WITH_INPUTS):
        for name, entry in rules.section(section).items():
            names |= {name, *(slot.name for slot in getattr(entry, "inputs", ()))}
    old = (path for layer in rules.layers for path in paths_in(inventory(layer.id)["paths"]))
    new = names - {path.rpartition(".")[2] for path in old}
    own = f"format: 1\nid: own\nextends: {game}\nconstants: {dict.fromkeys(sorted(new), 1)}\n"
    assert errors(scathe.check("own.yaml", content=own)) == []
