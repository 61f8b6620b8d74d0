"""Reading play's lines at a terminal, with completion and history."""

from collections.abc import Iterator, Sequence
from getpass import getpass

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document

from scathe.api.play import Session
from scathe.cli.changes import held
from scathe.cli.shell.completion import complete
from scathe.support.wording import printable, shortened


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed, offers = complete(self.session, document.text_before_cursor)
        for word, note in offers.items():
            yield Completion(word, -len(typed), display_meta=printable(shortened(note)))


class Terminal:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lines: PromptSession[str] = PromptSession(
            completer=_Completer(session), complete_while_typing=False
        )
        self._answers: PromptSession[str] = PromptSession(reserve_space_for_menu=0)

    def line(self) -> str:
        name = self.session.acting
        status = printable(f" {name}: {held(self.session.game[name])}")
        print()
        return self._lines.prompt([("bold", f"{name}> ")], bottom_toolbar=status)

    def answer(self, prompt: str, options: Sequence[str] = (), secret: bool = False) -> str:
        offered = WordCompleter(list(map(printable, options)), ignore_case=True, sentence=True)
        try:
            if secret:  # stars would show its length, and a history would hand it on
                return getpass(printable(prompt))
            return self._answers.prompt(
                printable(prompt), completer=offered, complete_while_typing=False
            )
        except EOFError:
            raise KeyboardInterrupt from None
