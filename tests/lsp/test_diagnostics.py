import random

import pytest

from lsp_client import Client, applied, covered, position
from lsp_game import GAME, HEADER, marked


def errors(found):
    return [each for each in found if each["severity"] == 1]


def test_a_fault_is_underlined_as_it_is_typed_and_goes_when_mended(editor, main):
    text = marked("2d6 + grit", "2d6 + gritt")
    (found,) = errors(editor.check(main, text))
    assert (found["code"], covered(text, found["range"])) == ("unknown-name", "gritt")
    assert found["message"] == "nothing is called 'gritt'\ndid you mean 'grit'?"
    assert errors(editor.check(main, GAME)) == []
    assert not main.exists()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_places_are_right_beside_emoji_and_any_line_end(editor, main, end):
    text = marked("      - emit: turn_end", '      - say: "💀💀 é {helth} 💀"')
    text = marked("id: scrap", 'id: scrap\ntitle: "a\u2028b 🗡"', text).replace("\n", end)
    (found,) = errors(editor.check(main, text))
    assert covered(text, found["range"]) == "helth"
    place = editor.at("definition", main, text.replace("{helth}", "{‸health}"))
    assert covered(text, place["range"]) == "health"


def test_an_editor_that_counts_bytes_is_answered_in_bytes(tmp_path, main):
    client = Client(tmp_path, {"general": {"positionEncodings": ["utf-8"]}})
    (found,) = errors(client.check(main, HEADER + 'actions: {a: {do: [say: "💀 {x}"]}}'))
    assert found["range"]["start"]["character"] == len('actions: {a: {do: [say: "💀 {'.encode())
    assert client.leave() == 0


def test_unsaved_text_reaches_includes_and_overlays(editor, main, tmp_path):
    part, house = tmp_path / "parts" / "sheet.yaml", tmp_path / "house.yaml"
    part.parent.mkdir()
    part.write_text("sheet: {grit: {type: int, default: 1}}")
    main.write_text(HEADER + "include:\n  - parts/sheet.yaml\nscenarios: {a: {report: {b: grit}}}")
    overlay = "format: 1\nid: house\nextends: ruleset.yaml\npatch:\n  sheet.grit.default: 3"
    assert editor.check(house, overlay) == []
    assert errors(editor.check(part, "sheet: {pluck: int}")) == []
    assert [each["code"] for each in editor.diagnostics[main.as_uri()]] == ["unknown-name"]
    assert covered(overlay, editor.diagnostics[house.as_uri()][0]["range"]) == "grit"
    editor.close(part)
    assert editor.check(house, overlay) == editor.diagnostics[main.as_uri()] == []


def test_the_editor_is_asked_to_watch_rosters_too(tmp_path):
    watching = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
    client = Client(tmp_path, {"workspace": watching})
    asked = client.wait_for(lambda m: m.get("method") == "client/registerCapability")
    ((watcher,),) = (r["registerOptions"]["watchers"] for r in asked["params"]["registrations"])
    assert {"yaml", "csv", "xlsx"} <= set(watcher["globPattern"].strip("*/.{}").split(","))
    assert client.leave() == 0


def test_a_change_on_disk_is_noticed(editor, main, tmp_path):
    text = HEADER + "include: [part.yaml]"
    assert [each["code"] for each in editor.check(main, text)] == ["file"]
    (tmp_path / "part.yaml").write_text("events: []")
    editor.notify("workspace/didChangeWatchedFiles", changes=[])
    assert editor.wait_for(lambda m: m.get("params", {}).get("uri") == main.as_uri())
    assert editor.diagnostics[main.as_uri()] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("2d6 + grit", "2d6 + gritt"),
        ("gain: prone", "gain: prne"),
        ("result.cost", "result.cots"),
        ("list of wound", "list of wuond"),
        ("default: 2", "defualt: 2"),
        ("roll: 2d6", "roll:2d6"),
        ("    roll: 2d6", "     roll: 2d6"),
        ("2-6:", "6-2:"),
    ],
)
def test_a_quick_fix_restores_the_text(editor, main, right, wrong):
    text = marked(right, wrong)
    found = errors(editor.check(main, text))[0]
    actions = editor.ask("codeAction", main, range=found["range"], context={"diagnostics": []})
    assert applied(text, actions[0]["edit"]["changes"][main.as_uri()]) == GAME


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("compose.yaml", "services:\n  web: {image: x\n"),
        ("ruleset.yaml", "extends: spectral:oas\nrules:\n  a: [\n"),
        ("workflow.yml", "id: build\non: push\nactions: [a, b]\n"),
        ("page.yaml", "format: html\nid: 7\ntitle: a: b\n"),
        ("save.yaml", "save: 1\nruleset: scrap\ncharacters: {}\n"),
    ],
)
def test_other_yaml_is_left_alone(editor, main, tmp_path, name, text):
    other = tmp_path / "other" / name
    assert editor.at("completion", other, text + "‸") == []
    assert editor.at("hover", other, "‸" + text) is None
    assert editor.ask("documentSymbol", other) == editor.ask("codeLens", other) == []
    editor.check(main, GAME)
    assert other.as_uri() not in editor.diagnostics


def test_any_text_gets_an_answer(editor, main):
    chance = random.Random(4)
    junk = [*"[]{}():-\"'#&*!|>.,=\t\n\0\ufeff\ud800💀", "\n  ", "- ", ": ", "if ", "*a", "---\n"]
    texts = ["", "[" * 5000, "a: " * 3000, HEADER + "formulas:\n  a: " + "(" * 4000]
    for _ in range(60):
        at, more = (
            chance.randrange(len(GAME)),
            "".join(chance.choices(junk, k=chance.randint(0, 3))),
        )
        texts.append(GAME[:at] + more + GAME[at + chance.choice([0, 1, 9, 9999]) :])
    editor.check(main, GAME)
    for text in texts:
        editor.check(main, text)
        changed = next(
            (n for n, pair in enumerate(zip(text, GAME, strict=False)) if len(set(pair)) > 1),
            len(text),
        )
        for place in (position(text, changed), {"line": 9999, "character": 9999}):
            for feature in ("completion", "hover", "definition", "signatureHelp"):
                editor.ask(feature, main, position=place)
        editor.ask("documentSymbol", main)
    assert errors(editor.check(main, GAME)) == []


def test_a_rule_that_players_get_no_prose_for_has_a_quiet_hint(editor, main):
    text = HEADER + "sheet: {health: int}\nactions: {mend: {do: health += 1}}"
    (found,) = editor.check(main, text)
    assert (found["code"], found["severity"]) == ("undescribed", 4)
    assert covered(text, found["range"]) == "mend"
    assert editor.check(main, text.replace("{do:", "{description: Gain 1 health., do:")) == []
