"""Names for tables, columns and inputs, made from their titles."""

import re
import unicodedata
from collections.abc import Iterable

from scathe.syntax.parser import is_name

_LONGEST = 40
FUNCTIONS = frozenset(
    {"abs", "ceil", "count_faces", "dice", "explode", "floor", "max", "min", "reroll"}
    | {"each_at_least", "each_at_most", "explode_pool", "explode_pool_on", "reroll_while"}
    | {"drop_highest", "drop_lowest", "keep_highest", "keep_lowest", "net_successes"}
)
_RESERVED = FUNCTIONS | {"self", "true", "false", "yes", "no"}


def identifier(title: str, kind: str) -> str:
    """The title as a name. `kind` stands in for it, or beside it, where it would not be one."""
    lowered = unicodedata.normalize("NFKC", title[: _LONGEST * 4]).lower()
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", lowered))
    while len(words) > 1 and len("_".join(words)) > _LONGEST:
        words.pop()
    name = "_".join(words)[:_LONGEST]
    for candidate in (name, f"{name}_{kind}" if name else kind, f"{kind}_{name}"):
        if is_name(candidate) and candidate not in _RESERVED:
            return candidate
    return kind


class UniqueNames:
    """Hands out each name once."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._uses = dict.fromkeys(taken, 1)

    def claim(self, title: str, kind: str) -> str:
        stem = name = identifier(title, kind)
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}_{self._uses[stem]}"
        self._uses[name] = 1
        return name
