"""A number typed into a description where a constant could be quoted."""

import pytest

import scathe
from scathe.editor.language.fixes import edit_for
from scathe.semantics.flow.usage import warnings_on
from support import diagnostics_of, rules_from

GAME = """
constants: {dc: 12, sting: -2, reach: 30}
sheet: {health: int}
formulas: {fails: d20 < dc}
scenarios: {once: {do: [call: save, call: run], report: {left: health}}}
actions:
  run: {do: health += reach}
  save:%s
"""
STEPS = "do: {when: fails, do: health += sting}"


def described(prose):
    return GAME % f"\n    description: {prose}\n    {STEPS}"


@pytest.mark.parametrize(
    ("prose", "noted"),
    [
        ("Roll 12 or more.", ["12"]),
        ("Take −2, or roll DC 12.", ["−2", "12"]),
        ("Roll {=dc} or more.", []),
        ("Run 30 feet.", []),  # only another rule uses that constant
        ("Roll 12d6, a d12, 112, 12.5, 1/12, 10-12 or 1-2.", []),
    ],
)
def test_only_a_whole_number_that_the_rule_uses_is_noted(prose, noted):
    found = diagnostics_of(described(prose))
    assert [each.span.text for each in found] == noted
    assert all((each.code, each.severity) == ("bare-number", "note") for each in found)


@pytest.mark.parametrize(
    "game",
    [
        described("It's 12 or more."),
        described("12 or more, if it's dark."),
        described('"12 or more."'),
        described(">-\n      Roll\n      12 or more."),
        GAME % f" {{description: Roll 12 or more., {STEPS}}}",
        GAME % f" {{\n    description: Roll 12 or more.,\n    {STEPS}}}",
    ],
)
def test_the_quick_fix_keeps_the_words_and_follows_the_constant(game):
    (note,) = diagnostics_of(game)
    (source, start, end), text = edit_for(note)
    content = source.text[:start] + text + source.text[end:]
    mended = scathe.load("test.yaml", content=content, settings={"dc": 15})
    before, after = (r.program.ruleset.actions["save"] for r in (rules_from(game), mended))
    assert after.description == before.description.replace("12", "15") and not mended.warnings


def test_it_is_never_shown_beside_odds():
    rules = rules_from(described("Roll 12 or more."))
    assert rules.warnings
    assert not warnings_on(rules.program, rules.program.scenarios["once"], rules.warnings)
