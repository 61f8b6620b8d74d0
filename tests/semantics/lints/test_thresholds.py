import pytest

from support import diagnostics_of

PITFALLS = ("jumped-test", "case-gap", "modified-natural")


def warned(steps, marks="int", more=""):
    found = diagnostics_of(
        f"sheet: {{marks: {marks}, skill: int}}\n{more}\nactions:\n  act:\n    do:\n"
        + "".join(f"      - {step}\n" for step in steps)
    )
    assert [each.message for each in found if each.severity == "error"] == []
    return [each.code for each in found if each.code in PITFALLS]


def when(test):
    return f'{{if: "{test}", then: [skill = 0]}}'


def cases(*tests):
    listed = (f'{{when: "{test}", do: []}}' if test else "{do: []}" for test in tests)
    return f"cases: [{', '.join(listed)}]"


@pytest.mark.parametrize(
    ("steps", "marks", "jumps"),
    [
        (["marks += 3", when("marks == 4")], "int", True),
        (["marks += 3", when("4 == marks")], "{type: int, max: 6}", True),
        (["marks += d2", when("marks == 4")], "int", True),
        (["marks += skill", when("marks == 4")], "int", True),
        (["marks += 2", "marks += 1", when("marks == 4")], "int", True),
        (["marks += 2", "marks = 1", when("marks == 4")], "int", True),
        (["marks = marks + 3", when("marks == 4")], "int", True),
        (["marks -= 2", when("marks == 0")], "{type: int, default: 5}", True),
        (["let hits = 0", "hits += 2", when("hits == 3")], "int", True),
        (["marks += 3", when("marks == 4")], "{type: int, max: 4}", False),
        (["marks += 3", when("marks >= 4")], "int", False),
        (["marks += 1", "marks -= 3", when("marks == 4")], "int", False),
        (["marks += 2", "marks = 0", when("marks == 4")], "int", False),
        (["marks += 3", when("marks == 0")], "int", False),
        (["marks += 3", when("marks == 4"), when("marks > 4")], "int", False),
        (["marks += min(3, 4 - marks)", when("marks == 4")], "int", False),
        (["marks -= d6", when("marks == 0")], "{type: int, default: 5, min: 0}", False),
        (["let total = d6", "total += skill", when("total == 7")], "int", False),
    ],
)
def test_a_counter_that_can_jump_past_its_test(steps, marks, jumps):
    assert warned(steps, marks) == ["jumped-test"] * jumps


@pytest.mark.parametrize(
    ("tests", "marks", "leaves_one_out"),
    [
        (["marks > 2", "marks < 2"], "int", True),
        (["marks > 2", "marks < 2"], "number", True),
        (["marks >= 3", "2 > marks"], "int", True),
        (["marks <= 6", "marks in 7..8", "marks >= 10"], "int", True),
        (["marks < 1", "marks >= 1 and marks < 5", "not marks <= 5"], "int", True),
        (["marks in [0, 1]", "marks > 2"], "{type: int, min: 0}", True),
        (["marks > skill", "marks < skill"], "int", True),
        (["marks > 2", "marks < 2", ""], "int", False),
        (["marks > 2", "marks < 2", "marks == 2"], "int", False),
        (["marks > 2", "marks <= 2"], "int", False),
        (["marks > 3", "marks < 2"], "int", False),
        (["marks > 2", "skill < 2"], "int", False),
        (["marks > 2", "marks < 2", "skill == 1"], "int", False),
        (["marks > 2", "marks > 0"], "{type: int, min: 0}", False),
        (["marks == 0", "marks == 2"], "{type: int, min: 0, max: 2}", False),
        (["d6 > 2", "d8 < 2"], "int", False),
    ],
)
def test_cases_that_leave_out_one_value(tests, marks, leaves_one_out):
    assert warned([cases(*tests)], marks) == ["case-gap"] * leaves_one_out


@pytest.mark.parametrize(
    ("steps", "is_modified"),
    [
        ([when("d20 + skill == 20")], True),
        ([when("skill + 2d20kh1 - 1 == 1")], True),
        ([when("check in [1, 7]")], True),
        (["let die = d20", "let total = die + skill", when("total != 1")], True),
        (["let total = d20", "total += 2", when("total == 20")], True),
        ([when("crit(d20 + skill)")], True),
        ([when("crit(d20)")], False),
        (["let die = d20", when("die == 20 or die + skill >= 20")], False),
        (["let total = d20", when("total == 20"), "total += 2"], False),
        (["let total = d20 + skill", when("total - skill == 20")], False),
        (["let total = d20 + skill", when("total == 20"), when("total > 20")], False),
        ([when("d20 + skill == 15"), when("2d10 + skill == 20"), when("d20 + 0 == 20")], False),
    ],
)
def test_a_natural_roll_tested_on_a_total(steps, is_modified):
    more = "formulas:\n  check: d20 + skill\n  crit: {inputs: {shown: int}, value: shown == 20}"
    assert warned(steps, more=more) == ["modified-natural"] * is_modified
