"""A book as HTML and as Markdown."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scathe
from scathe.rulebook import rulebook_css, rulebook_html
from support import EMBER, loaded, rules_from

from ..pages import Page, rendered


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        ("{roll: 2d6 + edge, rows: {6-: Low., 7+: High.}}", (Fraction(1, 6), Fraction(5, 6))),
        ("{roll: throw, rows: {1-2: Low., else: High.}}", (Fraction(1, 2), Fraction(1, 2))),
        ("{roll: d6 - 3, clamp: true, rows: {-1..0: Low., 1: High.}}", (Fraction(1, 2),) * 2),
        ("{roll: -edge + d4, rows: {0-: Low., 1+: High.}}", (Fraction(1, 2), Fraction(1, 2))),
    ],
)
def test_markdown_tables_read_back_with_the_same_odds(table, chances):
    rules = rules_from(
        f"constants: {{edge: 2}}\nformulas: {{throw: d4}}\ntables: {{luck: {table}}}"
    )
    again = scathe.load("book.md", content=scathe.export_rulebook(rules, "markdown"))
    assert again.tables == ["luck"]
    assert tuple(scathe.odds(again, "luck").report["row"].values()) == chances


def test_a_markdown_cell_shows_which_steps_stand_under_a_test():
    rules = rules_from("""
        sheet: {health: int, armour: int}
        tables:
          hit:
            roll: d2
            rows:
              1: Miss.
              2:
                do:
                  - if: armour == 0
                    then: [health -= 1, {if: d6 == 6, then: [health -= 5]}]
                  - armour -= 1
    """)
    steps = [
        "If armour is 0:",
        "› Subtract 1 from health.",
        "› If d6 is 6: subtract 5 from health.",
        "Subtract 1 from armour.",
    ]
    assert f"| 2 | {'<br>'.join(steps)} |" in scathe.export_rulebook(rules, "markdown")


PIECES = [
    *"<>&*_[]()#|!\\~-+=.:\"' a1",
    "<script>",
    "&amp;",
    "**",
    "1. ",
    "http://x",
    "![",
    "</td>",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_a_designers_text_stays_text(text):
    quoted = json.dumps(text)
    rules = rules_from(f"""
        title: {quoted}
        description: {quoted}
        conditions: {{held: {{title: {quoted}, assumed: {quoted}}}}}
        tables: {{t: {{roll: d2, rows: {{1: {quoted}, 2: {{do: [gain: held]}}}}}}}}
    """)
    seen = " ".join(text.split())
    pages = [Page(rulebook_html(rules, edition)) for edition in ("gm", "player")]
    pages += [
        rendered(scathe.export_rulebook(rules, "markdown", edition=e)) for e in ("gm", "player")
    ]
    for page in pages:
        assert page.lines[:2] == [seen, seen]
        assert page.rows[1] == ["1", seen, "50.0%"]
        assert page.rows[2][1].startswith(f"Gain {seen}")
        assert not {"script", "img"} & {tag for tag, _ in page.tags}
        assert all(link.startswith("#") for link in page.values("href"))


def test_the_handout_needs_no_other_file():
    html = scathe.export_rulebook(loaded(EMBER), "html")
    assert html.startswith("<!doctype html>") and rulebook_css() in html
    assert rulebook_html(loaded(EMBER)) in html
    assert not re.search(r"https?:|url\(|@import|src=", html)


def test_a_bare_table_has_a_rulebook():
    rules = scathe.load("t.csv", content="d4,Result\n1,Bad\n2-4,Good\n")
    assert Page(rulebook_html(rules)).rows[1:] == [["1", "Bad", "25.0%"], ["2–4", "Good", "75.0%"]]


def test_an_unknown_format_is_refused():
    with pytest.raises(scathe.ScatheError, match="did you mean 'markdown'"):
        scathe.export_rulebook(loaded(EMBER), "markdwn")
