"""Who answers a choice in play: a script, a person, or its default."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scathe.backends.python.recorder import Asked
from scathe.diagnostics import ScatheError, Span, problem
from scathe.play.tracing.workings import Wording
from scathe.semantics import types
from scathe.semantics.display import show, to_python
from scathe.semantics.flow.dependencies import CHOOSES, ROLLS, effects_of
from scathe.semantics.program import Program
from scathe.support.wording import listing, plural


@dataclass(frozen=True)
class Question:
    """A choice to put to a person.

    `options` are the answers on offer and `labels` how each reads; both are None where any value
    of `type` will do. `default` is None if it would take dice to work out. The answer to one that
    `is_secret` must be kept from the others who choose at once with it.
    """

    name: str
    text: str
    by: str
    character: str
    type: str
    options: tuple[Any, ...] | None
    labels: tuple[str, ...] | None
    default: Any
    is_secret: bool = False


# Gives one of the options, or None for the default.
Asker = Callable[[Question], Any]


def options_of(asked: Asked, cast: Sequence[str]) -> tuple[Any, ...] | None:
    if asked.options is not None:
        return tuple(dict.fromkeys(asked.options))
    return types.values_of(asked.choice.type, len(cast)) or None


def question(program: Program, cast: Sequence[str], asked: Asked) -> Question:
    choice, options = asked.choice, options_of(asked, cast)
    default = None
    if not any(
        effects_of(program, each) & {ROLLS, CHOOSES} for each in (choice.default, *choice.own)
    ):
        # A default that cannot be worked out matters only if it is taken.
        with suppress(ScatheError):
            default = to_python(asked.peek(), choice.type, cast)
    return Question(
        choice.entry.name,
        Wording(program, cast).fill(choice.ask, asked.placeholders),
        choice.entry.by,
        cast[asked.who],
        str(choice.type),
        options and tuple(to_python(option, choice.type, cast) for option in options),
        options and tuple(show(option, choice.type, cast) for option in options),
        default,
        asked.is_secret,
    )


def require_offered(answer: Any, asked: Asked, cast: Sequence[str], span: Span | None) -> Any:
    options, choice = options_of(asked, cast), asked.choice
    if options is not None and answer not in options:
        message = f"'{choice.entry.name}' does not offer {show(answer, choice.type, cast)}"
        offered = [show(option, choice.type, cast) for option in options]
        raise problem("choice", message, span, f"answer {listing(offered, 'or')}")
    return answer


class Answers:
    """Answers given in advance, each with where it was written. All of them must be used."""

    def __init__(
        self, cast: Sequence[str], given: Mapping[str, Sequence[tuple[Any, Span]]]
    ) -> None:
        self._cast = cast
        self._given = given
        self._used = dict.fromkeys(given, 0)

    def __call__(self, asked: Asked) -> Any:
        name = asked.choice.entry.name
        if name not in self._given:
            return None
        answers, used = self._given[name], self._used[name]
        if used == len(answers):
            message = f"too few answers: '{name}' is asked more than {plural(used, 'time')}"
            raise problem(
                "answers", message, answers[-1][1] if answers else None, "list one for each time"
            )
        self._used[name] += 1
        return require_offered(answers[used][0], asked, self._cast, answers[used][1])

    def finish(self) -> None:
        for name, used in self._used.items():
            if used < len(self._given[name]):
                message = f"too many answers: '{name}' is asked {plural(used, 'time')}"
                raise problem("answers", message, self._given[name][used][1], "remove this one")
