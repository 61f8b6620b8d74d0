import pytest

import scathe
from scathe.play.dice import SplitMix
from support import EMBER, rules_from


@pytest.fixture(scope="module")
def ember():
    return scathe.load(EMBER)


def test_the_generator_is_splitmix64():
    """The first outputs of the reference implementation for this seed."""
    generator = SplitMix(1234567)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [generator.next() for _ in expected] == expected
    game = scathe.Game(rules_from(""), seed=1234567)
    assert game.ask("[d20, d6, d%]").result == [
        1 + x % n for x, n in zip(expected, (20, 6, 100), strict=True)
    ]


def test_a_trace_reads_like_the_talk_at_a_table(ember):
    game = scathe.Game(ember.with_settings({"armour.head": 3}))
    assert str(game.perform("take_hit", {"damage": 6}, rolls=[4, 1, 5, 6])).splitlines() == [
        "Take hit (damage 6)",
        "  since health is 12, not 0",
        "  health 12 → 6",
        "  since damage 6 is at least max health 12 / 2 = 6",
        "  Grit check: d20 [4] + Grit 2 + Bloodied −1 = 5, under 10",
        "  Hit location: d6 [1] → head",
        "  Trauma: 2d6 [5, 6] − armour 3 = 8 → Rattled.",
        "    gains dazed for 2 turn ends",
    ]


def test_a_trace_shows_the_terms_that_lost_and_the_bound_that_stopped_a_write(ember):
    game = scathe.Game(ember)
    (action,) = game.perform("take_hit", {"damage": 15}, rolls=[20]).to_json()
    (change,) = [line for line in action["children"] if line["kind"] == "change"]
    assert (change["field"], change["from"], change["to"], change["bounded"]) == (
        "health",
        12,
        0,
        True,
    )
    trace = game.run("speed")
    assert str(trace) == "Speed: Prone 0 (lowest; beats Walking 30)"
    terms = trace.to_json()[0]["modifiers"][0]["terms"]
    assert [(term["label"], term["counts"]) for term in terms] == [
        ("Walking", False),
        ("Prone", True),
    ]


@pytest.mark.parametrize(
    ("name", "inputs", "rolls", "code"),
    [
        ("take_hit", {}, None, "arguments"),
        ("take_hit", {"damage": -1}, None, "out-of-bounds"),
        ("take_hit", {"damage": "lots"}, None, "unknown-name"),
        ("take_hit", {"damage": 1.5}, None, "type-mismatch"),
        ("take_hit", {"damage": True}, None, "type-mismatch"),
        ("take_hit", {"damge": 1}, None, "unknown-name"),
        ("take_hit", {"damage": 12}, [], "rolls"),
        ("take_hit", {"damage": 12}, [21], "rolls"),
        ("take_hit", {"damage": 12}, [20, 1], "rolls"),
        ("take_hti", {}, None, "unknown-name"),
        ("death_save", {}, None, "refused"),
        ("strike", {"foe": "stranger"}, None, "unknown-name"),
    ],
)
def test_a_bad_request_is_located_and_changes_nothing(ember, name, inputs, rolls, code):
    game, untouched = scathe.Game(ember, seed=3), scathe.Game(ember, seed=3)
    with pytest.raises(scathe.ScatheError) as raised:
        game.perform(name, inputs, rolls=rolls)
    (found,) = raised.value.diagnostics
    assert (found.code, found.line is not None) == (code, True)
    assert (game.sheet, game.conditions) == (untouched.sheet, untouched.conditions)
    assert game.ask("100d100").result == untouched.ask("100d100").result


def test_undo_takes_back_the_dice_too(ember):
    game = scathe.Game(ember, seed=5)
    first = str(game.run("take_hit", damage="d6 + 6"))
    assert game.undo()
    assert game.sheet["health"] == 12
    assert not game.undo()
    assert str(game.run("take_hit", damage="d6 + 6")) == first


def test_a_choice_goes_to_the_script_then_the_person_then_the_default(ember):
    rules = ember.with_settings({"luck": 1})
    asked = []

    def dies(asker=None, answers=None):
        game = scathe.Game(rules)
        game.asker = asker
        game.perform("fail_saves", {"amount": 3}, answers=answers)
        return "dead" in game.conditions

    assert not dies()
    assert dies(answers={"spend_luck": "no"})
    assert dies(lambda question: asked.append(question) or False)
    assert not dies(lambda question: None)
    assert [(q.text, q.by, q.options, q.default) for q in asked] == [
        ("Spend a point of Luck to pull through?", "player", (True, False), True)
    ]


def test_physical_dice_are_asked_for_one_by_one(ember):
    game = scathe.Game(ember)
    game.roller = lambda die, faces: {"d6": 5, "d20": faces[-1]}[die]
    assert game.ask("2d6 + d20").result == 30


def test_the_menu_says_why_an_action_is_refused(ember):
    game = scathe.Game(ember)
    game.do("gain: dead")
    refusals = {offer.name: offer.refusal for offer in game["hero"].actions}
    assert refusals["strike"] == "Helpless forbids 'attack'"
    assert refusals["take_hit"] == "it requires not dead"
    assert refusals["stabilise"] == ""


def test_removing_a_character_keeps_the_links_between_the_others():
    game = scathe.Game(rules_from("sheet: {rival: character}"), characters=["ann", "Bo Peep"])
    game.add("cy", {"rival": "Bo Peep"})
    game.do("rival = ann", character="Bo Peep")
    game.remove("ann")
    assert [game[name].sheet["rival"] for name in game.characters] == [None, "Bo Peep"]


@pytest.mark.parametrize(
    "body",
    [
        "tables: {go: {roll: d6, rows: {1-6: {do: [roll: go]}}}}",
        "actions: {go: {do: [let n = 2, {for: i in 1..99, do: [n = n * n]}]}}",
        "sheet: {n: list of int}\nactions: {go: {do: [{for: i in 1..1001, do: [n += i]}]}}",
        """
        sheet: {n: int}
        conditions:
          odd: {while: "mod(n, 2) == 1", triggers: {gained: [n += 1], lost: [n += 1]}}
        actions: {go: {do: [n += 1]}}
        """,
    ],
    ids=["reroll", "number", "list", "triggers"],
)
def test_play_that_never_ends_stops_at_a_limit(body):
    with pytest.raises(scathe.ScatheError) as raised:
        scathe.Game(rules_from(body)).run("go")
    assert raised.value.diagnostics[0].code == "limit"


def test_text_in_a_rule_file_never_becomes_code():
    text = "'); import os; os.abort() #\\n v1 F0 «R1» {{x}}"
    rules = rules_from(f'sheet: {{import: {{type: text, default: "{text}"}}, s: int, T: int}}')
    assert scathe.Game(rules).ask("import").result == text.replace("\\n", "\n")


@pytest.mark.parametrize(
    ("column", "cell", "told"), [("bool", "no", "(lasting no)"), ("int", "3", "(lasting 3)")]
)
def test_a_lone_cell_beside_a_rows_text_is_named(column, cell, told):
    rows = f"{{1-2: {{text: A bruise., lasting: {cell}}}}}"
    rules = rules_from(
        f"tables: {{hurt: {{roll: d2, columns: {{lasting: {column}}}, rows: {rows}}}}}"
    )
    assert f"A bruise. {told}" in str(scathe.Game(rules, seed=1).perform("hurt"))
