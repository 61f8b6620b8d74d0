import json

import jsonschema
import pytest
import yaml

from support import GAMES, ROOT

SCHEMAS = {
    path.name: json.loads(path.read_text("utf-8")) for path in (ROOT / "schemas").glob("*.json")
}
RULE_FILES = sorted([*(ROOT / "rulesets").rglob("*.yaml"), *GAMES.glob("*.yaml")])


def subschemas(schema):
    if isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            for inner in value.values() if key in ("properties", "$defs") else [value]:
                yield from subschemas(inner)


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_valid_closed_and_described(name):
    jsonschema.Draft202012Validator.check_schema(SCHEMAS[name])
    objects = [part for part in subschemas(SCHEMAS[name]) if "properties" in part]
    assert objects
    for part in objects:
        assert "additionalProperties" in part
        assert all(key["description"].endswith(".") for key in part["properties"].values())


def as_an_editor_sees(value):
    if isinstance(value, dict):
        return {str(key): as_an_editor_sees(inner) for key, inner in value.items()}
    return list(map(as_an_editor_sees, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("path", RULE_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_editor_that_reads_numbers_and_booleans_accepts_every_rule_file(path):
    document = as_an_editor_sees(yaml.load(path.read_text("utf-8"), yaml.CSafeLoader))
    errors = jsonschema.Draft202012Validator(SCHEMAS["ruleset.schema.json"]).iter_errors(document)
    assert [error.json_path for error in errors] == []
