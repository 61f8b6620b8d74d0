import pytest

from support import diagnostics_of

RULES = """
sheet:
  n: int
  ready: bool
  cuts: list of int
formulas:
  both: {inputs: {a: int, b: int}, value: a + b}
tables:
  hurt:
    inputs: {force: int}
    roll: d2
    rows: {1: {do: n += force}, 2: a graze}
  by_hand: {key: int, rows: {1+: a line}}
choices:
  join: {by: player, type: bool, default: true}
actions:
  rest: {do: {while: n > 0, do: n -= 1}}
  dig: {do: {for: cut in cuts, do: cut += 1}}
  act:
    do:
      - STEP
"""


def errors(body):
    return [each.message for each in diagnostics_of(body) if each.severity == "error"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("n = both(a = 1, 2)", "this follows an argument given by name"),
        ("n = both(1, 2, 3)", "'both' takes 2 inputs"),
        ("n = both(1, c = 2)", "'both' has no input 'c'"),
        ("n = both(1, a = 2)", "'a' is given twice"),
        ("roll: hurt[1]", "'hurt' needs force"),
        ("roll: by_hand", "'by_hand' needs its keys"),
        ("at_once: [{call: rest}, let m = 1]", "'while' and 'play' cannot run inside 'at_once'"),
        ("at_once: [{return: }, let m = 1]", "a step in 'at_once' cannot end the action"),
        (
            "at_once: [{call: dig}, let m = sum(cuts)]",
            "one step of this 'at_once' changes 'cuts', which another reads",
        ),
        (
            "at_once: [{for: each in everyone where not each.ready, do: each.ready = true}]",
            "each character in this step changes 'ready', which another reads",
        ),
        (
            "at_once: [{for: each in everyone where choose(each.join), do: each.n = 1}]",
            "who takes part in 'at_once' cannot be chosen in it",
        ),
    ],
)
def test_a_faulty_step_is_told_once(step, message):
    assert errors(RULES.replace("STEP", step)) == [message]


def test_a_row_that_is_only_read_needs_no_input_of_its_steps():
    assert errors(RULES.replace("STEP", "let said = hurt[1].text")) == []


def test_a_circle_of_formulas_is_shown_whole():
    (message,) = errors("formulas: {a: b + 1, b: c + 1, c: a + 1}")
    circle = message.partition(" leads back to itself: ")[2]
    assert circle in ("a → b → c → a", "b → c → a → b", "c → a → b → c")


def test_a_circle_that_only_a_cast_makes_is_found():
    body = """
        sheet: {a: int, b: {type: int, default: a}}
        scenarios: {s: {cast: {ana: {a: b}}, report: {r: a}}}
    """
    assert errors(body) == ["the starting value of 'a' depends on itself"]


def test_a_long_circle_ends_without_a_traceback():
    formulas = ", ".join(f"f{n}: f{(n + 1) % 400} + 1" for n in range(400))
    assert any("leads back to itself" in each for each in errors(f"formulas: {{{formulas}}}"))
