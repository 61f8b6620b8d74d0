"""Every name in a ruleset is given a new one at once. A mention that is missed, or is taken for
another symbol's, then breaks the rules or their examples."""

from pathlib import Path

import pytest

import scathe
from scathe.editor.language.open_files import Analysis
from support import ROOT

PATTERNS = (
    "rulesets/*/ruleset.yaml",
    "tests/play/meanings/*.yaml",
    "tests/games/*.yaml",
    "tests/games/two-sides/*.yaml",
    "tests/editor/language/*.yaml",
)
MAINS = sorted(path for pattern in PATTERNS for path in ROOT.glob(pattern))


def with_every_name_changed(analysis):
    numbers, texts = {}, {}
    found = dict(analysis.index.mentions)
    for layer in analysis.program.ruleset.layers[:-1]:
        found |= Analysis(Path(layer.sources[0].name), {}, {}).index.mentions
    for file, mentions in found.items():
        text = mentions[0].span.source.text
        for word, key in reversed(mentions):
            if key[0] != "functions":
                suffix = f"_n{numbers.setdefault(key, len(numbers))}"
                text = text[: word.end] + suffix + text[word.end :]
        texts[file] = text
    return analysis.edited(texts), len(numbers)


@pytest.mark.parametrize("main", MAINS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_rules_mean_the_same_under_other_names(main):
    before = Analysis(main, {}, {})
    after, count = with_every_name_changed(before)
    assert count >= len(before.program.names.entries)
    assert [str(error) for error in after.errors] == []
    assert [each.code for each in after.diagnostics] == [each.code for each in before.diagnostics]
    examples = after.program.ruleset.examples
    failures = scathe.run_examples(after.rules).failures
    # An example may quote a message, and that has names in it.
    assert [str(each.failure) for each in failures if not examples[each.name].fails] == []
