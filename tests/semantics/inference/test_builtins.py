import re

import pytest

import scathe
from scathe.semantics import tree
from scathe.semantics.inference.builtins import BUILTINS, FUNCTIONS, Function
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.types import INT, NUMBER
from support import ROOT, diagnostics_of, rules_from

SIGN = Function(
    "signum",
    {"value": NUMBER},
    "−1, 0 or 1",
    result=INT,
    definition="if value > 0 then 1 else if value < 0 then -1 else 0",
    wording="the sign of {}",
)
SWING = "formulas:\n  swing: signum(2d6 - 7) + 1\n"


@pytest.fixture
def signum(monkeypatch):
    monkeypatch.setitem(BUILTINS, "signum", SIGN)
    monkeypatch.setitem(FUNCTIONS, "signum", [SIGN])


def test_the_manual_lists_each_function_as_the_registry_has_it():
    manual = (ROOT / "docs" / "language.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| `(\w+\(.*?\))` \| (.*) \|$", manual)
    functions = [function for overloads in FUNCTIONS.values() for function in overloads]
    assert sorted(listed) == sorted((function.signature, function.doc) for function in functions)


def test_one_entry_is_checked(signum):
    (fault,) = diagnostics_of("formulas:\n  swing: signum(true)\n")
    assert (fault.code, fault.line, fault.column) == ("type-mismatch", 4, 17)


def test_one_entry_has_a_range_and_a_body_to_inline(signum):
    program = rules_from(SWING).program
    value = program.formulas["swing"].value
    assert set(Ranges(program).of(value).listed()) == {0, 1, 2}
    (parameter,), body = program.names.definitions[value.operands[0]]
    assert {local.variable for local in tree.walk_for(tree.Local, [body])} == {parameter}
    assert value not in program.names.definitions


def test_one_entry_is_worded_in_the_rulebook(signum):
    assert "(The sign of 2d6 − 7) + 1" in scathe.export_rulebook(
        rules_from(SWING), "markdown"
    ).replace("`", "")


@pytest.mark.parametrize("command", [["roll"], ["odds", "--expr"], ["simulate", "--expr"]])
def test_counting_exploded_dice_fails_on_the_command_line(cli, command):
    status, _, err = cli(*command, "count_faces(explode(dice(4, 8), 2), 8)")
    assert (status, err.count("error[exploded-count]")) == (1, 1)
