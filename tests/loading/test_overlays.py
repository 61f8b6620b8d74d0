from fractions import Fraction
from textwrap import dedent

import pytest

import scathe
from scathe.loading.yaml_text.writer import dump
from scathe.model.written import dotted
from support import EMBER, GAMES


@pytest.fixture
def overlay(tmp_path):
    def write(body, name="house", base=EMBER):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"format: 1\nid: {name}\nextends: {base}\n{dedent(body)}")
        return path

    return write


def ask(rules, expression):
    return scathe.Game(rules).ask(expression).result


def test_two_independent_house_rules_stack_and_leave_the_base_alone(overlay):
    harder = overlay("patch: {constants.save_dc: 21}", "harder")
    quicker = overlay("patch: {constants.saves_needed: 1}", "quicker")
    for order in ([harder, quicker], [quicker, harder]):
        rules = scathe.load(EMBER, overlays=order)
        assert rules.warnings == []
        # One save decides it, and only a natural 20 survives.
        assert scathe.odds(rules, "bleed_out").report["dies"][True] == Fraction(19, 20)
    assert ask(scathe.load(EMBER), "[save_dc, saves_needed]") == [10, 3]


def test_the_later_of_two_patches_wins_with_a_warning(overlay):
    first, second = (overlay(f"patch: {{constants.save_dc: {n}}}", f"dc{n}") for n in (11, 13))
    rules = scathe.load(EMBER, overlays=[first, second])
    assert ask(rules, "save_dc") == 13
    assert [(found.code, found.file) for found in rules.warnings] == [
        ("patch-conflict", str(second))
    ]


def test_remove_comes_before_add_and_add_before_patch(overlay):
    path = overlay(
        """
        patch: {tables.trauma.rows.6..8.text: Shaken.}
        add: {tables.trauma.rows: {5: Winded., 6-8: Dizzy.}}
        remove: [tables.trauma.rows.05–08]
    """.replace("rows.6..8.", "rows.'6..8'.")
    )
    assert ask(scathe.load(path), "[trauma[5].text, trauma[8].text]") == ["Winded.", "Shaken."]


def test_add_appends_to_lists_and_makes_the_ones_left_out(overlay):
    rules = scathe.load(
        overlay("""
        add:
          enums.severity: [mortal]
          events: [dawn]
          conditions.prone.implies: [helpless]
          conditions.prone.triggers: {dawn: [lose: prone]}
          actions.stabilise.do: [luck += 1]
        remove: [conditions.stable.implies.helpless]
    """)
    )
    game = scathe.Game(rules)
    game.run("stabilise")
    assert (game.sheet["luck"], game.conditions) == (1, ["stable", "standing"])
    game.do("gain: prone")
    assert "helpless" in game.conditions
    game.run("dawn")
    assert "prone" not in game.conditions
    assert ask(rules, "shift(serious, 1)") == "mortal"


def test_a_path_names_an_enums_member_directly(overlay):
    path = overlay("add: {enums.severity: [mortal, fatal]}", "more")
    fewer = overlay("remove: [enums.severity.mortal]", "fewer", path)
    assert ask(scathe.load(fewer), "shift(serious, 1)") == "fatal"


def test_the_bases_examples_are_not_inherited():
    assert scathe.run_examples(scathe.load(GAMES / "ember-gritty.yaml")).results == []


def test_declaring_an_entry_again_asks_for_a_patch(overlay):
    (found,) = scathe.check(overlay("constants: {save_dc: 12}"))
    assert (found.code, found.line) == ("duplicate-key", 4)
    assert "'patch' as 'constants.save_dc'" in found.fix


def test_a_patch_of_the_wrong_type_points_into_the_overlay(overlay):
    path = overlay("patch: {constants.saves_needed: true}")
    assert {(found.code, found.file) for found in scathe.check(path)} == {
        ("type-mismatch", str(path))
    }


def test_an_overlay_for_another_game_is_refused(overlay):
    (found,) = scathe.check(GAMES / "gulch.yaml", overlays=[overlay("")])
    assert (found.code, found.line) == ("overlay-base", 3)


@pytest.mark.parametrize(
    ("settings", "scenario", "label", "chance"),
    [
        ({"saves_needed": 1}, "bleed_out", "dies", Fraction(9, 20)),
        ({"luck": 1}, "bleed_out", "dies", 0),
        ({"luck": 1, "spend_luck": False}, "bleed_out", "dies", Fraction(3239, 8000)),
        ({"dying": False}, "bleed_out", "dies", 0),
        ({"health": 3}, "bleed_out", "wakes", 1),
        ({"force": 5}, "one_hit", "rattled", 0),
        ({"armour": 8}, "one_hit", "rattled", 0),
        # The check fails on 1-8; then only the head (1 in 6) rolls 9 or more (10 in 36).
        ({"armour": 8, "armour.head": 0}, "one_hit", "injured", Fraction(8 * 10, 20 * 6 * 36)),
        ({"thief.dead": True}, "duel", "knight_wins", 1),
    ],
)
def test_a_setting_changes_what_it_names(settings, scenario, label, chance):
    rules = scathe.load(EMBER, settings=settings)
    assert scathe.odds(rules, scenario).report[label][True] == chance


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"save_cd": 1}, "unknown-name"),
        ({"luck": -1}, "out-of-bounds"),
        ({"health": 13}, "out-of-bounds"),
        ({"luck": "1 / 2"}, "type-mismatch"),
    ],
)
def test_a_bad_setting_is_refused(settings, code):
    assert {found.code for found in scathe.check(EMBER, settings=settings)} == {code}


@pytest.mark.parametrize("key", ["plain", "a.b", "'tis", '"Ow" he said', 'a 1.5" blade'])
def test_a_path_that_scathe_writes_leads_to_its_key(overlay, tmp_path, key):
    base = tmp_path / "base.yaml"
    base.write_text(dump({"format": 1, "id": "base", "modifiers": {"aim": {"terms": {key: 1}}}}))
    path = ("modifiers", "aim", "terms", key)
    rules = scathe.load(overlay(dump({"patch": {dotted(path): 2}}), base=base))
    assert [change.path for change in rules.program.ruleset.changes] == [path]
