"""The workings of an expression in words: `d20 [4] + Skill 2 = 6, under 10`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from scathe.backends.python.recorder import Worked
from scathe.play.dice import face_label
from scathe.play.tracing.trace import TraceLine
from scathe.semantics import tree
from scathe.semantics.display import number_text, show, to_python
from scathe.semantics.inference.builtins import BUILTINS, COMPARISONS, Builtin
from scathe.semantics.program import Choice, Condition, Program, Row, Term
from scathe.semantics.tree import Template
from scathe.semantics.types import BOOL, CHARACTER, DICE, INT, Type
from scathe.support.wording import capitalised, listing, spoken
from scathe.syntax.dice import Throw, Thrown

_PLAIN = Builtin("")
_DEEPEST = 40


def operator_of(worked: Worked) -> str:
    return tree.operator_of(worked.node)


def builtin_of(worked: Worked) -> Builtin:
    return BUILTINS.get(operator_of(worked), _PLAIN)


def _spells_out_operands(worked: Worked) -> bool:
    builtin = builtin_of(worked)
    return bool(builtin.infix) or builtin.traced_as_call or builtin.operator == "count_items"


def _kind(worked: Worked) -> str:
    return worked.node.kind if isinstance(worked.node, tree.Use) else ""


def _terms_of(worked: Worked) -> list[Worked]:
    return [part for part in worked.parts if isinstance(part.node, Term)]


def _beaten(terms: list[Worked]) -> dict[int, int]:
    """The place of each term that does not count, with that of the greater one of its kind."""
    rivals = defaultdict(list)
    for at, term in enumerate(terms):
        if term.node.kind and term.value:
            rivals[term.node.kind, term.value > 0].append(at)
    beaten: dict[int, int] = {}
    for places in rivals.values():
        best = max(places, key=lambda at: abs(terms[at].value))
        beaten |= {at: best for at in places if at != best}
    return beaten


class Wording:
    """Words the workings of one event, and remembers which dice and terms it has shown."""

    def __init__(self, program: Program, cast: Sequence[str]) -> None:
        self.program = program
        self.cast = cast
        self._shown: set[int] = set()
        self._data: dict[str, list[Any]] = {}
        self._depth = 0

    def show(self, value: Any, type_: Type) -> str:
        return show(value, type_, self.cast)

    def value(self, worked: Worked) -> str:
        return self.show(worked.value, worked.node.type)

    def python(self, value: Any, type_: Type) -> Any:
        return to_python(value, type_, self.cast)

    def fill(self, template: Template, values: Sequence[Any]) -> str:
        given = iter(values)
        return "".join(
            p if isinstance(p, str) else self.show(next(given), p.type) for p in template
        )

    def take_data(self) -> dict[str, Any]:
        """The dice and modifiers worded since the last call."""
        data, self._data = self._data, {}
        return data

    def summed(self, worked: Worked) -> str:
        """The phrase, and its value where the phrase does not end in it."""
        text, value = self.phrase(worked), self.value(worked)
        inner = self._core(worked)
        is_plain = not builtin_of(inner).infix and (text == value or text.endswith(f" {value}"))
        is_plain |= _kind(inner) == "modifier" and not self._is_sum(inner)
        is_plain |= operator_of(inner) in ("pick", "count_items")
        if is_plain or (
            operator_of(inner) in tree.THROWS
            and text.endswith(f"[{value}]")
            and text.count("[") == 1
        ):
            return text
        return f"{text} = {value}"

    def _core(self, worked: Worked) -> Worked:
        """Past the branches and formulas that only pass a value on."""
        while operator_of(worked) == "if" or (
            _kind(worked) == "formula" and worked.parts[-1].notable
        ):
            worked = worked.parts[-1]
        return worked

    def phrase(self, worked: Worked) -> str:
        self._depth += 1
        core = self._core(worked)
        text = self._phrase(core) if self._depth < _DEEPEST else self.value(core)
        self._depth -= 1
        return text

    def _phrase(self, worked: Worked) -> str:
        node, operator = worked.node, operator_of(worked)
        value = self.value(worked)
        if operator in tree.THROWS:
            return self._roll(worked)
        if operator == "pick" and worked.detail:
            return f"{value} (picked from {self._source(worked)} by {self._roll(worked)})"
        if operator == "count_items":
            return f"{value} ({self._source(worked)} counting {self.phrase(worked.parts[1])})"
        if sign := builtin_of(worked).infix:
            left, right = worked.parts
            tight = operator in "*/"
            if (
                operator == "+"
                and self._is_sum(self._core(right))
                and not self._terms(self._core(right))
            ):
                return self.phrase(left)
            first, second = self._operand(left, tight), self._operand(right, operator != "+")
            return f"{first} {sign} {second}"
        if operator == "negate":
            return f"−{self._operand(worked.parts[0], True)}" if worked.notable else value
        if operator == "..":
            return "..".join(self.phrase(part) for part in worked.parts)
        if _kind(worked) == "modifier":
            return self._modifier(worked)
        if builtin_of(worked).traced_as_call:
            return f"{operator}({', '.join(map(self.phrase, worked.parts))})"
        if _kind(worked) == "table":
            keys = [part for part in worked.parts if any(part.node is key for key in node.keys)]
            told = ", ".join(self.value(key) for key in keys)
            return f"{self.name(worked)} for {told} → {value}"
        name = self.name(worked)
        if name and node.type is BOOL:
            owner, _, state = name.rpartition(" is ")
            return name if worked.value else f"{owner} is not {state}" if owner else f"not {name}"
        is_own_name = node.type is CHARACTER and name == spoken(value)
        return f"{name} {value}" if name and not is_own_name else value

    def _source(self, worked: Worked) -> str:
        items = worked.parts[0]
        return (not items.notable and self.name(items)) or self.phrase(items)

    def name(self, worked: Worked) -> str:
        if (label := builtin_of(worked).label) and worked.parts:
            inner = self.name(worked.parts[0])
            return inner and label.format(inner)
        match worked.node:
            case tree.Use(kind="choice"):
                return ""
            case tree.Local(variable=tree.Variable(name=name)) | tree.Member(name=name):
                return spoken(name)
            case tree.Level(owner=owner, name=name):
                holder = worked._replace(node=tree.Named(INT, owner.span, owner, name))
                return f"{self.name(holder)} level"
            case tree.Named(owner=tree.Self(), name=name):
                return self._title(name)
            case tree.Named(owner=owner, name=name) as node:
                joint = " is" if isinstance(node, tree.Holds) else "’s"
                return f"{self.show(worked.parts[0].value, owner.type)}{joint} {self._title(name)}"
        return ""

    def _title(self, name: str) -> str:
        entry = self.program.names.entries.get(name)
        return entry.title if entry and entry.title else spoken(name)

    def _operand(self, worked: Worked, tight: bool) -> str:
        core = self._core(worked)
        text = self.phrase(worked)
        loose = operator_of(core) in ("+", "-") or (self._is_sum(core) and " + " in text)
        loose |= operator_of(core) == "roll" and bool(core.detail.pool.bonus)
        return f"({text})" if tight and loose else text

    def _roll(self, worked: Worked) -> str:
        thrown: Throw = worked.detail
        self._shown.add(id(worked))
        operator, pool = operator_of(worked), thrown.pool
        total = None if operator == "symbols" else thrown.total
        self._data.setdefault("rolls", []).append(
            {"pool": str(pool), "dice": list(map(_die_data, thrown.dice)), "total": total}
        )
        text = f"{pool} [{', '.join(map(_die_text, thrown.dice))}]"
        if pool.counted is not None:
            text += f" counting {listing(sorted(pool.counted), 'or')}"
        if pool.against:
            text += f" less {listing(sorted(pool.against), 'or')}"
        text = text if thrown.dice else "no dice"
        if pool.bonus and operator == "roll":
            added = f"{text} {'+' if pool.bonus > 0 else '−'} {abs(pool.bonus)}"
            text = added if thrown.dice else number_text(pool.bonus)
        is_held = worked.node.operands[0].type is DICE
        return f"{self.name(worked.parts[0])} {text}".lstrip() if is_held else text

    def _is_sum(self, worked: Worked) -> bool:
        return (
            _kind(worked) == "modifier"
            and self.program.modifiers[worked.node.name].entry.stack == "sum"
        )

    def _terms(self, worked: Worked) -> list[Worked]:
        """The terms worth telling: those that apply, and in a sum only those that are not 0."""
        terms = _terms_of(worked)
        if id(worked) not in self._shown:
            self._shown.add(id(worked))
            winner = next((term for term in terms if term.value == worked.value), None)
            beaten = _beaten(terms)
            listed = [
                {
                    "label": term.node.label,
                    "value": term.value,
                    "applies": term.value is not None,
                    "counts": term.value is not None
                    and at not in beaten
                    and (self._is_sum(worked) or term is winner),
                }
                | ({"kind": term.node.kind} if term.node.kind else {})
                | ({"lost_to": terms[beaten[at]].node.label} if at in beaten else {})
                for at, term in enumerate(terms)
            ]
            summary = {"name": worked.node.name, "value": worked.value, "terms": listed}
            self._data.setdefault("modifiers", []).append(summary)
        return [t for t in terms if t.value or (t.value is not None and not self._is_sum(worked))]

    def _modifier(self, worked: Worked) -> str:
        terms = self._terms(worked)
        texts = [f"{term.node.label} {number_text(term.value)}" for term in terms]
        if not terms:
            return f"{self.name(worked)} 0"
        if self._is_sum(worked):
            beaten, losers = _beaten(terms), defaultdict(list)
            for loser, best in beaten.items():
                losers[best].append(texts[loser])
            for best, lost in losers.items():
                texts[best] += f" ({terms[best].node.kind}; beats {listing(lost, most=len(lost))})"
            return " + ".join(text for at, text in enumerate(texts) if at not in beaten)
        winner = texts.pop([term.value for term in terms].index(worked.value))
        stack = self.program.modifiers[worked.node.name].entry.stack
        return f"{winner} ({stack}; beats {listing(texts, most=len(texts))})" if texts else winner

    def comparison(self, worked: Worked) -> str:
        left, right = worked.parts[0], worked.parts[1:]
        operator, verdict = operator_of(worked), builtin_of(worked).verdicts[not worked.value]
        other = "..".join(map(self.summed, right))
        if len(right) > 1:
            verdict = "in" if worked.value else "not in"
        if worked.notable:
            return f"{self.summed(left)}, {verdict} {other}"
        name, value = self.name(left), self.value(left)
        is_bare = other == self.value(right[0])
        if name and operator in ("==", "!=") and (is_bare or not self.name(right[0])):
            return f"{name} is {value}" + ("" if verdict == "equal to" else f", not {other}")
        return f"{self.summed(left)} is {verdict} {other}"

    def asides(self, workings: Sequence[Worked], chance_only: bool = False) -> Iterator[TraceLine]:
        """A line for each roll, choice and modifier that no phrase has shown yet.

        With `chance_only`, and inside a row that is read, modifiers get no lines of their own.
        """
        pending = [(worked, chance_only) for worked in workings[::-1]]
        while pending:
            worked, terse = pending.pop()
            if not worked.notable:
                continue
            is_chance = worked.detail is not None
            is_due = id(worked) not in self._shown and (is_chance or not terse)
            if is_due and (line := self._aside(worked)):
                self._shown.add(id(worked))
                yield line
            if not isinstance(worked.node, Term):
                is_row = _kind(worked) == "table" and getattr(worked.node.type, "is_row", False)
                own = set(map(id, worked.node.parts())) if is_row else None
                pending += [
                    (part, terse or (own is not None and id(part.node) not in own))
                    for part in worked.parts[::-1]
                ]

    def _aside(self, worked: Worked) -> TraceLine | None:
        node, operator = worked.node, operator_of(worked)
        if isinstance(node, Choice):
            asked, by_default = worked.detail
            text = f"{self.fill(node.ask, asked.placeholders)} → {self.value(worked)}"
            data = {"name": node.entry.name, "answer": self.python(worked.value, node.type)}
            text += " (by default)" if by_default else ""
            return TraceLine("choice", text, data | {"by_default": by_default})
        if isinstance(node, tree.Allowed):
            barred = [
                part.node.entry.label for part in worked.parts if isinstance(part.node, Condition)
            ]
            verdict = f"forbidden by {listing(barred)}" if barred else "allowed"
            return TraceLine(
                "allowed", f"{capitalised(spoken(node.name))}: {verdict}", {"forbidden_by": barred}
            )
        if operator in COMPARISONS and any(self._shows_something(part) for part in worked.parts):
            text = self.labelled(worked.parts[0], self.comparison(worked))
            return TraceLine("test", text, {"result": worked.value, **self.take_data()})
        if self._shows_something(worked):
            text = self.labelled(worked, self.summed(worked))
            value = self.python(worked.value, node.type)
            return TraceLine("value", text, {"value": value, **self.take_data()})
        return None

    def _shows_something(self, worked: Worked) -> bool:
        """Whether its phrase would hold a roll or a modifier that is not shown yet."""
        pending = [worked]
        while pending:
            each = self._core(pending.pop())
            if operator_of(each) in tree.ROLLING or _kind(each) == "modifier":
                has_terms = any(part.value for part in _terms_of(each))
                if id(each) not in self._shown and (has_terms or each.detail):
                    return True
            elif _spells_out_operands(each):
                pending += each.parts
        return False

    def labelled(self, worked: Worked, text: str) -> str:
        if _kind(worked) in ("formula", "modifier") and worked.notable:
            name = self.name(worked)
            return f"{capitalised(name)}: {text.removeprefix(f'{name} ')}"
        return text

    def named(self, name: str, worked: Worked) -> str:
        """`name: workings`. A formula or modifier that gives the whole value lends its own name."""
        if _kind(worked) in ("formula", "modifier"):
            name = capitalised(self.name(worked))
            if not worked.notable:
                return f"{name}: {self.value(worked)}"
        if worked.node.type is BOOL:
            return f"{name}: {self.value(worked)}"
        text = self.summed(worked)
        repeats = text.lower().startswith(f"{name.lower()} ") and " = " not in text
        return f"{name}: {text[len(name) + 1 :] if repeats else text}"

    def row_text(self, row: Row, value: Any, type_: Type, single: bool) -> str:
        if single:
            return " ".join(filter(None, (self.show(value, type_), row.entry.text)))
        cells = [(name, cell.type, value[at]) for at, (name, cell) in enumerate(row.cells.items())]
        text = " ".join(filter(None, (row.entry.title and f"{row.entry.title}.", row.entry.text)))
        # Beside a sentence, a bare "3" or "no" would not say what it counts or answers.
        named = len(cells) > 1 or any(text and kind in (INT, BOOL) for _, kind, _ in cells)
        told = [
            f"{spoken(name)} {self.show(cell, kind)}" if named else self.show(cell, kind)
            for name, kind, cell in cells
            if cell != "" and (cell or len(cells) < 3 or kind not in (INT, BOOL))
        ]
        if text and told:
            return f"{text} ({', '.join(told)})"
        return text or ", ".join(told)


def _die_data(one: Thrown) -> dict[str, Any]:
    data = {"die": str(one.die), "faces": one.faces, "rerolled": one.rerolled, "kept": one.kept}
    if one.value != sum(one.faces):
        data["value"] = one.value
    return data | {"symbols": one.die.symbols(one.faces[0])} if one.die.enum else data


def _die_text(die: Thrown) -> str:
    if die.die.enum:
        return face_label(die.die, die.faces[0])
    text = "".join(f"{number_text(face)}→" for face in die.rerolled) + "+".join(
        map(number_text, die.faces)
    )
    text += f"−{die.tolls}" if die.tolls else ""
    if die.value != sum(die.faces) - die.tolls:
        text += f" as {number_text(die.value)}"
    return text if die.kept else f"({text})"
