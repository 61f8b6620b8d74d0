"""How exact odds grow with the job. Memory is the peak of the whole `scathe odds` process."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import GAMES, MEGABYTES, SCATHE, best, duration, report, succeeded, timed

import scathe

# A die that is rolled once and reported keeps ten copies of every state apart.
TEN_SIDES = """
sheet: {side: {type: int, default: 0}}
add:
  scenarios.to_the_end.do: [side = d10]
  scenarios.to_the_end.report: {which: side}
"""
# A game, its scenario, and overlays of which each asks ten times as much as the one before.
SERIES = [
    (
        "gauntlet",
        "ten_rounds",
        {f"{n} rounds": f"patch: {{scenarios.ten_rounds.rounds: {n}}}" for n in (10, 100)},
    ),
    ("arena", "to_the_end", {"as written": "", "ten times the states": TEN_SIDES}),
    (
        "gulch",
        "run_for_it",
        {f"{n} wounds": f"patch: {{constants.wounds_to_kill: {n}}}" for n in (3, 30, 300)},
    ),
]


def measure() -> None:
    with TemporaryDirectory() as folder:
        for game, scenario, overlays in SERIES:
            (Path(folder) / "base.yaml").write_bytes((GAMES / f"{game}.yaml").read_bytes())
            before = None
            for name, overlay in overlays.items():
                path = Path(folder) / "larger.yaml"
                path.write_text(f"format: 1\nid: larger\nextends: base.yaml\n{overlay}\n")
                before = _measure(f"{game}, {name}", path, scenario, before)


def _measure(work: str, path: Path, scenario: str, before: float | None) -> float:
    ((seconds, _),) = best(5, lambda: timed(scathe.odds, scathe.load(path), scenario))
    peak = succeeded(*SCATHE, "odds", path, scenario, "--json").megabytes
    growth = f" ({seconds / before:.1f}× as long)" if before else ""
    figures = f"{duration(seconds)}{growth}; {peak:.0f} MB"
    report(work, figures, f"under {MEGABYTES} MB", peak < MEGABYTES)
    return float(seconds)
