"""Putting choices and physical dice to a person at a terminal."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from getpass import getpass
from typing import Any, Protocol

import scathe
from scathe.api.play import Move, RealDie, Session
from scathe.cli.output import say
from scathe.support.wording import capitalised, printable, spoken


class Read(Protocol):
    """Takes a prompt, and answers to complete. What is typed for a secret is not shown."""

    def __call__(self, prompt: str, options: Sequence[str], /, secret: bool = False) -> str: ...


_DECIDERS = {"player": "Player", "gm": "GM"}
_SHORT_ANSWERS = {"y": "yes", "true": "yes", "n": "no", "false": "no"}


def read_line(prompt: str, options: Sequence[str] = (), secret: bool = False) -> str:
    """Prompts on stderr, so that results can be piped. The end of input takes the default."""
    if secret and sys.stdin.isatty():
        with suppress(EOFError):
            return getpass(printable(prompt), sys.stderr)
        return ""
    print(printable(prompt), end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not sys.stdin.isatty():
        say("" if secret else line.rstrip(), sys.stderr)
    return line


def play_through(
    session: Session,
    label: str,
    move: Move,
    read: Read = read_line,
    tell: Callable[[scathe.Trace], None] | None = None,
) -> scathe.Trace | None:
    """Makes a move to its end. Before each question, `tell` gets the play so far."""
    try:
        trace = session.play(label, move)
        while waiting := session.waiting:
            if tell and waiting.trace:
                tell(waiting.trace)
            if waiting.question:
                trace = session.answer(_ask_choice(waiting.question, read))
            elif waiting.die:
                trace = session.answer(_ask_face(waiting.die, read))
        return trace
    finally:
        session.cancel()


def _ask_choice(question: scathe.Question, read: Read) -> Any:
    """An empty line takes the default."""
    who = f"{_DECIDERS[question.by]} ({question.character})" + ", in secret" * question.is_secret
    say(f"{who}: {question.text}", sys.stderr)
    read = partial(read, secret=True) if question.is_secret else read
    if question.options is None or question.labels is None:
        default = "roll for it" if question.default is None else question.default
        return read(printable(f"  {question.type} [{default}]: "), ()).strip() or None
    labels, options = question.labels, question.options
    is_known = question.default is not None and question.default in options
    default = labels[options.index(question.default)] if is_known else "default"
    # To a game None means the default, so the one option that is None goes by its name.
    answers = ["nobody" if option is None else option for option in options]
    words = dict(zip(map(str.lower, labels), answers, strict=True))
    if question.type in ("bool", "int", "number"):  # numbers stand for themselves
        offer = "/".join(labels) if len(labels) < 12 else f"{labels[0]} to {labels[-1]}"
    else:
        offer = "number or name"
        for number, (label, answer) in enumerate(zip(labels, answers, strict=True), 1):
            say(f"  {number}. {label}", sys.stderr)
            words[str(number)] = answer
    while typed := read(printable(f"  {offer} [{default}]: "), labels).strip().lower():
        for spelling in (typed, spoken(typed), typed.replace("-", "−"), _SHORT_ANSWERS.get(typed)):
            if spelling in words:
                return words[spelling]
        say(f"  {'That' if question.is_secret else repr(typed)} is not on offer.", sys.stderr)
    return None


def _ask_face(die: RealDie, read: Read) -> int | None:
    """An empty line leaves the die to the generator."""
    offer = ", ".join(die.labels) or f"{die.faces[0]} to {die.faces[-1]}"
    prompt = f"  {capitalised(die.phrase)} ({offer}, or Enter to roll): "
    while typed := read(prompt, tuple(die.labels)).strip():
        try:
            return die.read(typed)
        except scathe.ScatheError as error:
            say(f"  {capitalised(error.diagnostics[0].message)}.", sys.stderr)
    return None
