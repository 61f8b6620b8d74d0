"""The steps at which someone is harmed, after any of which a new table might be rolled."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scathe.editor.texts import Texts
from scathe.editor.writing.revision import entries_of, revised
from scathe.model.ruleset import Ruleset
from scathe.model.written import plain

_LOSS = re.compile(r"(\w+\.)?(\w+)(?:\[[^]]*\])? *-=")


class HarmStep(NamedTuple):
    action: str
    step: str
    whose: str  # such as `foe.`, or empty for the one who acts


def harm_steps(ruleset: Ruleset) -> list[HarmStep]:
    return [harm for harm, *_ in _found(ruleset)]


def rolled_after(ruleset: Ruleset, table: str, number: int) -> Texts:
    """`number` counts among the `harm_steps`."""
    harm, action, steps, at = list(_found(ruleset))[number]
    steps.insert(at + 1, {"roll": harm.whose + table})
    return revised(ruleset, {("actions", harm.action): action})


def _found(ruleset: Ruleset) -> Iterator[tuple[HarmStep, Any, list[Any], int]]:
    """Each with its action's tree, the list in that which holds it, and its place there."""
    for name, pair in entries_of(ruleset, "actions").items():
        for steps, at in _plain_steps(action := plain(pair.value)):
            if (loss := _LOSS.match(steps[at])) and loss[2] in ruleset.sheet:
                yield HarmStep(name, steps[at], loss[1] or ""), action, steps, at


def _plain_steps(holder: Any) -> Iterator[tuple[list[Any], int]]:
    for key in ("do", "then", "else", "cases") if isinstance(holder, dict) else ():
        for at, step in enumerate(steps := holder.get(key, [])):
            yield from [(steps, at)] if isinstance(step, str) else _plain_steps(step)
