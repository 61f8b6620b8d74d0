"""The quick test for a sound file, held against jsonschema."""

import random

import jsonschema
import pytest

from scathe.diagnostics import Problems
from scathe.host.files import read_source
from scathe.loading import bundled, schema
from scathe.loading.yaml_text.reader import read_yaml

CHECKED = {"type", "$ref", "if", "then", "else", "enum", "items", "properties", "required"}
CHECKED |= {"additionalProperties", "minItems", "minProperties"}
ODD_VALUES = [None, "", "sum", [], [""], [[]], {}, {"x": ""}, {"if": ""}, [{"do": None}]]


def keywords(part):
    for keyword, inner in part.items() if isinstance(part, dict) else ():
        yield keyword
        for each in inner.values() if keyword in ("properties", "$defs") else [inner]:
            yield from keywords(each)


@pytest.mark.parametrize("name", ["ruleset", "save"])
def test_the_schemas_use_no_keyword_that_it_would_pass_over(name):
    assert {*keywords(schema.load_schema(name))} <= CHECKED | {
        "$schema",
        "$defs",
        "title",
        "description",
    }


def damaged(value, chance):
    """One path through the value, with something odd at its end."""
    if not value or isinstance(value, str) or chance.random() < 0.15:
        return chance.choice([value, *ODD_VALUES])
    if isinstance(value, list):
        return [damaged(chance.choice(value), chance)]
    key = chance.choice(list(value))
    if chance.random() < 0.1:
        return {name: each for name, each in value.items() if name != key}
    return value | {key: damaged(value[key], chance)}


def test_it_agrees_with_jsonschema_on_damaged_entries():
    rules, chance, verdicts = schema.load_schema(), random.Random(1), []
    judge = jsonschema.Draft202012Validator(rules)
    files = sorted(bundled.rulesets()["bolt-and-blade"].parent.glob("*.yaml"))
    shapes = [schema._shape(read_yaml(read_source(file), Problems()), "") for file in files]
    entries = [
        (section, entry)
        for shape in shapes
        for section, found in shape.items()
        if isinstance(found, dict)
        for entry in found.values()
    ]
    for section, entry in chance.choices(entries, k=1000):
        document = {"format": "1", "id": "", section: {"x": damaged(entry, chance)}}
        verdicts.append(judge.is_valid(document))
        assert schema._fits(document, rules, rules["$defs"]) == verdicts[-1], document
    assert 100 < sum(verdicts) < 900
