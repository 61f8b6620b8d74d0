"""What the rows and the columns of a grid stand for, from as little as was said of them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scathe.analysis.queries.sweep import Ranges, listed_values
from scathe.diagnostics import advice, problem
from scathe.loading.profiles import LIKE, group_of
from scathe.loading.settings import called, places, target_of
from scathe.model.ruleset import Ruleset, Scenario
from scathe.model.written import typed_in
from scathe.semantics.checked_rules import Rules
from scathe.support.wording import listing, suggest
from scathe.syntax.parser import is_name

Line = str | Ranges | Iterable[object] | None  # `ours=units`, `ours`, `units` or `{"dc": "1..5"}`


class Axis(NamedTuple):
    """`who` is the member, group, side or profile whose setting it is, if it is anyone's."""

    setting: str
    values: list[str]
    who: str | None


def contenders(entry: Scenario) -> list[str]:
    """The sides, or where there are none, the members of the cast."""
    sides = [side.text for side, _ in entry.sides]
    return sides or [start.name.text for start in entry.cast if start.name]


def axes_of(rules: Rules, name: str, rows: Line, columns: Line) -> tuple[Axis, Axis]:
    """Of two contenders, one that is not named takes the axis that is left."""
    ruleset = rules.program.ruleset
    entry = ruleset.scenarios[name]
    asked = {"rows": _read(ruleset, entry, rows), "columns": _read(ruleset, entry, columns)}
    taken = [_whose(ruleset, entry, setting) for setting, _ in asked.values() if setting]
    free = [each for each in contenders(entry) if each not in taken]
    found = []
    for option, (setting, values) in asked.items():
        if not setting and len(contenders(entry)) != 2:
            example = f"{free[0]}={next(iter(ruleset.rosters), 'a,b')}" if free else "dc=10..15"
            message = f"'{name}' has not just two members or sides, so say what the {option} are"
            raise problem("arguments", message, None, "give " + _as_in(option, example))
        setting = setting or free.pop(-1 if option == "columns" else 0)
        values = _field(ruleset, option, setting) if values is None else values
        found.append(axis_of(rules, name, setting, values))
    down, across = found
    if down.setting == across.setting:
        message = f"the rows and the columns are both of '{down.setting}'"
        raise problem("arguments", message, None, "name another member or setting in one")
    return down, across


def axis_of(rules: Rules, name: str, setting: str, given: str | Iterable[object]) -> Axis:
    """The bare name of a member or side stands for what it is `like`."""
    ruleset = rules.program.ruleset
    if _is_cast(ruleset, ruleset.scenarios[name], setting):
        setting += f".{LIKE}"
    values, (who, path) = listed_values(rules, setting, given), target_of(ruleset, setting)
    if path == [LIKE] and LIKE not in ruleset.names_in_starts:
        for value in (each for each in values if is_name(each) and each not in ruleset.profiles):
            fix = suggest(value, [*ruleset.rosters, *ruleset.profiles], "declare it as a profile")
            message, span = f"no profile or roster is called '{value}'", typed_in(value, "<name>")
            raise problem("unknown-name", message, span.span, fix)
    return Axis(setting, values, who)


def _read(
    ruleset: Ruleset, entry: Scenario, line: Line
) -> tuple[str, str | Iterable[object] | None]:
    """The setting and its values, either of which may be left out."""
    if isinstance(line, Mapping):
        if len(line) != 1:
            message = f"the rows and the columns are each of one setting, not {len(line)}"
            raise problem("arguments", message, None, "give one, and set the others")
        return next(iter(line.items()))
    if not isinstance(line, str):
        return "", line
    first, equals, rest = (part.strip() for part in line.partition("="))
    if equals:
        return first, rest
    is_values = first in ruleset.rosters or first in ruleset.profiles
    if _is_cast(ruleset, entry, first) and not is_values:
        return first, None
    if places(ruleset, first) or (first.rpartition(".")[2] in ruleset.fields and not is_values):
        message, fix = f"'{first}' has no values", f"list them, as in {first}=1..5"
        raise problem("arguments", message, None, fix)
    return "", first or None


def _is_cast(ruleset: Ruleset, entry: Scenario, name: str) -> bool:
    return bool(called(ruleset, entry, name)) and not places(ruleset, name)


def _whose(ruleset: Ruleset, entry: Scenario, setting: str) -> str | None:
    """The contender that a setting is for."""
    who = setting if _is_cast(ruleset, entry, setting) else target_of(ruleset, setting).who
    names = {who, group_of(who or "")}
    own = (each for each in contenders(entry) if names & {each, *called(ruleset, entry, each)})
    return next(own, None)


def _field(ruleset: Ruleset, option: str, who: str) -> list[str]:
    """The roster that holds every other, or with no roster, every profile."""
    rosters = {name: {p.text for p in each.profiles} for name, each in ruleset.rosters.items()}
    everyone = set().union(*rosters.values())
    if whole := [name for name, profiles in rosters.items() if profiles == everyone]:
        return whole[:1]
    if rosters:
        message = f"the {option} could be {listing([*rosters], 'or')}"
        fix = "choose with " + _as_in(option, f"{who}={next(iter(rosters))}")
    elif ruleset.profiles:
        return [*ruleset.profiles]
    else:
        message = f"'{ruleset.id}' has no roster or profile for the {option}"
        fix = "add some, or give a setting to " + _as_in(option, "dc=10..15")
    raise problem("arguments", message, None, fix)


def _as_in(option: str, example: str) -> str:
    return advice.option(option) + f", as in {example}"
