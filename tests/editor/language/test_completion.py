"""Names are taken out of the bundled rulesets, and completion must offer each one back."""

import random

import pytest

from scathe.editor.language.completion import complete
from scathe.editor.language.open_files import Cursor, OpenFiles
from support import ROOT


def misses(game, count, is_cut):
    files = OpenFiles()
    index = files.analysis(ROOT / "rulesets" / game / "ruleset.yaml").index
    uses = [
        (file, word)
        for file, mentions in index.mentions.items()
        for word, key in mentions
        if key in index.symbols and index.symbols[key].span != word
        # A loop names its member after the first use of it.
        if not (is_cut and key[0] == "locals" and index.symbols[key].span.start > word.start)
    ]
    for file, word in random.Random(game).sample(uses, count):
        text, line = word.source.text, word.source.line(word.line)
        files.edit(file, text[: word.start] + text[line.end if is_cut else word.end :])
        offers = complete(Cursor(files, file, word.start))[1]
        if word.text not in [offer.text.rstrip(":= ") for offer in offers]:
            yield f"{word}: {text[line.start : word.start]}‸{text[word.start : line.end]}"
        files.edit(file, text)


@pytest.mark.parametrize("is_cut", [False, True], ids=["in a whole line", "at the line's end"])
@pytest.mark.parametrize("game", ["knights", "gladiators"])
def test_nearly_every_name_is_offered_where_it_stands(game, is_cut):
    missed = list(misses(game, 30, is_cut))
    assert len(missed) <= 2, missed


@pytest.mark.parametrize(
    ("before", "word"), [("- play: ", "raid"), ("raid(", "orcs"), ("fight.", "stands")]
)
def test_a_played_scenario_offers_its_name_inputs_and_reports(before, word):
    file = ROOT / "tests" / "editor" / "language" / "campaign.yaml"
    text, files = file.read_text("utf-8"), OpenFiles()
    at = text.index(before + word) + len(before)
    files.edit(file, text[:at] + text[at + len(word) :])
    assert word in [offer.text.rstrip(":= ") for offer in complete(Cursor(files, file, at))[1]]
