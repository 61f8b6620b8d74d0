"""Checking a large ruleset, against a smaller one and against only reading and validating it."""

import json
import random
import re
from collections import defaultdict
from functools import partial
from itertools import count
from string import Template

import jsonschema
import yaml
from timing import Timed, best, duration, report, require, timed

import scathe
from scathe.loading.bundled import schema_path

GROWTH_CEILING = 12
OVERHEAD_CEILING = 3

# One kind of harm, with all that a game gives it. A ruleset is many of these.
HARM = """
constants:
  ${harm}_dc: {value: $dc, description: The check to shrug off $harm.}
enums:
  ${harm}_grade: [slight_$harm, grave_$harm]
sheet:
  ${harm}_pool: {type: int, default: $pool, min: 0, max: $pool}
  ${harm}_guard: {type: int, default: 1, min: 0, max: 3}
  ${harm}_marks: {type: list of ${harm}_grade}
formulas:
  ${harm}_low: ${harm}_pool <= $pool / 2
modifiers:
  ${harm}_bonus:
    stack: sum
    terms:
      Guard: ${harm}_guard
      Weakened: {value: -1, when: ${harm}_low}
      Marks: -count(m for m in ${harm}_marks where m == grave_$harm)
tables:
  ${harm}_effect:
    description: What $harm does to those who fail the check.
    roll: 2d6 - ${harm}_guard
    rows:
      4-: Nothing but a fright.
      5-7:
        text: Shaken for a moment.
        do:
          - gain: ${harm}_shaken
      8-9:
        text: A slight mark.
        do:
          - ${harm}_marks += slight_$harm
      10+:
        text: A grave mark.
        do:
          - ${harm}_marks += grave_$harm
          - ${harm}_pool -= d4
conditions:
  ${harm}_shaken:
    modifies: {${harm}_bonus: -2}
    lasts: {turn_end: 2}
    triggers:
      expired:
        - ${harm}_pool += 1
actions:
  suffer_$harm:
    description: Take $harm, and check against its effects.
    inputs:
      amount: {type: int, min: 0}
    do:
      - ${harm}_pool -= amount
      - let total = d20 + ${harm}_bonus
      - cases:
          - when: total >= ${harm}_dc + amount
            do:
              - say: "Shrugged off with {total}."
          - when: ${harm}_pool == 0
            do:
              - ${harm}_marks += grave_$harm
          - do:
              - roll: ${harm}_effect
scenarios:
  ${harm}_run:
    repeat:
      - call: suffer_$harm(d6)
      - emit: turn_end
    rounds: 3
    report:
      marked: count(${harm}_marks) > 0
"""
_serial = count()


def ruleset(lines: int) -> str:
    """Its names are new each time, so that no cache of parsed expressions helps."""
    numbers = random.Random(lines)
    sections: dict[str, list[str]] = defaultdict(list)
    while sum(map(len, sections.values())) + len(sections) + 3 < lines:
        values = {"dc": numbers.randint(8, 15), "pool": numbers.randint(10, 40)}
        text = Template(HARM).substitute(values, harm=f"harm{next(_serial)}")
        for name, entries in re.findall(r"^(\w+:)\n((?: .*\n)+)", text, re.MULTILINE):
            sections[name] += entries.splitlines()
    body = [line for name, own in sections.items() for line in (name, *own)]
    return "\n".join(["format: 1", "id: large", "events: [turn_end]", *body, ""])


def measure() -> None:
    validator = jsonschema.Draft202012Validator(json.loads(schema_path().read_bytes()))

    def check(lines: int) -> Timed:
        run = timed(partial(scathe.check, "large.yaml", content=ruleset(lines)))
        require(not run.result, "\n".join(map(str, run.result[:3])))
        return run

    def read(loader: type) -> Timed:
        text = ruleset(10_000)
        return timed(lambda: validator.validate(yaml.load(text, loader)))

    small, large, fast, slow = best(
        5,
        partial(check, 1_000),
        partial(check, 10_000),
        partial(read, yaml.CSafeLoader),
        partial(read, yaml.SafeLoader),
    )
    report("check 10,000 lines", duration(large.seconds))
    for name, other, ceiling in (
        ("1,000 lines", small, GROWTH_CEILING),
        ("C YAML and schema", fast, OVERHEAD_CEILING),
        ("Python YAML and schema", slow, OVERHEAD_CEILING),
    ):
        ratio = large.seconds / other.seconds
        figures = f"{duration(other.seconds)}; 10,000 lines take {ratio:.1f}× as long"
        report(f"vs {name}", figures, f"at most {ceiling}", ratio <= ceiling)
