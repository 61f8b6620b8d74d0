"""Following the advice on a slip gives back the rule that was meant, or is refused again."""

import random
import re
from pathlib import Path

import pytest
import yaml

import scathe
from scathe.editor.language.fixes import edit_for
from scathe.starters.first_drafts import start_ruleset
from slips import KINDS

GAMES = Path(__file__).parents[1] / "games"
WAY = re.compile(
    r"(?:on line (?P<line>\d+) )?(?:write '(?P<text>.*)'(?P<left>, with the dash two spaces.*)?"
    r"|(?P<verb>add|remove) (?P<count>one|\d+) spaces? at its start to line it up)"
)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return start_ruleset(tmp_path_factory.mktemp("new") / "mine.yaml").file.read_text("utf-8")


def errors_in(text):
    return [each for each in scathe.check("a.yaml", content=text) if each.severity == "error"]


def meaning(text):
    try:
        return yaml.load(text, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def followed(error, text):
    """The text after each way that the advice offers, read as a person would read it."""
    if edit := edit_for(error):
        yield text[: edit[0].start] + edit[1] + text[edit[0].end :]
    for words in re.split(r"; or(?:, for a different rule,)? ", error.fix):
        if error.code == "yaml" and (way := WAY.fullmatch(words)):
            lines, at = text.split("\n"), int(way["line"] or error.line) - 1
            indent = len(lines[at]) - len(lines[at].lstrip()) - 2 * bool(way["left"])
            if way["verb"]:
                count = 1 if way["count"] == "one" else int(way["count"])
                indent += count if way["verb"] == "add" else -count
            lines[at] = " " * indent + (way["text"] or lines[at].lstrip())
            yield "\n".join(lines)


def slipped(text, kind, most):
    pattern, replacement = KINDS[kind]
    lines = text.split("\n")
    places = [
        at
        for at, line in enumerate(lines)
        if line.strip()[:1] not in ("", "#") and re.search(pattern, line)
    ]
    for at in random.Random(kind).sample(places, min(most, len(places))):
        slip = re.sub(pattern, replacement, lines[at], count=1)
        yield slip, "\n".join([*lines[:at], slip, *lines[at + 1 :]])


def misleading(original, kind, most):
    meant = meaning(original)
    for slip, text in slipped(original, kind, most):
        for error in errors_in(text)[:1]:
            results = list(followed(error, text))
            is_open = "for a different rule" in error.fix and not edit_for(error)
            if is_open and meant in map(meaning, results):
                continue
            if any(meaning(each) != meant and not errors_in(each) for each in results):
                yield f"{slip!r}: line {error.line}: {error.fix}"


@pytest.mark.parametrize("kind", KINDS)
def test_no_advice_leads_to_another_rule(kind, starter):
    for text in (starter, (GAMES / "warband.yaml").read_text("utf-8")):
        assert list(misleading(text, kind, 4)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "message", "mended"),
    [
        ("- poise -= stakes", "poise -= stakes", "no dash", "- poise -= stakes"),
        ("Only a scratch.", "'Only a scratch.", "never closed", "'Only a scratch.'"),
        ("A knock on the head.", "#1 mistake", "is a comment", '"#1 mistake"'),
        ("value: 11", "value: 11\n    HP:7", "no space", "value: 11\n    HP: 7"),
        ("  difficulty:", "  HP:7\n  difficulty:", "no space", "  HP: 7\n  difficulty:"),
        ("back.\n\n", "back.\n  HP:7\n\n", "no space", "back.\n  HP: 7\n\n"),
    ],
)
def test_the_first_advice_mends_the_line_with_the_slip(starter, right, wrong, message, mended):
    text = starter.replace(right, wrong, 1)
    (error,) = errors_in(text)
    assert message in error.message
    assert next(followed(error, text)) == starter.replace(right, mended, 1)


def test_two_readings_are_both_offered_and_neither_is_a_quick_fix(starter):
    (error,) = errors_in(starter.replace("- poise -= stakes", "poise -= stakes"))
    assert f"for a different rule, on line {error.line + 1} remove 4 spaces" in error.fix
    assert edit_for(error) is None


def test_an_unknown_top_key_with_fields_may_be_a_profile(starter):
    (error,) = errors_in(starter + "goblin:\n  skill: 1\n  poise: 2\n")
    assert "'profiles:'" in error.fix


def test_an_unknown_field_in_a_start_may_need_declaring(starter):
    (error,) = errors_in(starter.replace("    repeat:", "    start: {luck: 1}\n    repeat:"))
    assert "declare it under 'sheet'" in error.fix


@pytest.mark.parametrize("line", ["include: [part1.yaml, part2.yaml]", "extends: house1.yaml"])
def test_a_file_that_is_in_use_is_never_suggested(line, tmp_path):
    (tmp_path / "part1.yaml").write_text("constants: {a: 1}")
    (tmp_path / "house.yaml").write_text(f"format: 1\nid: house\n{line}\n")
    (error,) = scathe.check(tmp_path / "house.yaml")
    assert error.code == "file" and "did you mean" not in error.fix
