"""What holds of every game's books. Checks share a test, so each book is written once."""

import re

import pytest

import scathe
from scathe.rulebook import rulebook_html
from support import loaded

from .pages import EVERY_GAME, Page, rendered


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_gms_edition(game):
    rules = loaded(game)
    page, markdown = Page(rulebook_html(rules)), scathe.export_rulebook(rules, "markdown")
    assert_whole_links_and_no_code(page)
    assert (other := rendered(markdown)).lines
    assert words_in_rows(page) == words_in_rows(other)
    read_back = scathe.inspect("book.md", content=markdown).rules
    assert (rolled_tables(read_back) if read_back else []) == rolled_tables(rules)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_players_edition(game):
    rules = loaded(game)
    html = rulebook_html(rules, "player")
    assert_whole_links_and_no_code(Page(html))
    assert "{=" not in html and "Assumed" not in html
    assert rendered(scathe.export_rulebook(rules, "markdown", edition="player")).lines


def assert_whole_links_and_no_code(page):
    anchors = page.values("id")
    assert len(anchors) == len(set(anchors))
    assert {link[1:] for link in page.values("href")} <= set(anchors)
    assert not page.values("style") and not {"script", "style"} & {tag for tag, _ in page.tags}
    assert not [line for line in page.lines if re.search(r"[=!<>+-]=", line)]


def words_in_rows(page):
    return [re.findall(r"\w+", " ".join(row[1:])) for row in page.rows]


def rolled_tables(rules):
    return [(t.label, len(t.rows)) for t in rules.program.ruleset.tables.values() if t.roll]
