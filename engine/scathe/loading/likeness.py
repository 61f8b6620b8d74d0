"""Whether a file that a rule file names is one too, judged before any of it can be quoted."""

import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches

from scathe.diagnostics import ScatheError, Source, Span, problem
from scathe.loading.schema import load_schema
from scathe.loading.yaml_text.reader import top_of
from scathe.model.ruleset import SECTIONS

_TOP_KEY = re.compile(r"(?m)^([\w-]+) *:")
_MOST_KEYS = 100
_MISSPELT = 0.85


def looks_like_rules(source: Source) -> bool:
    """A ruleset or a part of one, though it may be faulty. An empty file has nothing to hide."""
    if not source.text.strip() or _are_ours(set(_TOP_KEY.findall(source.text))):
        return True
    with suppress(ScatheError):  # it may be indented, or in braces
        return _are_ours(top_of(source).pairs)
    return False


def require_rules(source: Source, named_at: Span) -> None:
    if not looks_like_rules(source):
        fix = "name a rule file; if it is meant to be one, 'scathe check' on it says what is wrong"
        raise problem("file", "the file named here does not hold rules", named_at, fix)


def _are_ours(keys: Collection[str]) -> bool:
    if len(keys) > _MOST_KEYS:
        return False
    known = list(load_schema()["properties"])
    ours = [key for key in keys if key in known]
    for key in set(keys).difference(known):
        ours += get_close_matches(key.lower(), known, 1, _MISSPELT)
    strangers, has_header = len(keys) - len(ours), {"format", "id"} <= set(ours)
    if any(key in SECTIONS for key in ours):
        return has_header or len(ours) >= strangers
    return "format" in ours and not strangers
