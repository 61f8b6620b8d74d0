"""The chapter that lists what each overlay changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from scathe.model.ruleset import Change
from scathe.rulebook.document import Block, Bullets, Chapter, Item, Section, paragraphs
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import plain


def house_rules(
    phrases: Phrases,
    changes: Iterable[Change],
    restated: Callable[[int], Iterable[Block]] = lambda _: (),
) -> Chapter:
    """`restated` gives the rules that a layer changes, as they then stand."""
    names, ruleset = phrases.names, phrases.program.ruleset
    done: dict[str, dict[str, Item]] = defaultdict(dict)
    last = {change.path[:2]: change for change in names.revisions.changes}
    for change in changes:
        section, name = (*change.path, "")[:2]
        # A later house rule may have changed the value again.
        is_final = section == "constants" and last[change.path[:2]] is change
        is_value = change.verb in ("new", "patch") and change.path[2:] in ((), ("value",))
        constant = ruleset.constants.get(name) if is_final and is_value else None
        is_shown = constant and not names.setting_notes(constant.value)
        text = names.change_text(change, phrases.constant_value(name) if is_shown else "")
        done[change.overlay][plain(text)] = Item(text)
    sections = []
    for at, layer in enumerate(ruleset.layers[1:], 1):
        listed = [Bullets([*done[layer.id].values()])] if done[layer.id] else []
        if blocks := [*listed, *restated(at)]:
            sections.append(Section(f"house-rule-{at}", layer.title, blocks))
    if not sections:
        return Chapter("House rules")
    lead = f"These change {ruleset.layers[0].title}. The rules below include them."
    return Chapter("House rules", paragraphs(lead), sections)
