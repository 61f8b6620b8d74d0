"""A designer's way through the page, with no terminal and no other editor."""

import re
from fractions import Fraction

import scathe

MONSTERS = """\
Name,HP,AC,Attack,Damage,Dex
Fighter,12,18,+5,1d8+3,1
Cleric,10,16,+4,1d6+2,0
Rogue,9,14,+5,2d6+3,3
Wizard,7,12,+5,1d10,2
Goblin,7,15,+4,1d6+2,2
"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def view(page, name):
    page.locator("#masthead").get_by_role("link", name=name).click()


def add(page, expect, kind, *words):
    press(page, "Add", "#editor")
    press(page, kind, "#editor")
    expect(page.locator(".blank").first).to_be_visible()
    for word in words:
        page.keyboard.type(word)
        page.keyboard.press("Tab")


def test_from_a_spreadsheet_to_a_tuned_fight_that_is_saved(browse, expect, cli, tmp_path):
    page = browse(None, folder=tmp_path)
    page.goto("/")
    page.wait_for_selector(".scripted")
    page.evaluate(DROP, ["monsters.csv", MONSTERS])
    expect(page.locator("#editor [role=tab]")).to_have_text(["monsters.yaml", "monsters.csv"])

    add(page, expect, "Condition", "reeling", "Your next blow may go wide.")
    add(page, expect, "Table", "wound")
    page.keyboard.press("Escape")

    view(page, "Grids")
    page.locator("#main").get_by_role("link", name="Wound").click()
    rows = "d6\tInjury\n1-2\tA graze.\n3-5\tA gash.\n6\tA ringing blow.\n"
    page.get_by_label("d6 of 1-3").evaluate(PASTE, rows)
    expect(page.locator(".cells td.figure")).to_have_text(["33.3%", "50.0%", "16.7%"])
    press(page, "Roll it there")
    expect(page.locator("#status")).to_contain_text("No errors")
    page.locator("#main").get_by_role("link", name="Monsters").click()
    page.get_by_label("AC of Cleric").fill("17")
    page.keyboard.press("Enter")
    expect(page.locator("#editor [role=tab].unsaved")).to_have_count(2)

    view(page, "Odds")
    page.get_by_text("Ask a question").click()
    press(page, "Tune a number")
    page.locator("[name='ask.number']").select_option("cleric.hp")
    page.locator("[name='ask.target']").fill("50%")
    page.keyboard.press("Enter")
    use = page.get_by_role("button", name=re.compile(r"^Use \d+$"))
    health = use.inner_text().split()[1]
    use.click()
    expect(page.locator("[name=others]")).to_have_value(f"cleric.hp={health}")
    press(page, "Write into the rules", "#scenarios")
    expect(page.locator(".cm-line", has_text=f"Cleric,{health},17")).to_be_visible()
    expect(page.locator("[name=others]")).to_have_value("")
    assert "reeling" not in (tmp_path / "monsters.yaml").read_text()
    page.keyboard.press("Control+s")
    expect(page.locator("#edit-state")).to_have_text("Saved")

    assert (tmp_path / "monsters.csv").read_text() == MONSTERS.replace("10,16", f"{health},17")
    rules = scathe.load(tmp_path / "monsters.yaml")
    assert not rules.warnings
    trace = scathe.Game(rules, characters=["fighter", "cleric"]).perform(
        "strike", {"foe": "cleric"}, rolls=[12, 1, 6]
    )
    assert "A ringing blow." in str(trace) and "gains reeling" in str(trace)
    chance = scathe.odds(rules, "fight").report["wins"][True]
    assert abs(chance - Fraction(1, 2)) < 0.03
    assert f"{float(chance):.2%}" in cli("odds", tmp_path / "monsters.yaml").out
    expect(page.locator("[id='charts.fight']")).to_contain_text(f"{float(chance):.1%}")


def test_typing_in_a_bundled_game_offers_a_house_rule_whose_grid_writes_patches(
    browse, expect, tmp_path
):
    page = browse(None, folder=tmp_path)
    page.goto("/games/gladiators/edit")
    expect(page.locator(".cm-content").first).to_be_focused()  # or opening may yet take the focus
    page.keyboard.type("x")
    expect(page.locator("#editor .owning")).to_be_focused()
    press(page, "Start a house rule", "#editor")
    expect(page.locator("#editor [role=tab]").first).to_have_text("gladiators-house-rules.yaml")
    page.evaluate("sessionStorage.clear()")
    page.goto("/files/gladiators-house-rules.yaml/grids")
    cell = page.locator("[id='cell.0.1']")
    was = cell.input_value()
    cell.fill("arms")
    page.keyboard.press("Tab")
    expect(page.locator("#status")).to_contain_text("unsaved")
    press(page, "Undo", "#main")
    expect(cell).to_have_value(was)
    cell.fill("legs")
    press(page, "Save", "#main")
    file = tmp_path / "gladiators-house-rules.yaml"
    for _ in range(300):
        if re.search(r"\npatch:\n  \S+: legs\n", file.read_text()):
            return
        page.wait_for_timeout(100)
    raise AssertionError(file.read_text())
