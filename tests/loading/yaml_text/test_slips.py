import pytest
import yaml

import scathe
from slips import KINDS, outcomes
from support import diagnostics_of

TABLE = "tables:\n  harm:\n    {}\n    rows:\n      {}\n      3-4: Worse"
ACTION = "sheet:\n  hp: int\nactions:\n  act:\n    do:\n      {}\n        then: [hp = 1]"


@pytest.mark.parametrize("with_c_parser", [True, False])
@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TABLE.format("roll: d4", "1-2:Text"), 7, "write '1-2: Text'"),
        (TABLE.format("roll:d4", "1-2: Text"), 5, "write 'roll: d4'"),
        (TABLE.format("roll = d4", "1-2: Text"), 5, "write 'roll: d4'"),
        (TABLE.format(" roll: d4", "1-2: Text"), 5, "remove one space"),
        (TABLE.format("roll: d4", '1-2: "Text') + '\n      5: "Bad"', 7, "quote is never closed"),
        ("sheet:\n  grit int\n  hp: int", 4, "write 'grit: int'"),
        ("sheet:\n grit: int\n  hp: int\nformulas:\n  a: hp", 4, "add one space"),
        ("sheet:\n  hp: {type:int}", 4, "write 'hp: {type: int}'"),
        (ACTION.format("- if: ["), 8, "this '[' is never closed"),
        (ACTION.format("- if hp > 1"), 8, "write '- if: hp > 1'"),
        (ACTION.format("-if: hp > 1"), 8, "write '- if: hp > 1'"),
        (
            "enums:\n  limb: [arm leg]\nsheet:\n  at: {type: limb, default: leg}",
            4,
            "cannot be a name",
        ),
    ],
)
def test_a_slip_is_told_once_at_its_line(monkeypatch, with_c_parser, text, line, words):
    if not with_c_parser:
        monkeypatch.setattr(yaml, "__with_libyaml__", False)
        monkeypatch.delattr(yaml, "CBaseLoader", raising=False)
    (found,) = [each for each in diagnostics_of(text) if each.code != "unused"]
    assert found.line == line
    assert words in str(found)


def test_an_indented_first_line_is_blamed():
    (found,) = scathe.check("a.yaml", content="# A game\n format: 1\nid: a\n")
    assert (found.line, found.message) == (2, "this line is indented too far")


@pytest.mark.parametrize("rest", ["\x07", "[" * 50_000], ids=["a bell", "deep brackets"])
def test_a_slip_is_sought_beside_what_no_parser_should_be_given(rest):
    (found,) = diagnostics_of(f"constants:\n  a: 1\n   b: 2\n  c: {rest}")
    assert found.code == "yaml"


def test_a_stray_key_is_not_taken_for_a_slip():
    (found,) = diagnostics_of("sheet:\n  hp:\n    type: int\n    colour: red")
    assert (found.line, found.code) == (6, "unknown-key")


def test_slips_in_the_bundled_rulesets_point_at_their_lines(tmp_path):
    results = list(outcomes(tmp_path, 6, games="[gkv]*"))
    assert len({result.kind for result in results}) == len(KINDS)
    assert sum(not result.points_at_it for result in results) <= len(results) * 0.03
    assert max(len(result.found) for result in results) <= 5
