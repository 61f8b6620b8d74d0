"""Which symbol each word of a ruleset stands for.

The typed tree settles the words of expressions. Any other word is known by the keys above it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, assert_never

from scathe.diagnostics import Source, Span
from scathe.editor.language.symbols import BUILT_IN, PARTS, Key, Symbol, declared
from scathe.editor.language.yaml_places import ITEM, is_prose, shapes_at
from scathe.editor.texts import file_of
from scathe.loading.profiles import group_of, namesake
from scathe.model.ruleset import SECTIONS, Change
from scathe.model.written import Mapping, Scalar, Sequence, Written
from scathe.semantics import tree, types
from scathe.semantics.names import KINDS
from scathe.semantics.program import Program, slot_parts
from scathe.semantics.types import EnumType, ListType, PerType, RecordType, Type

WORD = re.compile(r"(?<!\w)[^\W\d]\w*")

_QUOTED_CONSTANT = re.compile(r"\{=\s*(\w+)\s*\}")
_LONGEST_CHAIN = 5
_ENTRIES, _TYPES, _TAGS = tuple(KINDS), ("enums", "records"), ("tags", "actions")
# Where to look for a name, by the key that it stands under: as a value, and as a key.
_VALUES = {
    **dict.fromkeys(("type", "per", "returns", "symbols"), _TYPES),
    **dict.fromkeys(("tags", "forbids", "allows"), _TAGS),
    "emit": ("events",),
    "like": ("profiles",),
    **dict.fromkeys(("scenario", "play"), ("scenarios",)),
}
_ROSTERS = {"profiles": ("profiles", "rosters")}
_KEYS = {
    **dict.fromkeys(("lasts", "triggers", "fades"), ("events",)),
    **dict.fromkeys(("modifies", "answers", "start", "conditions"), _ENTRIES),
    "before": _TAGS,
}


class SymbolMention(NamedTuple):
    span: Span
    key: Key


class SymbolIndex:
    """`mentions` has each file's, in reading order. A declaration is a mention too."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.expressions = list(tree.walk(_roots(program)))
        self.symbols: dict[Key, Symbol] = {symbol.key: symbol for symbol in BUILT_IN.values()}
        self._words: dict[tuple[Source, int], SymbolMention] = {}  # a word of no symbol has no key
        self._keyed: dict[Span, Type] = {}  # mappings that are records or `per` values
        self._same: dict[Key, Key] = {}  # symbols that one word declares, and so must share a name
        for symbol in declared(program):
            self._declare(symbol)
        for section in ("scenarios", "examples"):
            for name, entry in program.ruleset.section(section).items():
                # A member is like the profile of its name only while the two agree.
                for start in getattr(entry, "cast", ()):
                    if each := namesake(program.ruleset, start):
                        self._same[section, name, "cast", each.text] = "profiles", each.text
        for section, entries in (("scenarios", program.scenarios), ("examples", program.examples)):
            for name, caller in entries.items():
                for step in tree.steps_of(tree.Play, caller.all_steps):
                    self._play((section, name), step)
        for expr in self.expressions:
            self._expression(expr)
        self._written(program.ruleset.document, ())
        for change in program.ruleset.changes:
            if change.verb != "new":
                self._overlay_path(change)
        for layer in program.ruleset.layers:
            for source in layer.sources:
                for quote in _QUOTED_CONSTANT.finditer(source.text):
                    self._note(Span(source, *quote.span(1)), self.find(quote[1], ("constants",)))
        self.mentions: dict[Path, list[SymbolMention]] = defaultdict(list)
        # A spreadsheet's cells are not words of a rule file, to be found and replaced.
        sheets = {row.span.source for each in program.ruleset.rosters.values() for row in each.rows}
        for word, key in sorted(self._words.values(), key=lambda mention: mention.span.start):
            key = self._first_of(key)
            if key and word.source not in sheets:
                # Of a copy such as `rat_2`, only the start names the group.
                own = word._replace(end=word.start + len(key[-1]))
                self.mentions[file_of(word.source)].append(SymbolMention(own, key))

    def find(self, word: str, sections: tuple[str, ...]) -> Key:
        return next((key for s in sections if (key := (s, word)) in self.symbols), ())

    def any_called(self, word: str) -> Key:
        """The symbol that a word is most likely to mean, with nothing else to go by."""
        enums = self.program.names.members.get(word, [])
        member = _part_of(enums[0], word) if len(enums) == 1 else ()
        return self.find(word, _ENTRIES) or member or self.find(word, (*SECTIONS[:-1], "tags"))

    def declared_at(self, span: Span, name: str) -> Key:
        known = self._words.get((span.source, span.start))
        return known.key if known and known.key[-1:] == (name,) else ()

    def _note(self, span: Span, key: Key) -> None:
        self._words.setdefault((span.source, span.start), SymbolMention(span, key))

    def _note_first(self, within: Span, key: Key) -> None:
        word = next((word for word in _words(within) if word.text == key[-1]), None)
        if word:
            self._note(word, key if key in self.symbols else ())  # a row's `total` has none

    def _declare(self, symbol: Symbol) -> None:
        assert symbol.span
        start = symbol.span.text.find(symbol.name)
        word = _within(symbol.span, start, start + len(symbol.name))
        first = self.declared_at(word, symbol.name)
        if start < 0 and symbol.key[0] == "profiles":  # a row, such as `Town Guard`
            self.symbols[symbol.key] = symbol
        if start >= 0 and not (first and symbol.key[0] == "locals"):
            self._note(word, symbol.key)
            self.symbols.setdefault(symbol.key, symbol._replace(span=word))
            if first:  # a YAML alias has declared it a second time
                self._same[symbol.key] = first

    def _first_of(self, key: Key) -> Key:
        for _ in range(_LONGEST_CHAIN if self._same else 0):
            key = self._same.get(key, key)
        return key

    def _play(self, caller: Key, step: tree.Play) -> None:
        played, key = self.program.scenarios[step.name], ("scenarios", step.name)
        start = step.who.span.end if step.who else step.span.start
        self._note_first(step.span._replace(start=start), key)
        for at, value in step.arguments:
            self._argument(step, value, (*key, "inputs", played.inputs[at].variable.name))
        # A character is in both casts only while the two names agree.
        for name in (each.name.text for each in played.entry.cast if each.name):
            if (*caller, "cast", name) in self.symbols:
                own, other = (self._first_of((*each, "cast", name)) for each in (caller, key))
                self._same |= {own: other} if own != other else {}

    def _expression(self, expr: tree.Expr) -> None:
        match expr:
            case tree.Local(variable=variable):
                self._local(variable, next(_words(expr.span), expr.span))
            case tree.Literal():
                self._literal(expr)
            case tree.Level():
                self._named(expr)
                for word in list(_words(expr.span))[-1:]:
                    self._note(word, ())  # a field may be called `level` too
            case tree.Named():
                self._named(expr)
            case tree.Construct():
                self._keyed[expr.span] = expr.type
                if expr.span.text.lstrip("(").startswith(f"{expr.type}("):
                    self._note_first(expr.span, ("records", str(expr.type)))
                    for name, value in expr.fields.items():
                        self._argument(expr, value, _part_of(expr.type, name))
            case tree.Operation(operator="per"):
                self._keyed[expr.span] = expr.type
            case tree.Operation() | tree.Comprehension() | tree.Self():
                pass
            case _:
                assert_never(expr)

    def _local(self, variable: tree.Variable, word: Span) -> None:
        key = self.declared_at(next(_words(variable.span), variable.span), word.text)
        if key or variable.type is not types.CHARACTER:  # a group and its copies are left
            self._note(word, key)
        # `change: w in wounds` both uses a name and declares it again.
        if key and (again := self.declared_at(word, word.text)) not in ((), key):
            self._same[again] = key

    def _literal(self, expr: tree.Literal) -> None:
        words = list(_words(expr.span))
        match expr.type, [word.text for word in words]:
            case EnumType(name, members), [*owner, member] if owner in ([], [name]):
                if member == members[expr.value]:
                    self._note(words[-1], _part_of(expr.type, member))
                    self._note(words[0], ("enums", name))
            case ListType(EnumType(name)), [word] if word == name:
                self._note(words[0], ("enums", name))
            case (types.TEXT, _) | (types.BOOL, [_]) | (types.CHARACTER, ["nobody"]) if (
                expr.value != ""
            ):
                for word_span in words:
                    self._note(word_span, ())

    def _named(self, expr: tree.Named) -> None:
        owner, name = expr.owner, expr.name
        # An owner that is left out stands where the name does.
        is_implied = isinstance(owner, tree.Self) and owner.span.text.strip("()") != "self"
        start = owner.span.start if is_implied else owner.span.end
        key = _part_of(owner.type, name) or self.find(name, _ENTRIES)
        if isinstance(expr, tree.Allowed):
            key = self.find(name, _TAGS[::-1])
        if key:
            self._note_first(expr.span._replace(start=max(start, expr.span.start)), key)
        if isinstance(expr, tree.Use):
            inputs = self.program.names.signature(name).inputs
            for at, value in expr.arguments:
                self._argument(expr, value, (*key, "inputs", inputs[at][0].name))

    def _argument(self, call: tree.Expr | tree.Play, value: tree.Expr, key: Key) -> None:
        """The name in `name = value`, if it was given so."""
        before = call.span._replace(end=min(value.span.start, call.span.end))
        given = re.search(rf"[(,]\s*({key[-1]})\s*=[\s(]*$", before.text)
        if given and value.span.source is call.span.source:
            self._note(_within(before, *given.span(1)), key)

    def _written(self, value: Written | None, path: tuple[str, ...]) -> None:
        match value:
            case Mapping():
                for name, (key, inner) in value.pairs.items():
                    # A key that the short form left out stands where its value does.
                    for word in _words(key.span) if path and key.span != inner.span else ():
                        typed = self._keyed.get(value.span)
                        found = _part_of(typed, word.text) if typed else self._key(path, word.text)
                        self._note(word, found if found in self.symbols else ())
                    self._written(inner, (*path, name))
            case Sequence():
                for item in value.items:
                    self._written(item, (*path, ITEM))
            case Scalar():
                words = [w for w in _words(value.span) if (w.source, w.start) not in self._words]
                if words and not is_prose(path) and not any("enum" in s for s in shapes_at(path)):
                    for word in words:
                        self._note(word, self._value(path, word))
            case None:
                pass
            case _:
                assert_never(value)

    def _key(self, path: tuple[str, ...], word: str) -> Key:
        """What a word stands for as a key under this path."""
        program = self.program
        match path:
            case ("tables", name, "rows", *rows) if "do" not in rows and name in program.tables:
                keys = program.tables[name].keys
                column = ("tables", name, "columns", word)
                is_band = len(rows) < len(keys) and not (rows and column in self.symbols)
                return _part_of(keys[len(rows)].type, word) if is_band else column
            case ("examples", name, "odds" | "set" as part, *labels):
                given = getattr(program.ruleset.examples.get(name), "scenario", None)
                scenario = ("scenarios", given.text if given else "")
                if part == "set":
                    own = self._of_cast(scenario, word) or self._of_cast(path[:2], word)
                    is_input = (*scenario, "inputs", word) in self.symbols
                    return (*scenario, "inputs", word) if is_input else own or self.any_called(word)
                report = self.symbols.get((*scenario, "report", *labels))
                return _part_of(report.type, word) if report else (*scenario, "report", word)
            case (_, _, "cast", _) | (_, _, "cast", _, _) | ("profiles", _):
                return self.find(word, _ENTRIES) or self._of_cast(path[:2], word)
            case (*_, "conditions", item) if item == ITEM:
                return self.find(word, _ENTRIES)
            case (_, _, *_, above) if above in _KEYS:
                return self.find(word, _KEYS[above])
        return ()

    def _value(self, path: tuple[str, ...], word: Span) -> Key:
        """What a word stands for in a value that the typed tree says nothing of."""
        above = next((name for name in reversed(path) if name != ITEM), "")
        text, following = word.text, word.source.text[word.end : word.end + 1]
        if path[0] == "rosters" and above != "like":
            sections = _ENTRIES if path[2:3] == ("columns",) else _ROSTERS.get(above, ())
            return self.find(text, sections)
        if following == "(" and text in BUILT_IN:
            return BUILT_IN[text].key
        if path[2:3] == ("set",) and (own := ("choices", above, "inputs", text)) in self.symbols:
            return own
        if (following == "." or above not in _VALUES) and (who := self._of_cast(path[:2], text)):
            return who
        if above in _VALUES:
            return self.find(text, _VALUES[above])
        if above == "key":
            return self.find(text, _TYPES) or self.any_called(text)
        return self.any_called(text)

    def _of_cast(self, owner: Key, word: str) -> Key:
        places = ("cast", word), ("sides", word), ("cast", group_of(word) or "")
        keys = ((*owner, *place) for place in places)
        return next((key for key in keys if key in self.symbols), ())

    def _overlay_path(self, change: Change) -> None:
        at, steps = 0, [(n, w) for n, name in enumerate(change.path) for w in WORD.findall(name)]
        for word in _words(change.span):
            # The path as written may leave out a key, such as `members`.
            at = next((n + 1 for n in range(at, len(steps)) if steps[n][1] == word.text), 0)
            path = change.path[: steps[at - 1][0]] if at else ()
            if len(path) == 1 or (
                len(path) == 3 and path[-1] in (*PARTS, "members", "cast", "sides")
            ):
                self._note(word, (*path, word.text))
            elif (key := self._key(path, word.text)) in self.symbols:
                self._note(word, key)
            elif any("items" in shape for shape in shapes_at(path)):
                self._note(word, self._value(path, word))


def _part_of(type_: Type | None, word: str) -> Key:
    """A member of an enum, a field of a record, or a column of a row."""
    match type_:
        case EnumType(name) | PerType(enum=EnumType(name)):
            return "enums", name, "members", word
        case RecordType(name, is_row=True):
            return "tables", name.removeprefix("row of "), "columns", word
        case RecordType(name) if name.startswith(types.REPORT_OF):
            return "scenarios", name.removeprefix(types.REPORT_OF), "report", word
        case RecordType(name):
            return "records", name, "fields", word
    return ()


def _roots(program: Program) -> Iterator[tree.Expr | None]:
    yield from slot_parts(*program.constants.values(), *program.fields.values())
    yield from (value for start in program.profiles.values() for value in start.roots())
    for name, record in program.names.records.items():
        yield from (program.names.record_default(name, field) for field in record.fields)
    for owner in (*program.rules(), *program.played()):
        yield from owner.roots()


def _words(span: Span) -> Iterator[Span]:
    return (_within(span, *word.span()) for word in WORD.finditer(span.text))


def _within(span: Span, start: int, end: int) -> Span:
    return Span(span.source, span.start + start, span.start + end)
