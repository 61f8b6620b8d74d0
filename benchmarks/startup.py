"""Whole commands, in processor time, against the same commands in release 2."""

from statistics import median

from contenders import release
from timing import GAMES, SCATHE, duration, report, succeeded

PAIRS = 15
# Each with the most that it may take, as a share of release 2's time.
COMMANDS = {
    "odds --expr d20": 2 / 3,
    "odds --expr 2d6+1": 0.8,
    "check bolt-and-blade": 2 / 3,
    "check troll-bridge.yaml": 0.9,
    "run bolt-and-blade take_damage amount=12 --seed 1 --defaults": 0.8,
}


def measure() -> None:
    for words, ceiling in COMMANDS.items():
        arguments = [GAMES / word if word.endswith(".yaml") else word for word in words.split()]
        programs = SCATHE, (release(2), "-m", "scathe")
        pairs = [
            [succeeded(*program, *arguments).processor_seconds for program in programs]
            for _ in range(PAIRS)
        ]
        # A shared machine's pace drifts, so each run is set against the one beside it.
        ratio = median(ours / old for ours, old in pairs)
        ours, old = map(min, zip(*pairs, strict=True))
        figures = f"{duration(ours)}; release 2 {duration(old)}; {ratio:.2f}×"
        report(words.partition(" take")[0], figures, f"at most {ceiling:.2f}", ratio <= ceiling)
