"""A file means the same in a browser, where YAML is read in Python. libyaml is the oracle."""

import pytest
import yaml

from scathe.loading.yaml_text.scanner import InPython
from support import GAMES

pytestmark = pytest.mark.skipif(not yaml.__with_libyaml__, reason="libyaml is missing")

TEXT = """\
ask: {text: Spend a point?, of: [luck, fate]}  # a comment
about: >-
  Two lines
  of text.
do:
  - if: d20 >= 11
      and luck > 0
    then: [health -= 1,
      say: "Ow"]
"""


def events(text, loader):
    try:
        return [
            (type(each), (each.value, each.start_mark.index, each.end_mark.index))
            if isinstance(each, yaml.ScalarEvent) and each.value
            else type(each)
            for each in yaml.parse(text, loader)
        ]
    except yaml.YAMLError:
        return None


@pytest.mark.parametrize("name", ["ember", "warband"])
def test_a_game_reads_alike(name):
    text = (GAMES / f"{name}.yaml").read_text("utf-8")
    assert events(text, InPython) == events(text, yaml.CBaseLoader) is not None


@pytest.mark.parametrize("slip", ["\t", "?", " ", "#", " #", "\n", ",", "é", "-", "'", "\n\n"])
def test_one_more_character_anywhere_reads_alike(slip):

    texts = [TEXT[:at] + slip + TEXT[at:] for at in range(len(TEXT))]
    read = {text: found for text in texts if (found := events(text, yaml.CBaseLoader))}
    assert read
    assert [text for text in read if events(text, InPython) != read[text]] == []
