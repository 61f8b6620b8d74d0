"""Whose choices best play searches, and the settings that give them a rule."""

from collections.abc import Collection
from typing import NamedTuple

from scathe.diagnostics import ScatheError, advice, problem
from scathe.model.written import typed_in
from scathe.semantics.program import Program, Scenario, cast_names, places_of
from scathe.support.wording import listing, suggest

EVERYONE = "everyone"


class Choosers(NamedTuple):
    """The places in the cast by each name that was given. With no name, it is whoever chooses."""

    scenario: Scenario
    named: dict[str, tuple[int, ...]]
    everyone: list[str]  # by place

    @property
    def name(self) -> str:
        return ", ".join(self.named)

    @property
    def places(self) -> tuple[int, ...] | None:
        return tuple(sorted({at for each in self.named.values() for at in each})) or None

    @property
    def _whose(self) -> dict[str, tuple[int, ...]]:
        """By how a setting for them begins."""
        whole = tuple(range(len(self.scenario.cast)))
        if self.places in (None, tuple(range(len(self.everyone)))):
            return {"": whole}
        return {f"{name}.": places for name, places in self.named.items() if places}

    def settings(self, rules: dict[str, str]) -> dict[str, str]:
        """These defaults, by choice, for them alone."""
        return {whose + name: rule for whose in self._whose for name, rule in rules.items()}

    def in_force(self, program: Program, choices: Collection[str]) -> dict[str, str]:
        """The settings that would leave their defaults as they are."""
        cast, names = self.scenario.cast, cast_names(self.scenario.cast)
        found: dict[str, str] = {}
        for whose, places in self._whose.items():
            for name in choices:
                each = {
                    at: cast[at].defaults.get(name, program.choices[name].default) for at in places
                }
                texts = {
                    f"{names[at]}.{name}": " ".join(d.span.text.split()) for at, d in each.items()
                }
                first, *others = set(texts.values())
                found |= texts if others else {whose + name: first}
        return found

    def opposed(self, places: Collection[int]) -> ScatheError:
        """To search for them all would play some of them to lose."""
        entry, who = self.scenario.entry, [self.everyone[at] for at in sorted(places)]
        message = f"{listing(who, most=5)} each choose, and nothing says whose side to take"
        fix = (
            advice.use("for", who[0])
            + ", or if they all want the same, "
            + advice.use("for", EVERYONE)
        )
        return problem("choice", message, entry.span, fix + f"; or give '{entry.name}' its 'sides'")


def sides_of(
    program: Program, scenario: Scenario, named: Collection[str], against: Collection[str]
) -> tuple[Choosers, ...]:
    """Those whom play is for, and any rivals. With rivals and no sides, it is for all the rest."""
    own = _choosers(program, scenario, named)
    if not against:
        return (own,)
    rivals, cast = _choosers(program, scenario, against), cast_names(scenario.cast)
    taken = set(rivals.places or ())
    if not own.named:
        own = own._replace(named={n: (at,) for at, n in enumerate(cast) if at not in taken})
    if (both := sorted(taken.intersection(own.places or ()))) or not own.named:
        who = listing([own.everyone[at] for at in both or sorted(taken)], most=5)
        fix = "name one side with " + advice.option("for") + ", and another with "
        raise problem(
            "choice", f"{who} cannot play on both sides", None, fix + advice.option("against")
        )
    return own, rivals


def names_by_place(program: Program, scenario: Scenario) -> list[str]:
    """The cast, and after it those whom played scenarios add."""
    cast = cast_names(scenario.cast)
    widest = max((each.names for each in program.staged_by(scenario)), key=len, default=())
    return [*cast, *widest[len(cast) :]]


def _choosers(program: Program, scenario: Scenario, named: Collection[str]) -> Choosers:
    """Each is a character, a group, a side or `everyone`. With none, it is the first side."""
    found, cast = {}, cast_names(scenario.cast)
    everyone = names_by_place(program, scenario)
    for name in named or [side.text for side, _ in scenario.entry.sides[:1]]:
        places = places_of(scenario, name)
        if places is None and name == EVERYONE:
            places = tuple(range(len(everyone)))
        span = typed_in(name, "<character>").span
        if places is None and name in everyone:
            message = f"'{name}' is made fresh by a scenario that '{scenario.entry.name}' plays"
            raise problem("choice", message, span, "ask about that one, or put them in this cast")
        if places is None:
            fix = suggest(name, [*cast, *scenario.groups])
            raise problem("unknown-name", f"no character is called '{name}'", span, fix)
        if not places:
            raise problem("choice", f"'{name}' has nobody in it", span, "give it a copy or more")
        found[name] = places
    return Choosers(scenario, found, everyone)
