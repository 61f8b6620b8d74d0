"""Which method the default comes to. Work is counted, so this is the same on every machine."""

import pytest

import scathe
from scathe.analysis import batches
from scathe.analysis.allowance import WORK, Allowance, granted
from scathe.analysis.numeric.forecast import VERDICT_WORK, Explored
from support import GAMES

LEAN = scathe.load(GAMES / "everyday" / "lean-party.yaml")
BRIDGE = scathe.load(GAMES / "troll-bridge.yaml")
FEW = {"method": "auto", "trials": 2_000, "seed": 1}


def test_a_fight_past_the_allowance_is_the_simulation_and_spends_no_more():
    with granted(allowance := Allowance()):
        found = scathe.odds(LEAN, "rolled", settings={"goblins": 1}, **FEW)
    assert found == scathe.simulate(LEAN, "rolled", 2_000, 1, settings={"goblins": 1})
    assert allowance.spent < 1.1 * WORK


def test_a_large_duel_stays_in_decimals():
    size = {"knight_max": 300, "troll_max": 380, "flask": 4}
    assert scathe.odds(BRIDGE, "crossing", settings=size, **FEW).method == "decimal"


def test_dice_draw_on_the_allowance():
    with granted(allowance := Allowance(work=100_000, probe=0)):
        assert scathe.expression_odds("200d100 > 9000", **FEW).method == "estimate"
    assert allowance.spent <= 100_000
    assert scathe.expression_odds("200d100 > 9000", **FEW).method == "exact"


def test_a_small_game_is_exact_with_nothing_left():
    with granted(Allowance(work=0)):
        assert scathe.odds(scathe.load(GAMES / "ember.yaml"), "duel", **FEW).method == "exact"


def test_points_past_the_scouts_do_not_try_what_was_too_dear(monkeypatch):
    given = []
    monkeypatch.setattr(batches, "PATIENCE_SECONDS", float("inf"))
    monkeypatch.setattr(batches, "granted", lambda each: given.append(each) or granted(each))
    found = scathe.sweep(LEAN, "rolled", {"goblins": "1..6"}, **FEW)
    assert {each.method for each in found.points.values()} == {"estimate"}
    assert max(each.spent for each in given[3:]) < WORK / 20


def test_other_processes_come_to_the_same_methods(monkeypatch):
    def swept(patience):
        monkeypatch.setattr(batches, "PATIENCE_SECONDS", patience)
        return scathe.sweep(BRIDGE, "crossing", {"knight_max": [5, 6, 7, 100, 90_000]}, **FEW)

    monkeypatch.setattr(batches, "SCOUTS", 1)
    monkeypatch.setattr(batches, "WORTHWHILE_SECONDS", -1)
    monkeypatch.setattr("scathe.host.desktop.Desktop.cores", lambda self: 2)
    here = swept(float("inf"))
    assert here.to_json() == swept(0).to_json()
    assert {each.method for each in here.points.values()} == {"exact", "decimal"}


@pytest.mark.parametrize(("nodes", "fits"), [(11_000, True), (25_000, False)])
def test_a_dear_graph_is_judged_by_how_fast_it_still_widens(nodes, fits):
    extent = Explored(nodes, expanded=10_000, depth=9, effort=600_000_000, held=10**7, fewest=nodes)
    assert extent.work >= VERDICT_WORK
    assert (not extent.obstacle()) == fits
