"""What may stand in `at_once`, and how play keeps its answers back."""

import pytest

import scathe
from scathe.api.play import Session
from support import diagnostics_of, rules_from


def ruleset(steps, declare="plan = choose(heads)", default="d2 == 1", conditions="{}"):
    return f"""
        shared: {{pot: int}}
        sheet: {{plan: bool, health: int}}
        events: [turn_end]
        conditions: {conditions}
        choices: {{heads: {{type: bool, default: "{default}"}}}}
        actions:
          declare: {{do: [{declare}]}}
          peek: {{inputs: {{foe: character}}, do: [plan = foe.plan]}}
          clash:
            inputs: {{foe: character}}
            do: [say: Ready, at_once: [call: declare, call: foe.declare], say: Done]
        scenarios:
          bout:
            cast: [red, blue]
            do: [let other = red, let total = 0, at_once: [{steps}]]
            report: {{same: red.plan == blue.plan}}
    """


BOTH = "call: red.declare, call: blue.declare"
SPYING = "any(one.plan for one in everyone)"
WATCHING = "{bold: {while: plan, triggers: {gained: [%s]}}}"


def errors(*parts, **named):
    return [each.message for each in diagnostics_of(ruleset(*parts, **named)) if each.is_fatal]


@pytest.mark.parametrize(
    "steps",
    [
        BOTH,
        "call: everyone.declare",
        "{when: pot == 0, call: everyone.declare}",
        "{for: one in everyone, do: [let before = one.plan, call: one.declare]}",
        "red.plan = true, blue.plan = not blue.plan",
    ],
)
def test_each_may_write_its_own_sheet(steps):
    assert errors(steps, conditions=WATCHING % "health += 1") == []


@pytest.mark.parametrize(
    ("steps", "changes", "words"),
    [
        ("call: red.declare, call: blue.peek(red)", {}, "changes 'plan', which another reads"),
        ("call: blue.peek(other), call: red.declare", {}, "changes 'plan', which another reads"),
        ("call: red.declare, call: red.declare", {}, "which another changes too"),
        ("let first = choose(heads), let second = not first", {}, "changes 'first'"),
        ("total += 1, total += 2", {}, "changes 'total'"),
        (BOTH, {"default": SPYING}, "changes 'plan', which another reads"),
        ("call: everyone.declare", {"default": SPYING}, "each character in this step changes"),
        (BOTH, {"declare": "pot += 1"}, "changes 'pot'"),
        (BOTH, {"conditions": WATCHING % "pot = 1"}, "changes 'pot'"),
        (BOTH, {"conditions": WATCHING % "health = d4"}, "rolls 'd4'"),
        (BOTH, {"declare": "health = d6"}, "rolls 'd6'"),
        (
            BOTH,
            {"declare": "emit: turn_end", "conditions": "{hot: {triggers: {turn_end: pot = 1}}}"},
            "changes 'pot'",
        ),
        ("call: red.clash(blue), let idle = 1", {}, "inside another"),
        ("call: red.declare", {}, "two steps or more"),
        ("{when: choose(heads), call: everyone.declare}", {}, "who takes part"),
    ],
)
def test_what_would_give_a_choice_away_is_an_error(steps, changes, words):
    assert any(words in each for each in errors(steps, **changes))


def test_answers_are_shown_only_when_all_are_in():
    rules = rules_from(ruleset(BOTH))
    session = Session(rules, cast=["red", "blue"])
    session.play("clash", lambda game: game.perform("clash", {"foe": "blue"}, character="red"))
    before = str(session.waiting.trace)
    session.answer(True)
    question = session.waiting.question
    assert (question.character, question.is_secret) == ("blue", True)
    assert str(session.waiting.trace) == before and "Ready" in before and "eads" not in before
    assert str(session.answer(False)).count("eads") == 2
    assert [session.game[name].sheet["plan"] for name in ("red", "blue")] == [True, False]


def test_the_rulebook_says_that_they_are_secret():
    book = scathe.export_rulebook(rules_from(ruleset(BOTH)), "markdown")
    assert "At the same time and in secret" in book and "no answer is shown until" in book
