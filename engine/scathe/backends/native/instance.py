"""Compiling a scenario on the host, and running it."""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from string import digits
from typing import Any

from scathe.backends.native.codegen import CodeGenerator
from scathe.backends.native.kernel.numbers import ABSENT
from scathe.backends.native.kernel.tuples import SCRATCH
from scathe.backends.native.value_encoding import Overflow
from scathe.backends.python.metering import steps_for
from scathe.diagnostics import ScatheError
from scathe.host import host
from scathe.host.interface import NoMemory, Pause, Trap
from scathe.ir import ops
from scathe.ir.passes.pipeline import Pipeline
from scathe.semantics.types import blank_value
from scathe.syntax.dice import Pool

# A pool's entries: totals, weights and aliases. The kernel's `running` describes them.
Table = tuple[Sequence[float], Sequence[float], Sequence[float]]

FUEL = 5_000_000  # for one call: some hundredths of a second


class Compiled:
    """A scenario's code, with the kernel's functions that Python is to call."""

    def __init__(
        self, pipeline: Pipeline, generator: CodeGenerator, exports: Collection[str]
    ) -> None:
        self.pipeline = pipeline
        self.generator = generator
        words, layout = generator.words, generator.layout
        rules = generator.text()
        slots = layout.shared + layout.personal * pipeline.characters
        types = map(layout.slots.__getitem__, slots)
        self.blank = words.constant(
            tuple(words.encode(blank_value(t), t, words.constant) for t in types)
        )
        exports = [*exports, "index_heap", "intern", "new_tuple", "reserve_heap", "reserve_tables"]
        exported = "".join(f'(export "{name}" (func ${name}))' for name in exports)
        text = generator.kernel.module([*exports, *generator.used], rules + exported)
        self.module = host().compile(text)
        # In characters, but for numbers: those of variables depend on what was compiled before.
        self.size = len(rules) - sum(map(rules.count, digits))


class Instance:
    """`tabulate` gives a pool's table, or None to give up. What is read of it is a copy.

    `on_call` is told of each primitive that Python works out for it.
    """

    def __init__(
        self,
        compiled: Compiled,
        tabulate: Callable[[Pool], Table | None],
        pause: Pause = lambda: None,
        on_call: Callable[[], None] = lambda: None,
    ) -> None:
        self.compiled = compiled
        self.words, self._kernel = compiled.generator.words, compiled.generator.kernel
        self._tabulate, self._on_call = tabulate, on_call
        self.entries = 1  # of all the tables
        self._running = compiled.module.start(
            {
                "python_apply": self._apply,
                "python_tabulate": self._table,
                "python_pause": lambda: pause() or 0,  # type: ignore[func-returns-value]
            }
        )
        self.call, self.close = self._running.call, self._running.close
        image = self.words.image
        self["Memory.arrays"] = self._kernel.growing
        self.write("starts", [self._kernel.fixed_bytes])
        self["Heap.top"], self["Heap.count"] = SCRATCH + len(image), len(self.words.tuples)
        self["Run.blank"] = compiled.blank
        self["Run.steps"] = steps_for(compiled.pipeline.characters)
        try:
            self.call("reserve_heap", SCRATCH + len(image))
            self.write("heap", image, SCRATCH)
            self.call("index_heap")
        except Trap:
            self.close()
            raise NoMemory from None

    def __getitem__(self, variable: str) -> Any:
        element, address = self._kernel.variables[variable]
        return array(element.format, self._running.read(address, 8))[0]

    def __setitem__(self, variable: str, value: float) -> None:
        element, address = self._kernel.variables[variable]
        self._running.write(address, memoryview(array(element.format, [value])).cast("B"))

    def read(self, name: str, start: int, end: int) -> Any:
        """A `memoryview` of these items of an array."""
        element = self._kernel.arrays[name].element
        data = self._running.read(self._address(name, start), end - start << element.shift)
        return memoryview(data).cast(element.format)  # type: ignore[call-overload]

    def item(self, name: str, at: int) -> Any:
        return self.read(name, at, at + 1)[0]

    def write(self, name: str, items: Iterable[float], start: int = 0) -> None:
        """A `memoryview` must have the array's own type."""
        if not isinstance(items, memoryview):
            items = memoryview(array(self._kernel.arrays[name].element.format, items))
        self._running.write(self._address(name, start), items.cast("B"))

    def _address(self, name: str, at: int) -> int:
        found = self._kernel.arrays[name]
        return (found.address or self.item("starts", found.number)) + (at << found.element.shift)

    def items_of(self, word: int) -> Sequence[int]:
        return self.read("heap", word + 1, word + 1 + self.item("heap", word))  # type: ignore[no-any-return]

    def report(self, word: int) -> tuple[Any, ...]:
        types = [each.type for each in self.compiled.pipeline.scenario.reports.values()]
        return self.words.decode_tuple(word, types, self.items_of)

    def _apply(self, key: int) -> int:
        self._on_call()
        given = iter(self.items_of(key))
        op = self.compiled.generator.foreign[next(given) - ABSENT - 1]
        values = [
            known.value
            if (known := ops.constant(each)) and each.type is ops.OPAQUE
            else self.words.decode(next(given), each.type, self.items_of)
            for each in op.operands
        ]
        try:
            value = op.primitive.apply(*values)
            return self.words.encode(value, op.results[0].type, self._tuple) if op.results else 0
        except (ScatheError, Overflow):
            return ABSENT

    def _tuple(self, items: tuple[int, ...]) -> int:
        made = self.call("new_tuple", len(items))
        self.write("heap", items, made + 1)
        return int(self.call("intern", made))

    def _table(self, pool: int) -> int:
        if not (table := self._tabulate(self.words.objects[pool])):
            return ABSENT
        first, self.entries = self.entries, self.entries + len(table[0])
        self.call("reserve_tables", self.entries)
        for name, column in zip(("totals", "weights", "aliases"), table, strict=True):
            self.write(name, column, first)
        return first
