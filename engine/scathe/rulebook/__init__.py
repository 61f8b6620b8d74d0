"""A ruleset as a rulebook for the GM or for players, in HTML or Markdown."""

from pathlib import Path
from typing import TYPE_CHECKING

from scathe.diagnostics import Diagnostic, problem
from scathe.semantics.checked_rules import Rules
from scathe.support.wording import suggest

if TYPE_CHECKING:
    from scathe.rulebook.document import Book

EDITIONS = ("gm", "player")
_FORMATS = ("html", "markdown")

# The writers and renderers are imported on use, since `import scathe` comes through here.


def rulebook_html(rules: Rules, edition: str = "gm") -> str:
    """An `<article class="rulebook">` with no scripts or inline styles. All text is escaped."""
    from scathe.rulebook.formats import html

    return html.render(_book(rules, edition))


def rulebook_css() -> str:
    return (Path(__file__).parent / "formats" / "rulebook.css").read_text(encoding="utf-8")


def export_rulebook(rules: Rules, to: str, *, edition: str = "gm") -> str:
    """The rulebook as one printable `html` file, or as `markdown`.

    The `gm` edition has every rule in full. The `player` edition has the prose, the tables, the
    conditions and a reference sheet.
    """
    from scathe.rulebook.formats import html, markdown

    if to not in _FORMATS:
        message = f"cannot write a rulebook as '{to}'"
        raise problem("unknown-name", message, None, suggest(to, _FORMATS))
    book = _book(rules, edition)
    return html.page(book, rulebook_css()) if to == "html" else markdown.render(book)


def undescribed_rules(rules: Rules) -> list[Diagnostic]:
    """A note at each rule that the player's edition gives step by step, for want of prose."""
    from scathe.rulebook.editions.player import PlayerEdition

    return PlayerEdition(rules.program, has_chances=False).undescribed()


def _book(rules: Rules, edition: str) -> "Book":
    from scathe.rulebook.document import Book, paragraphs
    from scathe.rulebook.editions.gm import GmEdition
    from scathe.rulebook.editions.player import PlayerEdition

    if edition not in EDITIONS:
        message = f"a rulebook has no '{edition}' edition"
        raise problem("unknown-name", message, None, suggest(edition, EDITIONS))
    chapters = (GmEdition if edition == "gm" else PlayerEdition)(rules.program).chapters()
    front = paragraphs(rules.description, "lead") + paragraphs(rules.source, "credit")
    return Book(rules.title, edition, front, [c for c in chapters if c.blocks or c.sections])
