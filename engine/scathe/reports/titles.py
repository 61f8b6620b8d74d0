"""What an answer calls things. Its sentences and its tables take their words from one of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scathe.analysis.measures import Measure
from scathe.analysis.results import ending_text, outcome_text
from scathe.support.wording import capitalised, listing, spoken

_LIKE = ".like"


class ShownNames:
    """As they are typed, for a terminal, where they will be typed again."""

    def label(self, name: str) -> str:
        return name

    def setting(self, name: str) -> str:
        return name

    def axis(self, setting: str) -> str:
        """What a member is like goes by the member's name."""
        return self.setting(setting.removesuffix(_LIKE))

    def value(self, setting: str, text: str) -> str:
        return text

    def point(self, settings: Mapping[str, str]) -> str:
        return " ".join(f"{name}={value}" for name, value in settings.items())

    def ending(self, outcomes: Mapping[str, Any]) -> str:
        return ending_text(outcomes)

    def measure(self, measure: Measure) -> str:
        return measure.title

    def quoted(self, title: str) -> str:
        return title

    def in_words(self, measure: Measure) -> str:
        """To stand in a sentence."""
        if measure.kind == "unfinished":
            return "the share of runs that never end"
        if measure.is_chance:
            return f"the chance of {self.quoted(self.measure(measure))}"
        return (
            f"the mean of {self.quoted(self.label(measure.label)) if measure.label else 'rounds'}"
        )


@dataclass(frozen=True)
class Titles(ShownNames):
    """As the designer titled them, for a page."""

    labels: Mapping[str, str]
    settings: Mapping[str, str]
    profiles: Mapping[str, str] = field(default_factory=dict)

    def label(self, name: str) -> str:
        return self.labels.get(name) or capitalised(spoken(name))

    def setting(self, name: str) -> str:
        if name in self.settings:
            return self.settings[name]
        whose, _, what = name.rpartition(".")
        return (self.settings.get(what) or capitalised(spoken(what))) + f" by {whose}" * bool(whose)

    def value(self, setting: str, text: str) -> str:
        return self.profiles.get(text, text) if setting.endswith(_LIKE) else text

    def point(self, settings: Mapping[str, str]) -> str:
        return listing(
            [
                f"{self.axis(name)} {'as' if name.endswith(_LIKE) else 'at'} "
                + self.value(name, text)
                for name, text in settings.items()
            ]
        )

    def ending(self, outcomes: Mapping[str, Any]) -> str:
        return listing([self.quoted(self._outcome(*each)) for each in outcomes.items()])

    def measure(self, measure: Measure) -> str:
        if not measure.label:
            return capitalised(spoken(measure.title))
        if measure.outcome is None:
            return f"{self.label(measure.label)}, mean"
        if measure.outcome is True:
            return self.label(measure.label)
        return self._outcome(measure.label, measure.outcome)

    def quoted(self, title: str) -> str:
        return f"“{title}”"

    def _outcome(self, label: str, outcome: Any) -> str:
        text = outcome_text(outcome)
        return f"{self.label(label)}: { {'true': 'yes', 'false': 'no'}.get(text) or spoken(text) }"
