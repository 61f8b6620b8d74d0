"""The player's edition."""

import re

import pytest

import scathe
from oracle.random_rules import random_ruleset
from scathe.cli.main import main
from scathe.rulebook import rulebook_html, undescribed_rules
from support import EMBER, loaded, rules_from

from ..pages import Page, entry_of, page_of

GAME = """
constants:
  dc: 10
  sting: {value: 2, description: What a miss costs.}
  habit: 7
sheet: {health: {type: int, default: 9}}
formulas:
  shortfall: {inputs: {total: int}, value: "max(0, dc - total)"}
conditions:
  shaken: {description: The hands tremble., forbids: [aim]}
choices:
  dares: {type: bool, default: health > habit}
tables:
  fright: {roll: d4, rows: {1: {text: Panic., do: [call: bookkeeping]}, 2-4: Calm.}}
actions:
  save:
    description: Roll {=dc} or more on a d20.
    assumed: A note for the designer.
    do: [{if: choose(dares) and shortfall(d20) > 0, then: [call: bookkeeping]}]
  shoot: {tags: [aim], do: [health -= 1, lose: shaken]}
  bookkeeping: {internal: true, do: [health -= sting, gain: shaken]}
"""


def entry(anchor, **options):
    return entry_of(rules_from(GAME, **options), anchor, "player").lines


def listed(body, **options):
    return [note.span.text for note in undescribed_rules(rules_from(body, **options))]


def test_a_described_action_is_its_prose():
    assert entry("actions-save", settings={"dc": 14}) == ["Save", "Roll 14 or more on a d20."]


@pytest.mark.parametrize("anchor", ["actions-shoot", "actions-bookkeeping"])
def test_a_rule_with_no_prose_is_given_as_the_gm_has_it(anchor):
    gms = [re.sub(r" \(sting\)", "", line) for line in entry_of(rules_from(GAME), anchor).lines]
    assert entry(anchor) == gms and len(gms) > 2


def test_the_rules_given_in_full_are_listed():
    # A row of Fright names the internal action. Only a described action uses the formula.
    assert listed(GAME) == ["shoot", "bookkeeping"]


def test_a_long_rule_is_never_summed_up():
    steps = ", ".join(f"{{when: health == {n}, do: health += {n}}}" for n in range(40))
    rules = rules_from(f"sheet: {{health: int}}\nactions: {{mend: {{do: [{steps}]}}}}")
    assert len(entry_of(rules, "actions-mend", "player").lines) == 41


def test_a_condition_that_a_requirement_names_has_that_effect():
    rules = rules_from("""
        sheet: {poise: int}
        conditions: {overwhelmed: {while: poise == 0}}
        actions: {attempt: {requires: not overwhelmed, do: poise -= 1}}
    """)
    assert "It rules out Attempt." in entry_of(rules, "conditions-overwhelmed", "player").lines


@pytest.mark.parametrize(
    ("prose", "added"), [("Drenched.", ["−2 to grip."]), ("Your grip is 2 worse.", [])]
)
def test_a_penalty_stands_once(prose, added):
    rules = rules_from(f"""
        modifiers: {{grip: {{terms: {{Base: 5}}}}}}
        conditions: {{wet: {{description: {prose}, modifies: {{grip: -2}}}}}}
    """)
    assert entry_of(rules, "conditions-wet", "player").lines == ["Wet", prose, *added]
    assert "2" not in " ".join(entry_of(rules, "modifiers-grip", "player").lines)
    sheet = Page(rulebook_html(rules, "player")).after("Conditions at a glance", 9)
    assert sheet == [f"Wet: {prose}", *added]


@pytest.mark.parametrize("edition", ["gm", "player"])
def test_members_are_described(edition):
    page = page_of(
        """
        constants: {cost: 3}
        enums: {remedy: {members: {rest: "Takes {=cost} days.", luck: }}}
        """,
        edition,
    )
    assert page.after("One of these.", 2) == ["Rest: Takes 3 days.", "Luck."]


def test_a_meaning_needs_its_member():
    with pytest.raises(scathe.ScatheError, match="did you mean 'rest'"):
        rules_from("enums: {remedy: {members: [rest], meanings: {rets: A day.}}}")


def house(tmp_path, changes):
    path = tmp_path / "house.yaml"
    path.write_text(f"format: 1\nid: house\nextends: bolt-and-blade\n{changes}")
    return scathe.load(path)


def test_an_overlay_changes_described_members_as_it_does_a_list(tmp_path):
    rules = house(
        tmp_path,
        "add: {enums.legacy: [debt]}\nremove: [enums.legacy.no_legacy]\n"
        "patch: {enums.legacy.meanings.heirloom: A sword.}",
    )
    assert Page(rulebook_html(rules, "player")).after("Heirloom: A sword.", 3)[-1] == "Debt."


@pytest.mark.parametrize(
    ("changes", "anchor", "stale"),
    [
        ("patch: {conditions.dying.triggers.lost: [successes = 0]}", "conditions-dying", "both go"),
        ("add: {actions.rest_safely.do: [failures = 0]}", "actions-long_rest", "in order"),
        ("patch: {formulas.massive_dc.value: amount}", "actions-take_damage", "rounded down, and"),
        ("patch: {modifiers.bonus.terms.Toughness.when: true}", "modifiers-bonus", "Add it to end"),
    ],
)
def test_a_description_goes_when_its_rule_is_changed(tmp_path, changes, anchor, stale):
    changed = house(tmp_path, changes)
    for edition in ("gm", "player"):
        assert stale in " ".join(entry_of(loaded("bolt-and-blade"), anchor, edition).lines)
        assert stale not in " ".join(entry_of(changed, anchor, edition).lines)


def test_a_description_outlives_a_change_to_a_constant_that_it_quotes(tmp_path):
    assert not undescribed_rules(house(tmp_path, "patch: {constants.death_save_dc: 12}"))


def test_a_description_goes_when_a_constant_that_nothing_quotes_is_set():
    assert "save" in listed(GAME, settings={"sting": 3})


def test_a_house_rule_is_told_in_its_new_words():
    html = rulebook_html(loaded("bolt-and-blade-gritty"), "player")
    told = " ".join(Page(html[: html.index('id="chapter-on-the-sheet"')]).lines)
    assert "your failures stay until a safe long rest" in told
    assert "Changes Death Save DC to 12." in told and "Exhaustion: Take −1 for each level." in told
    assert "failures both go back" not in html


@pytest.mark.parametrize("game", [game["id"] for game in scathe.rulesets()])
def test_every_bundled_rule_has_its_prose(game):
    assert not undescribed_rules(loaded(game))


KINDS = """
    modifiers:
      grit: {terms: {Banner: {value: 2, kind: morale}}}
    actions:
      dash: {tags: [bonus_action, move], do: {say: "{grit}"}}
    conditions:
      fever: {}
      ague: {}
      cowed:
        levels: 3
        implies: [fever, ague]
        forbids: [bonus_action, move]
        modifies: {grit: {value: -cowed.level, kind: morale}}
"""


def test_a_player_is_told_that_bonuses_of_a_kind_do_not_add_up():
    lines = entry_of(rules_from(KINDS), "modifiers-grit", "player").lines
    assert "Banner: +2 (morale)." in lines
    assert "Of each kind, only the highest bonus and the lowest penalty count." in lines


def test_the_effects_of_a_condition_are_in_good_english():
    assert set(entry_of(rules_from(KINDS), "conditions-cowed", "player").lines) >= {
        "The character also has the Fever and Ague conditions.",
        "No bonus actions or “move” actions.",
        "−(the level of Cowed) (morale) to grit.",
    }


def test_a_row_has_its_chance_and_its_steps():
    assert page_of(GAME, "player").rows[1:] == [
        ["1", "Panic. Resolve Bookkeeping.", "25.0%"],
        ["2–4", "Calm.", "75.0%"],
    ]


def test_the_reference_sheet_has_conditions_tables_and_numbers():
    assert page_of(GAME, "player").after("Reference sheet", 99) == [
        *("Conditions at a glance", "Shaken: The hands tremble."),
        *("Fright (d4)", "1", "Panic. Resolve Bookkeeping.", "2–4", "Calm."),
        *("Numbers", "Sting", "2. What a miss costs."),
    ]


def test_what_only_a_described_rule_uses_is_not_named():
    text = " ".join(page_of(GAME, "player").lines).lower()
    assert not re.findall("shortfall|habit|designer", text)


def test_a_full_sheet_leaves_no_condition_out():
    held = ", ".join(f"state_{n}: {{description: It hurts.}}" for n in range(400))
    assert (
        len(page_of(f"conditions: {{{held}}}", "player").after("Conditions at a glance", 999))
        == 400
    )


def test_the_command_writes_it(capsys):
    assert main(["export", str(EMBER), "--to", "markdown", "--edition", "player"]) == 0
    expected = scathe.export_rulebook(scathe.load(EMBER), "markdown", edition="player")
    written = capsys.readouterr()
    assert "note[undescribed]" in written.err
    assert written.out == expected and "## Reference sheet" in expected


@pytest.mark.parametrize("words", [["--to", "csv"], ["trauma", "--to", "markdown"]])
def test_an_edition_of_tables_is_refused(capsys, words):
    with pytest.raises(SystemExit):
        main(["export", str(EMBER), *words, "--edition", "player"])
    assert "--edition is for the whole rulebook" in capsys.readouterr().err


def test_an_unknown_edition_is_refused():
    with pytest.raises(scathe.ScatheError, match="did you mean 'player'"):
        scathe.export_rulebook(scathe.load(EMBER), "html", edition="players")


@pytest.mark.parametrize("seed", range(25))
def test_random_rules_have_both_editions(seed):
    if rules := scathe.inspect("random.yaml", content=random_ruleset(seed)).rules:
        for edition in ("gm", "player"):
            page = Page(rulebook_html(rules, edition))
            assert {link[1:] for link in page.values("href")} <= set(page.values("id"))


NERVES = """
sheet: {nerves: int, sworn: bool}
events: [dawn]
conditions:
  sore: {lasts: {dawn: 1}}
tables:
  fright: {roll: d6 + nerves, rows: {6-: Calm., 7+: Panic.}}
  fall:
    roll: d4
    rows: {1: {do: {gain: sore, lasts: d4}}, 2-3: Unhurt., 4: {do: {gain: sore, lasts: d6}}}
actions:
  greet:
    inputs: {friend: character}
    do: {when: friend.sworn == sworn, do: nerves -= 1}
"""


def nerves(anchor):
    return " ".join(entry_of(rules_from(NERVES), anchor, "player").lines)


def test_a_roll_that_the_assumed_sheet_settles_has_no_chances():
    assert "chances assume" not in nerves("tables-fright")
    shaky = rules_from(NERVES.replace("nerves: int", "nerves: {type: int, default: 3}"))
    assert [row[-1] for row in entry_of(shaky, "tables-fright").rows[1:]] == ["50.0%"] * 2


def test_a_table_is_named_once_though_its_rows_give_different_durations():
    assert "Through Fall (1, 4)." in nerves("conditions-sore")


def test_two_tests_that_are_compared_are_said_to_be_the_same():
    assert "“sworn” is the same as whether" in nerves("actions-greet")


def test_a_tag_that_only_repeats_an_actions_name_is_left_out():
    rules = rules_from("""
        sheet: {health: int}
        actions: {attack: {tags: [attack, melee], description: Swing., do: [health -= 1]}}
    """)
    written = scathe.export_rulebook(rules, "markdown", edition="player")
    assert "### Attack\n\n*Melee*\n" in written


CELLS = """
conditions: {gagged: {forbids: [speech]}, asleep: {allows: [dream]}}
actions:
  shout: {tags: [speech], do: [say: Hey.]}
  drift: {tags: [dream], do: [say: Hush.]}
tables:
  minutes: {key: int, type: int, rows: {1-: 24 * 60, 2: 2 - 5, 3+: 2 * d6}}
  may: {key: bool, type: bool, rows: {false: allowed(speech), true: allowed(dream)}}
"""


def cells(anchor, edition="player"):
    return [row[1] for row in entry_of(rules_from(CELLS), anchor, edition).rows[1:]]


def test_a_fixed_sum_in_a_cell_is_worked_out_for_players():
    assert cells("tables-minutes") == ["1440", "−3", "2 × d6"]
    assert cells("tables-minutes", "gm")[0] == "24 × 60"


def test_a_cell_that_asks_what_is_allowed_names_the_conditions_that_forbid_it():
    assert cells("tables-may") == ["yes, unless ruled out by Gagged or Asleep", "yes"]
