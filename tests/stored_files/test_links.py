"""A house rule on a published game, with a value set and another being tried."""

from fractions import Fraction
from pathlib import Path

import scathe
from scathe.publishing import parcels
from scathe.web.published import Bench

LINKS = Path(__file__).with_name("links")


def test_a_link_opens_on_its_view_with_its_tried_value(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # and back again, since the bench moves
    own = parcels.Parcel("stairs.yaml", {"stairs.yaml": (LINKS / "stairs.yaml").read_bytes()})
    bench = Bench(parcels.to_zip(own), "", lambda: None)
    opened = bench.do("open_link", str(tmp_path), (LINKS / "link_1.txt").read_text().strip())
    assert opened["address"] == "/odds"
    while "<progress" in (page := bench.request("/odds", None, None)["body"].decode()):
        pass
    assert "Très raide" in page
    assert "70.0%" in page  # d20 + 2 + 1 is under 18 on 14 faces


def test_a_zip_loads():
    rules = scathe.load(LINKS / "parcel_1.zip")
    assert scathe.odds(rules, "step").report["falls"][True] == Fraction(15, 20)
