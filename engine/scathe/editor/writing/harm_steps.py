"""The steps at which someone is harmed, after any of which a new table might be rolled."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scathe.editor.writing.revision import Revision, Texts
from scathe.model.ruleset import Ruleset
from scathe.model.written import plain

_LOSS = re.compile(r"(\w+\.)?(\w+)(?:\[[^]]*\])? *-=")


class Blow(NamedTuple):
    action: str
    step: str
    whose: str  # such as `foe.`, or empty for the one who acts


def blows(ruleset: Ruleset) -> list[Blow]:
    return [
        blow for name, tree in _actions(ruleset).items() for blow, *_ in _in(ruleset, name, tree)
    ]


def rolled_after(ruleset: Ruleset, table: str, number: int) -> Texts:
    """`number` counts among the `blows`."""
    actions = _actions(ruleset)
    found = [each for name, tree in actions.items() for each in _in(ruleset, name, tree)]
    blow, steps, at = found[number]
    steps.insert(at + 1, {"roll": blow.whose + table})
    (revision := Revision(ruleset)).put("actions", blow.action, actions[blow.action])
    return revision.texts()


def _actions(ruleset: Ruleset) -> dict[str, Any]:
    pairs = ruleset.document.pairs_of("actions") if ruleset.document else ()
    return {name.text: plain(value) for name, value in pairs}


def _in(ruleset: Ruleset, action: str, holder: Any) -> Iterator[tuple[Blow, list[Any], int]]:
    for key in ("do", "then", "else", "cases") if isinstance(holder, dict) else ():
        for at, step in enumerate(steps := holder.get(key, [])):
            if isinstance(step, str) and (loss := _LOSS.match(step)) and loss[2] in ruleset.sheet:
                yield Blow(action, step, loss[1] or ""), steps, at
            yield from _in(ruleset, action, step)
