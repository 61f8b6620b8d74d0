"""`scathe play`."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import scathe
from scathe.api.play import FIRST_CHARACTER, MisfitError, Session, entrants, mend_file
from scathe.cli import options
from scathe.cli.commands.run import tell_of_idle_settings, tell_of_save
from scathe.cli.output import print_diagnostics, print_error, say
from scathe.cli.prompts import read_line
from scathe.cli.shell.commands import Shell, mending
from scathe.cli.shell.views import misfits_text
from scathe.support.wording import listing


def define(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ruleset", metavar="RULESET", help=f"{options.RULESET_HELP}, or a bare table"
    )
    about = "carry on the game in this file, and save to it after every change"
    parser.add_argument("--save", type=Path, metavar="FILE", help=about)
    about = f"start with NAME or NAME=PROFILE, in place of '{FIRST_CHARACTER}'; may be repeated"
    options.add_repeated(parser, "--add", "NAME", about)
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    parser.add_argument("--physical", action="store_true", help="type in the face of every die")
    parser.add_argument("--defaults", action="store_true", help="choices take their defaults")
    options.add_ruleset_options(parser, tables=True)


def run(arguments: Namespace) -> int:
    if arguments.ruleset == "-":
        arguments.usage_error("play reads its commands from standard input, so name a file")

    def load() -> scathe.Rules:
        return options.load_ruleset(arguments.ruleset, arguments)

    session = _open(load(), arguments)
    if sys.stdin.isatty() and sys.stdout.isatty():
        from scathe.cli.shell.terminal import Terminal

        terminal = Terminal(session)
        read, shell = terminal.line, Shell(session, terminal.answer, load)
    else:
        read, shell = _Script(session).line, Shell(session, read_line, load)
    session.real_dice, session.asks = arguments.physical, not arguments.defaults
    saved = f"Saving to {session.file}." if session.file else "Not saved: 'save FILE' starts that."
    say(f"{session.rules.title}, with {listing(session.game.characters)}. {saved}")
    say("'actions' lists what can be done, and 'help' the commands.")
    failures = 0
    while shell.is_open:
        failures += not _take_line(shell, read)
    session.save()
    # A person has seen each error and gone on, but nobody watches a script.
    return 1 if failures and not sys.stdin.isatty() else 0


def _open(rules: scathe.Rules, arguments: Namespace) -> Session:
    # A script's lines count on `hero`, as those of `scathe run` do.
    cast = arguments.add or ([] if sys.stdin.isatty() else [FIRST_CHARACTER])
    while True:
        try:
            session = Session(rules, arguments.save, arguments.seed, cast)
            break
        except MisfitError as error:
            _mend_first(rules, arguments.save, error)

    def join(game: scathe.Game) -> None:
        if session.is_resumed:
            game.reseed(arguments.seed)
        for name, profile in entrants(rules, arguments.add).items():
            if name not in game.characters:
                game.add(name, like=profile)

    session.asks = False
    session.play("", join)
    session.save()
    session.log.clear()
    if session.is_resumed:
        tell_of_save(session.game, arguments)
    tell_of_idle_settings(session, arguments)
    return session


def _mend_first(rules: scathe.Rules, file: Path, error: MisfitError) -> None:
    """A person may mend a save that does not open. A script's lines were not written for that."""
    if not (error.misfits and sys.stdin.isatty()):
        raise error
    say(f"{file} does not fit these rules. Mend it, or press Enter to leave.", sys.stderr)
    say(misfits_text(error), sys.stderr)
    if not (line := read_line("> ").strip()):
        raise error
    try:
        mend_file(rules, file, error, *mending(line.removeprefix("mend").strip()))
    except scathe.ScatheError as failure:
        print_error(failure)


def _take_line(shell: Shell, read: Callable[[], str]) -> bool:
    """False if the line failed."""
    session = shell.session
    try:
        line = read()
    except EOFError:
        shell.is_open = False
        return True
    except KeyboardInterrupt:
        # At a terminal it only clears the line. A script has no line to clear.
        if not sys.stdin.isatty():
            raise
        return True
    shell.last_seen = session.log[-1].number if session.log else 0
    told, rules, trouble, text = session.revision, session.rules, str(session.unsaved), session.text
    has_misfit = bool(session.misfit)
    try:
        session.follow()
        told = _tell_of_others(session, told)
        shell.obey(line)
        return True
    except scathe.ScatheError as error:
        sys.stdout.flush()
        print_error(error)
        if error.trace:
            say("Nothing changed.", sys.stderr)
    except KeyboardInterrupt:
        last = session.log[-1] if session.log else None
        is_late = last and last.number > told and not last.is_from_elsewhere
        say("Too late to stop; 'undo' takes it back." if is_late else "Stopped. Nothing changed.")
    finally:
        if session.text != text and not session.unsaved:  # a reload, or Ctrl+C during a write
            with suppress(scathe.ScatheError):
                session.save()
        _tell_of_others(session, told)
        if has_misfit and session.rules is not rules and not session.misfit:
            say("The game now fits the edited rules, and goes on under them.")
        if session.unsaved and (session.text != text or str(session.unsaved) != trouble):
            print_error(session.unsaved)
            say("The game goes on unsaved. 'save FILE' tries another place.", sys.stderr)
    return False


def _tell_of_others(session: Session, told: int) -> int:
    """Tells of changes from elsewhere since that revision, and gives the present one."""
    for entry in session.log:
        if entry.is_from_elsewhere and entry.number > told:
            print_diagnostics(session.game.warnings)
            say(f"note: {entry.label}; play goes on from it", sys.stderr)
    return session.revision


class _Script:
    """Plain lines from a pipe or a file. They are echoed, so that the output reads as a session."""

    def __init__(self, session: Session) -> None:
        self.session = session
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def line(self) -> str:
        print(f"\n{self.session.acting}> ", end="", flush=True)
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            say(line.rstrip())
        if not line:
            raise EOFError
        return line
