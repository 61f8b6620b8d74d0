"""The meanings in docs/format.md. Each ruleset's own examples state what must happen."""

from pathlib import Path

import pytest

import scathe

RULESETS = sorted((Path(__file__).parent / "meanings").glob("*.yaml"))


@pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem)
def test_the_examples_of_a_meaning_pass(path):
    report = scathe.run_examples(scathe.load(path))
    assert report.results
    assert [f"{result.name}\n{result.failure}" for result in report.failures] == []
