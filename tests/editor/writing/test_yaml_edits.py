import copy
import random
from pathlib import Path

import pytest
import yaml

from scathe.diagnostics import ScatheError, Source
from scathe.editor.writing.yaml_edits import Renamed, rewritten, tree_of

AWKWARD = """\
# head
a: 1   # one
b:     # two
  c: {d: 1, e: [x, y], f: {}}  # three

  g: >-
    folded
    text

  h:
  - one  # four
  - k: v
    l: [gain: prone, 'it''s', gain: {a: b}]
  - - deep
  i:
m: {
  n: 1,
  o: "two",
}
p: |
  kept 🎲
q: last"""
WORDS = [
    "x",
    "a, b",
    "- c",
    "d: e",
    "#f",
    "",
    "1-3",
    "{g}",
    "é 🎲",
    "two\nlines",
    "'",
    "?",
    "-2",
    " ",
]
BUNDLED = sorted((Path(__file__).parents[3] / "rulesets").glob("*/*.yaml"))


def edited(text, change):
    change(tree := tree_of(Source("t", text)))
    return rewritten(Source("t", text), tree)


def any_value(dice, depth=0):
    kind, size = dice.random() * (depth < 2), range(dice.randrange(3))
    if kind < 0.6:
        return dice.choice(WORDS)
    if kind < 0.8:
        return [any_value(dice, depth + 1) for _ in size]
    return {dice.choice(WORDS) + str(n): any_value(dice, depth + 1) for n in size}


def mutate(dice, tree):
    while True:
        key = dice.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
        if isinstance(tree[key], str) or not tree[key] or dice.random() < 0.25:
            break
        tree = tree[key]
    verb, name = dice.randrange(4), f"{dice.choice(WORDS)}{dice.randrange(10**6)}"
    if verb == 0:
        tree[key] = any_value(dice)
    elif verb == 1:
        del tree[key]
    elif isinstance(tree, list):
        tree.insert(key + dice.randrange(2), any_value(dice))
    else:
        pairs, at = list(tree.items()), list(tree).index(key)
        if verb == 2:
            pairs[at] = Renamed(name, getattr(key, "old", key)), tree[key]
        else:
            pairs.insert(at + dice.randrange(2), (name, any_value(dice)))
        tree.clear()
        tree.update(pairs)


@pytest.mark.parametrize("style", ["awkward", "flow", "bundled"])
def test_any_change_reads_back_and_leaves_other_sections_as_they_were(style):
    dice, as_flow = (
        random.Random(1),
        yaml.dump(tree_of(Source("t", AWKWARD)), default_flow_style=True),
    )
    for _ in range(12 if style == "bundled" else 150):
        text = {"awkward": AWKWARD, "flow": as_flow}.get(style)
        text = text or dice.choice(BUNDLED).read_text(encoding="utf-8")
        old = tree_of(Source("t", text))
        new = copy.deepcopy(old)
        for _ in range(dice.randint(1, min(3, max(1, len(old) - 1)))):
            mutate(dice, new)
        if not new:
            continue
        result = rewritten(Source("t", text), new)
        assert repr(yaml.load(result, yaml.BaseLoader)) == repr(new)
        for key, value in yaml.compose(text, yaml.BaseLoader).value:
            if repr(new.get(key.value)) == repr(old[key.value]):
                lines = text[key.start_mark.index : value.end_mark.index].rstrip().split("\n")
                assert all(line in result for line in lines)


def test_only_the_lines_of_the_change_differ():
    def change(tree):
        tree["a"] = "2"
        tree["b"]["c"] = {Renamed("z", "d"): "1", "e": ["x", "y", "a, b"]}
        tree["b"]["h"].append({"roll": "injury"})

    assert edited(AWKWARD, change) == (
        AWKWARD.replace("a: 1 ", "a: 2 ")
        .replace("{d: 1, e: [x, y], f: {}}", '{z: 1, e: [x, y, "a, b"]}')
        .replace("- deep\n", "- deep\n  - roll: injury\n")
        + "\n"
    )


def test_an_alias_or_a_merged_key_is_overridden_and_an_anchor_is_never_changed_for_both():
    text = "a: &x {p: 1}\nb: *x\nc:\n  <<: *x\n  q: 2\n"
    assert "b:\n  p: 3\n" in edited(text, lambda tree: tree["b"].update(p="3"))
    assert "c:\n  p: 3\n  <<: *x\n" in edited(text, lambda tree: tree["c"].update(p="3"))
    with pytest.raises(ScatheError, match="anchor"):
        edited(text, lambda tree: tree["a"].update(p="3"))
