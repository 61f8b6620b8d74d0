"""Telling a rule file from a bare table, when either may be YAML."""

import re

from scathe.host.files import decode
from scathe.loading.sources import is_yaml

# No rule file has these keys, which Foundry's tables and Datasworn's packages begin a line with.
_OTHER_TOOLS = re.compile(
    r"^(?:results|oracles|datasworn_version|rows):|\A- (?:.*\n){0,40}?  results:", re.MULTILINE
)


def is_rule_file(name: str, data: bytes) -> bool:
    text = decode(data, name).text
    header = [re.search(f"(?m)^{key}: ", text) for key in ("format", "id")]
    if is_yaml(name):
        return bool(header[0]) or not _OTHER_TOOLS.search(text)
    return all(header)
