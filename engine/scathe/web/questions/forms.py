"""What a question's form is made of. `catalogue.py` has the questions themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import scathe
from scathe.api.odds import Answer, Approach, Subject, subjects
from scathe.api.questions import Menu, Stat, contenders, menu_of, names_reached, stats_of
from scathe.editor.tunables import ScenarioNotes
from scathe.reports.blocks import Report, Style
from scathe.reports.titles import Titles
from scathe.support.wording import capitalised, spoken
from scathe.web.jobs import Progress

Typed = dict[str, str]


@dataclass(frozen=True)
class Offered:
    """What a scenario's forms can list. Its `odds` and `choices` come once they are known."""

    rules: scathe.Rules
    notes: ScenarioNotes
    constants: list[scathe.Input]
    choices: dict[str, str]
    odds: Answer | None = None

    @cached_property
    def menu(self) -> Menu:
        return menu_of(self.rules, self.notes.name, self.odds)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return stats_of(self.rules, self.notes.name)

    @cached_property
    def numbers(self) -> dict[str, scathe.Input]:
        stats = (
            scathe.Input(name, each.title, "", str(each.type), None, each.text)
            for name, each in self.stats.items()
            if each.is_number
        )
        every = (*self.notes.inputs, *self.constants, *stats)
        return {each.name: each for each in every if each.type in ("int", "number")}

    @property
    def numbers_used(self) -> dict[str, str]:
        reached = names_reached(self.rules, self.notes.name)
        reached |= {name for name, each in self.stats.items() if each.field in reached}
        used = [name for name in self.numbers if name in reached] or self.numbers
        return {name: self.numbers[name].title for name in used}

    @property
    def contenders(self) -> list[str]:
        return contenders(self.rules.program.ruleset.scenarios[self.notes.name])

    @property
    def lineups(self) -> dict[str, str]:
        """Each member or side as each roster, or with no roster, as every profile."""
        ruleset = self.rules.program.ruleset
        fields = {name: each.label for name, each in ruleset.rosters.items()}
        if not fields and len(ruleset.profiles) > 1:
            fields = {",".join(ruleset.profiles): "every profile"}
        return {
            f"{who}={values}": f"{capitalised(spoken(who))}: {title}"
            for who in self.contenders
            for values, title in fields.items()
        }

    @property
    def subject(self) -> Subject:
        return subjects.named(self.rules, self.notes.name)

    @property
    def style(self) -> Style:
        settings = {each.name: each.title for each in (*self.constants, *self.notes.inputs)}
        stats = {name: each.title for name, each in self.stats.items()}
        profiles = {name: each.label for name, each in self.rules.program.ruleset.profiles.items()}
        return Style(names=Titles(self.notes.labels, self.choices | stats | settings, profiles))


class Asking(NamedTuple):
    rules: scathe.Rules
    scenario: str
    approach: Approach
    progress: Progress

    def put(self, question: Callable[..., Any], *arguments: object, **options: object) -> Any:
        """Asks one of scathe's questions, in the page's way but for these `options`."""
        how = self.approach._asdict() | {"progress": self.progress} | options
        return question(self.rules, self.scenario, *arguments, **how)


class FormField(NamedTuple):
    """A list of titles by value, which starts on its first; or else a box to type a number in."""

    name: str
    title: str
    options: Callable[[Offered], dict[str, str]] | None = None
    hint: str = "auto"


@dataclass(frozen=True)
class Form:
    """One question. `read` checks what was typed and gives what `ask` takes, as keywords.

    Equal readings of equal rules share one answer. A reading's `number` is the setting that it
    varies, whose present value thus makes no difference.
    """

    name: str
    title: str
    prompt: str
    fields: tuple[FormField, ...]
    ask: Callable[..., Any]
    describe: Callable[[Any, Offered], Report]
    fits: Callable[[Offered], object]
    read: Callable[[Typed, Offered], Typed] = lambda typed, _: typed
    unit: str = "trial"  # of its progress, when the total is known
    is_asked_at_once: bool = False

    def shown(self, offer: Offered) -> dict[FormField, dict[str, str] | None]:
        """Each field with its options. A list with none is left out."""
        listed = {each: each.options(offer) if each.options else None for each in self.fields}
        return {each: options for each, options in listed.items() if options != {}}

    def filled(self, typed: Typed, offer: Offered) -> Typed:
        firsts = {each.name: next(iter(o or ()), "") for each, o in self.shown(offer).items()}
        return {each.name: typed.get(each.name, firsts.get(each.name, "")) for each in self.fields}
