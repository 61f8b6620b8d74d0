"""What a condition that looks over the whole cast reads of the one who looks.

Characters who are equal in that get the same answer, so a side's morale is counted once, not once
for each of its members.
"""

from scathe.ir.slots import SlotKey, field_slot
from scathe.semantics import tree
from scathe.semantics.flow.own_reads import own_reader
from scathe.semantics.program import Program
from scathe.semantics.types import RecordType, item_of


def viewpoint(program: Program, condition: str) -> list[SlotKey] | None:
    """The slots of one's own that it reads. None if every character must be asked."""
    names = sorted(own_reader(program)(condition))
    parts = [part for name in names for part in tree.walk(program.value_roots(name))]
    own = [e for e in parts if isinstance(e, tree.Named) and isinstance(e.owner, tree.Self)]
    # `self` as a value tells any two characters apart.
    names_self = not {each.owner for each in own}.issuperset(
        e for e in parts if isinstance(e, tree.Self)
    )
    if "everyone" not in map(tree.operator_of, parts) or names_self or not all(map(_is_plain, own)):
        return None
    stored = (n for n in names if n in program.conditions and not program.conditions[n].test)
    fields = (field_slot(program, name) for name in names if name in program.sheet)
    return [*(SlotKey("held", name) for name in stored), *fields]


def _is_plain(named: tree.Named) -> bool:
    """To compare a list or a record would be to read all of it, and its order."""
    match named:
        case tree.Shared() | tree.Holds() | tree.Allowed():
            return True
        case tree.Field():
            return not (item_of(named.type) or isinstance(named.type, RecordType))
        case tree.Use(kind="constant" | "formula" | "modifier" | "table"):
            return True
    return False
