"""Large pools, as whole commands, with their answers checked against icepool."""

from fractions import Fraction
from functools import partial

from icepool import d
from timing import SCATHE, best, duration, report, require, succeeded

import scathe

SECONDS = 5


def measure() -> None:
    for expression, die in (("100d100", 100 @ d(100)), ("20d10kh3", d(10).highest(20, 3))):
        total = die.denominator()
        expected = {outcome: Fraction(ways, total) for outcome, ways in die.items()}
        found = scathe.expression_odds(expression).report["result"]
        require(found == expected, f"{expression} differs from icepool")
        (run,) = best(3, partial(succeeded, *SCATHE, "odds", "--expr", expression))
        figures = f"{duration(run.seconds)}; {run.megabytes:.0f} MB"
        report(f"odds --expr {expression}", figures, f"within {SECONDS} s", run.seconds <= SECONDS)
