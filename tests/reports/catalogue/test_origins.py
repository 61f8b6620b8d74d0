"""A merged entry shows the settings that are in force."""

import pytest

import scathe
from scathe.reports.catalogue.annotated_yaml import annotated
from scathe.reports.catalogue.origins import Catalogue

CONSTANT = "constants: {start: 1}"
INPUT = "scenarios: {race: {inputs: {start: {type: int, default: 1}}, report: {at: start}}}"
SCENARIO = "scenarios: {start: {inputs: {lead: {type: int, default: 1}}, report: {at: lead}}}"
FIELD = "sheet: {start: int}\nprofiles: {hare: {start: 1}}"


@pytest.mark.parametrize(
    ("sections", "setting", "entry", "line"),
    [
        (CONSTANT, "start", ("constants", "start"), "value: 7"),
        (INPUT, "start", ("scenarios", "race"), "default: 7"),
        (SCENARIO, "lead", ("scenarios", "start"), "default: 7"),
        (FIELD, "hare.start", ("profiles", "hare"), "start: 7"),
    ],
)
def test_a_designers_own_start_is_set_like_any_other_name(sections, setting, entry, line):
    text = f"format: 1\nid: race\n{sections}\n"
    rules = scathe.load("race.yaml", content=text, settings={setting: 7})
    shown = annotated(Catalogue(rules).merged(*entry))
    assert line in shown
    assert "at the start" not in shown
