import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.diagnostics import Problems, Source
from scathe.loading.yaml_text.reader import read_yaml
from scathe.loading.yaml_text.writer import document, dump, scalar
from scathe.model.written import plain
from support import diagnostics_of

AWKWARD = [
    *("", " ", "null", "~", "<<", "=", "-", "- a", "? a", "a:", "a: b", "a #1", "---", "..."),
    *("\x85", "a\u2028b", "\ufeff", "\udc80", "\ud83d\ude00", "\0", "a\r\nb", "\t", "a:\xa0b"),
    *("“a”", "'", '"', "\\", "\\ud800", "😀: é", "\U0010ffff", "*a", "&a", "!a", "[", "k" * 2000),
]
TEXTS = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=()), max_size=3), max_size=3
).map("".join)
VALUES = st.recursive(
    TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=6
)


def read(text):
    problems = Problems()
    value = plain(read_yaml(Source("written", text.encode().decode()), problems))
    assert problems.sorted() == []
    return value


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:9]))
def test_an_awkward_text_comes_back(text):
    assert read(dump({text: [text]})) == {text: [text]}
    assert read(f"key: {scalar(text)}") == {"key": text}


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(VALUES, st.booleans())
def test_any_value_comes_back(value, typed):
    assert read(dump(value, typed=typed)) == value


def test_it_reads_as_a_person_would_type_it():
    rows = {"1-2": "Côte fêlée", "3": {"text": "Ow: a hit", "do": ["hp -= 1", {"gain": "ill"}]}}
    assert document(["# Two\nrows"], {"format": 1, "tags": []}, {}, {"rows": rows}) == (
        "# Two rows\nformat: 1\ntags: []\n\nrows:\n  1-2: Côte fêlée\n  3:\n"
        '    text: "Ow: a hit"\n    do:\n      - hp -= 1\n      - gain: ill\n'
    )


def test_typed_values_keep_their_types_for_other_programs():
    values = ["12", 12, "yes", True, "null", None, "2024-13-45", 1.5]
    assert yaml.safe_load(dump(values, typed=True)) == values


def test_a_direction_override_is_written_as_an_escape():
    assert scalar("a\u202eb") == '"a\\u202Eb"'


def test_a_rule_file_cannot_hold_half_a_character():
    assert [found.code for found in diagnostics_of('title: "\\ud800"')] == ["yaml"]
