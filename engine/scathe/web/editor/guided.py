"""Rules that the page writes for the designer. Each change is unsaved text in the editor."""

import re
from urllib.parse import urlencode

from flask import abort

import scathe
from scathe.api.rules import Inspection
from scathe.diagnostics import errors_in, problem
from scathe.editor.language import navigation
from scathe.editor.texts import Texts, by_file, replaced
from scathe.editor.writing.additions import Addition, added, turn_as_example
from scathe.editor.writing.revision import with_settings_written
from scathe.web.editor.language import cursor
from scathe.web.editor.places import tab_of, to_units
from scathe.web.pages import snapshot, workspace
from scathe.web.state.drafts import Tab
from scathe.web.state.tried_values import TriedValues


def check(texts: Texts) -> Inspection:
    """The rules as they would be with these texts."""
    return workspace().watch.subject.inspect(snapshot().unsaved | by_file(texts))


def write(texts: Texts, addition: Addition | None = None) -> str:
    """Gives the place of the first change, with the words of an addition as fields to fill in."""
    with workspace().watch.editing() as drafts:
        drafts.write_all(texts)
    if not texts:
        return ""
    source, text = next(iter(texts.items()))
    start, tab = _first_difference(source.text, text), tab_of(source.whole())
    place = {"file": tab.id if tab else "", "select": str(to_units(text, start))}
    if addition:
        # New text that begins as the old did is found to differ only part of the way along.
        end = len(text) - _first_difference(source.text[::-1], text[::-1])
        stretch = text.rfind("\n", 0, start) + 1, max(end, start + len(text) - len(source.text))
        first, *others = [_ranges(text, words, *stretch) for words in addition.fields]
        place |= {"select": first, "then": " ".join(others), "advice": addition.advice}
    return urlencode(place)


def _first_difference(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _ranges(text: str, words: str, start: int, end: int) -> str:
    found = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").finditer(text, start, end)
    return ",".join(f"{to_units(text, m.start())}-{to_units(text, m.end())}" for m in found)


def _sound_rules() -> scathe.Rules:
    """Those of the text as it stands."""
    good, errors = snapshot().good, snapshot().errors
    if errors or not good:
        span = errors[0].span if errors else None
        message = "the rules have an error, so nothing was written"
        raise problem("file", message, span, "mend it first")
    return good.rules


def add(kind: str) -> str:
    return write(*added(_sound_rules(), kind, check))


def rename(tab: Tab, units: int, name: str) -> None:
    with cursor(tab, tab.text, units) as at:
        words = navigation.rename(at, name)
    # A game follows a new name only if nothing else has changed since it last saw the rules.
    _show_game_the_rules()
    write(replaced(words, name))
    _show_game_the_rules()


def _show_game_the_rules() -> None:
    game, good = workspace().game, workspace().watch.current().good
    with game.lock:
        if good and game.file.exists():
            game.follow(good.rules)


def row_renamed(old: str, new: str) -> Texts:
    """The files in which a roster's row is named, with its new name."""
    tab = tab_of(_sound_rules().program.ruleset.layers[-1].sources[0].whole()) or abort(400)
    with cursor(tab, tab.text, 0) as at:
        symbol = at.symbol_index.symbols.get(("profiles", old)) if at.symbol_index else None
        return replaced(navigation.rename(at, new, symbol), new) if symbol else {}


def write_tried() -> str:
    """Moves all that is under *Try a change* into the rules."""
    rules, odds = _sound_rules(), workspace().odds
    tried = odds.tried(rules)
    if clash := sorted(tried & workspace().watch.subject.settings.keys()):
        message = f"--set gives '{clash[0]}' its value, whatever the file says"
        raise problem("setting", message, None, "start the workbench without that setting")
    tuned = odds.on_show(rules)
    if not (texts := with_settings_written(rules.program.ruleset, tuned.program.ruleset)):
        fix = "try a constant or an input, or a value that a scenario starts with"
        raise problem("setting", "there is nothing to write", None, fix)
    if errors := errors_in(check(texts).diagnostics):
        raise scathe.ScatheError(errors[:1])
    place = write(texts)
    odds.change(rules, TriedValues.forget_fitting)
    return place


def write_turn(number: int | None) -> str:
    rules, log = _sound_rules(), workspace().game.require_session().log
    entry = next((each for each in log if each.number == number), None)
    turn = entry.trace.performance if entry and entry.trace is not None else None
    if not (entry and turn):
        raise problem("save", "that turn is no longer in the game", None, "play it again")
    return write(*turn_as_example(rules, entry.before, turn, check))
