"""Carrying a game over to rules in which fields or conditions have other names."""

import re
from typing import Any

from scathe.host.files import decode
from scathe.loading.ruleset_writer import sections
from scathe.loading.yaml_text.writer import dump
from scathe.model.ruleset import Ruleset
from scathe.model.written import plain
from scathe.play.saving.save_text import parse


def new_names(old: Ruleset, new: Ruleset) -> dict[str, str]:
    """Empty unless nothing else was edited, since a new field may only stand where one stood."""
    was, now = ([*each.fields, *each.conditions] for each in (old, new))
    names = {a: b for a, b in zip(was, now, strict=False) if a not in now and b not in was}
    if not names:
        return {}
    before, after = (re.findall(r"\w+|\S", str(sections(each))) for each in (old, new))
    is_same = (b in (a, names.get(a)) for a, b in zip(before, after, strict=True))
    return names if len(before) == len(after) and all(is_same) else {}


def renamed(text: bytes, names: dict[str, str]) -> bytes:
    save: Any = plain(parse(decode(text, "this game")))
    for holder in (save, *save["characters"].values()):
        for part in holder.keys() & {"shared", "sheet", "levels", "lasts"}:
            holder[part] = {names.get(key, key): value for key, value in holder[part].items()}
        if "conditions" in holder:
            holder["conditions"] = [names.get(each, each) for each in holder["conditions"]]
    return dump(save).encode()
