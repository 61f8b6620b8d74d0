"""Each fix here is one that a designer can follow as it is written."""

import io

import pytest

import scathe
from scathe.api.questions import menu_of
from support import HEADER, rules_from

VOYAGE = """
sheet: {grit: {type: int, default: 2}}
constants: {venom: 1}
profiles: {bosun: {grit: 6}}
scenarios:
  duel: {cast: {sailor: {}, monster: {}}, report: {wins: sailor.grit > monster.grit}}
  voyage: {cast: {sailor: {}}, do: [{play: duel, as: fight}], report: {home: fight.wins}}
"""


def fix_of(work, *arguments, **options):
    with pytest.raises(scathe.ScatheError) as caught:
        work(*arguments, **options)
    return " ".join(each.fix for each in caught.value.diagnostics)


@pytest.mark.parametrize("scenario", ["duel", "voyage"])
def test_a_character_is_set_through_like(scenario):
    rules = rules_from(VOYAGE)
    fix = fix_of(scathe.odds, rules, scenario, settings={"monster": "bosun"})
    assert fix.endswith("monster.like=bosun")


def test_a_campaign_offers_its_one_member_and_explains_the_others():
    rules = rules_from(VOYAGE)
    assert [*menu_of(rules, "voyage", None).characters] == ["sailor"]
    with pytest.raises(scathe.ScatheError, match="'monster' is made fresh"):
        scathe.best(rules, "voyage", "home", against=["monster"])


def test_a_misspelt_name_is_matched_with_an_entry_that_has_a_fault_of_its_own():
    body = "conditions: {down: {}, poisoned: {lasts: 2}}\nactions: {bite: {do: [gain: poisonned]}}"
    assert "did you mean 'poisoned'?" in fix_of(rules_from, body)


@pytest.mark.parametrize(
    ("overlay", "fix"),
    [
        ("extends: reef", "did you mean 'reef.yaml'?"),
        ("extends: reef.yaml\npatch: {venom: 2}", "constants.venom"),
    ],
)
def test_a_house_rule_is_told_the_whole_name(tmp_path, overlay, fix):
    (tmp_path / "reef.yaml").write_text(HEADER + VOYAGE)
    (tmp_path / "house.yaml").write_text(f"format: 1\nid: house\n{overlay}\n")
    assert fix in fix_of(scathe.load, tmp_path / "house.yaml")


def test_a_newcomer_with_a_misspelt_profile_is_told_the_nearest(cli, tmp_path, monkeypatch):
    (tmp_path / "reef.yaml").write_text(HEADER + VOYAGE)
    monkeypatch.setattr("sys.stdin", io.StringIO("add Di=bosn\n"))
    assert "did you mean 'bosun'?" in cli("play", tmp_path / "reef.yaml").err
