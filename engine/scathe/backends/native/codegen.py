"""IR to WebAssembly text that follows one roll of the dice."""

import re
from collections.abc import Iterable
from itertools import count
from typing import assert_never

from scathe.backends.native.kernel.numbers import ABSENT, BIG
from scathe.backends.native.kernel_compiler import kernel
from scathe.backends.native.value_encoding import Overflow, ValueEncoding, parts_in
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.scenarios import MAIN
from scathe.ir.ops import Block, Function, Module, Op, Operand, Var
from scathe.ir.slots import Layout, SlotKey
from scathe.semantics.types import BOOL, CHARACTER, INT, NUMBER, PerType, members_of
from scathe.support import limits

_LOCAL = re.compile(r"\$[vt]\d\w*")
_TRAP = "(if {} (then unreachable))"
_COMPARISONS = {p.LESS: "lt_s", p.AT_MOST: "le_s", p.MORE: "gt_s", p.AT_LEAST: "ge_s"}
_SLIGHT = 3
_UNROLLED = 100  # operations
_HARMLESS = {*_COMPARISONS, p.EQUAL, p.UNEQUAL, p.NOT, p.MIN, p.MAX, p.ADD, p.PUSH}
# These need a test that the result fits.
_WHOLE = {
    p.ADD: "(i64.add {} {})",
    p.SUBTRACT: "(i64.sub {} {})",
    p.NEGATE: "(i64.sub (i64.const 0) {})",
}
# The kernel's function for whole numbers, and that for any.
_ARITHMETIC = {
    p.ADD: ("", "number_add"),
    p.SUBTRACT: ("", "number_subtract"),
    p.NEGATE: ("", "number_negate"),
    p.MULTIPLY: ("whole_times", "number_times"),
    p.FLOOR_DIVIDE: ("whole_floor_divide", "number_floor_divide"),
    p.MIN: ("", "lowest"),
    p.MAX: ("", "highest"),
}
# By a primitive's name: the kernel's function, and which operand is an item to intern.
_KERNEL: dict[str, tuple[str, int | None]] = {
    **{name: (f"number_{name}", None) for name in ("abs", "floor", "ceil", "round")},
    "/": ("number_divide", None),
    "mod": ("whole_mod", None),
    **{name: (name, None) for name in ("lowest", "highest", "between", "join", "reserve")},
    **{name: (name, None) for name in ("take", "take_last", "sort", "ranked", "places")},
    **{name: (name, None) for name in ("keep_high", "keep_low", "marks_in")},
    **{name: (name, 1) for name in ("append", "insert", "contains", "without")},
    **dict.fromkeys(["put", "put_at_mark"], ("put", 2)),
    "marks_without": ("marks_without", 2),
}


def word(value: int) -> str:
    return f"(i64.const {value})"


def get(variable: Var) -> str:
    return f"(local.get $v{variable.number})"


def definition(name: str, parameters: tuple[Var, ...], results: str, body: str) -> str:
    given = [f"$v{each.number}" for each in parameters]
    own = [each for each in dict.fromkeys(_LOCAL.findall(body)) if each not in given]
    declared = [*(f"(param {each} i64)" for each in given), results]
    return f"(func {name} {''.join(declared + [f'(local {each} i64)' for each in own])} {body})"


class CodeGenerator:
    """`foreign` are the operations that Python works out, by their numbers."""

    def __init__(self, module: Module, layout: Layout) -> None:
        self.module = module
        self.layout = layout
        self.kernel = kernel()
        self.words = ValueEncoding()
        self.foreign: list[ops.Compute] = []
        self.used: dict[str, None] = {}  # of the kernel's functions
        self.names = {name: f"$f{number}" for name, number in zip(module, count())}
        self.names[MAIN] = "$rules_main"
        self._temporaries = 0

    def text(self) -> str:
        return "\n".join(map(self.function, ops.reachable(self.module, [MAIN]).values()))

    def function(self, function: Function) -> str:
        body = self.entering(function) + self.block(function.body) + self.leaving(function)
        results = " (result i64)" * len(function.results)
        body += "".join(map(get, function.results))
        return definition(self.names[function.name], function.parameters, results, body)

    def entering(self, function: Function) -> str:
        code = self.charge(word(ops.weight(function.body))) if function.callees else ""
        if function.cascade:
            too_deep = f"(i64.gt_s {self.kernel.read('Run.depth')} {word(limits.CASCADE)})"
            code += self.add_to("Run.depth", word(1)) + _TRAP.format(too_deep)
        return code

    def leaving(self, function: Function) -> str:
        return self.add_to("Run.depth", word(-1)) if function.cascade else ""

    def add_to(self, variable: str, amount: str) -> str:
        return self.kernel.write(variable, f"(i64.add {self.kernel.read(variable)} {amount})")

    def charge(self, steps: str) -> str:
        is_spent = f"(i64.lt_s {self.kernel.read('Run.left')} {word(0)})"
        return self.add_to("Run.left", f"(i64.sub {word(0)} {steps})") + _TRAP.format(is_spent)

    def call(self, name: str, *arguments: str) -> str:
        self.used[name] = None
        return f"(call ${name} {' '.join(arguments)})"

    def in_place(self, name: str, *arguments: str) -> str:
        """Of a call, for a short function that is run very often."""
        function = self.kernel.translated(name)
        assert function
        self.used |= function.calls
        return function.in_place("t0_", arguments)

    def operand(self, operand: Operand) -> str:
        if isinstance(operand, Var):
            return get(operand)
        try:
            return word(self.words.encode(operand.value, operand.type, self.words.constant))
        except Overflow:
            return "(unreachable)"

    def interned(self, operand: Operand) -> str:
        if ops.constant(operand) or parts_in(operand.type) is None:
            return self.operand(operand)
        return self.call("intern", self.operand(operand))

    def holds(self, test: Operand) -> str:
        return f"(i32.wrap_i64 {self.operand(test)})"

    def length(self, items: str) -> str:
        return self.kernel.load("heap", items)

    def item(self, items: str, at: str) -> str:
        return self.kernel.load("heap", f"(i64.add {items} {at})", 1)

    def block(self, block: Block) -> str:
        return "".join(map(self.statement, block))

    def statement(self, op: Op) -> str:
        match op:
            case ops.Copy():
                return _set(op, self.operand(op.operands[0]))
            case ops.Compute():
                return self._compute(op) if op.results else self._check(op)
            case ops.Load():
                return _set(op, self.kernel.load("state", self._place(op.slot, op.operands[0])))
            case ops.Store():
                who, value = op.operands
                return self.kernel.store("state", self._place(op.slot, who), self.interned(value))
            case ops.Call():
                return _set(op, f"(call {self.names[op.callee]} {self.listed(op.operands)})")
            case ops.Roll():
                return _set(op, self._roll(op.operands[0]))
            case ops.Veil():
                return ""
            case ops.Checkpoint():
                return self.call("begin_round")
            case ops.If() if _is_slight(op):
                return self._without_branches(op, "(i32.const 1)")
            case ops.If():
                then, otherwise = map(self.block, op.blocks)
                return f"(if {self.holds(op.operands[0])} (then {then}) (else {otherwise}))"
            case ops.Each():
                return self._each(op)
            case ops.While():
                body = self.charge(word(1 + ops.weight(op.blocks[0]))) + self.block(op.blocks[0])
                first = ""
                if op.patience:
                    left = Var(INT)
                    first = f"(local.set $v{left.number} {word(op.patience)})"
                    body = (
                        f"(local.set $v{left.number} {self.call('begin_turn', get(left))}) {body}"
                    )
                return f"{first}(loop $again {body} (br_if $again {self.holds(op.operands[0])}))"
            case ops.Group() | ops.Gated():
                return self.block(op.blocks[0])
            case ops.Choose() | ops.Trace():
                raise AssertionError("a single run has no open choices, and no trace")
            case _:
                assert_never(op)

    def _roll(self, pool: Operand) -> str:
        known = ops.constant(pool)
        count, sides = known.value.plain if known else (0, 0)
        if count == 1:
            return self.in_place("roll_die", word(sides))
        return self.call("roll", self.operand(pool))

    def _without_branches(self, op: Op, is_on: str) -> str:
        """Do the work in any case, and keep it if `is_on`. Dice make branches hard to predict."""
        if op.blocks:
            self._temporaries += 1
            test = f"$t{self._temporaries}"
            code, holds = (
                f"(local.set {test} {self.operand(op.operands[0])})",
                f"(i32.wrap_i64 (local.get {test}))",
            )
            for block, side in zip(op.blocks, (holds, f"(i32.eqz {holds})"), strict=True):
                code += "".join(
                    self._without_branches(each, f"(i32.and {is_on} {side})") for each in block
                )
            return code
        if ops.primitive_of(op) is p.PUSH:
            return self._push_item(op, f"(i64.extend_i32_u {is_on})")
        old = get(op.results[0])
        return f"(local.set $t0 {old}) {self.statement(op)}" + _set(
            op, f"(select {old} (local.get $t0) {is_on})"
        )

    def _push_item(self, op: Op, count: str) -> str:
        """The length is read once and written last, so that the next push need not read it."""
        items, length = self.operand(op.operands[0]), "(local.get $t0_length)"
        item = self.interned(op.operands[1])
        return (
            f"(local.set $t0_length {self.length(items)})"
            + self.kernel.store("heap", f"(i64.add {items} {length})", item, 1)
            + self.kernel.store("heap", items, f"(i64.add {length} {count})")
        )

    def listed(self, operands: Iterable[Operand]) -> str:
        return " ".join(map(self.operand, operands))

    def _place(self, slot: SlotKey, who: Operand) -> str:
        """Shared slots come first here, so that no place depends on the size of the cast."""
        first = self.layout.index(slot) + len(self.layout.shared)
        if known := ops.constant(who):
            return word(first + known.value * self.layout.width)
        return f"(i64.add (i64.mul {self.operand(who)} {word(self.layout.width)}) {word(first)})"

    def _each(self, op: ops.Each) -> str:
        steps = 1 + ops.weight(op.blocks[0])
        if (known := ops.constant(op.operands[0])) and _unrolls(op, len(known.value)):
            body, type_ = self.block(op.blocks[0]), op.results[0].type
            turns = "".join(_set(op, self.operand(ops.Const(x, type_))) + body for x in known.value)
            return self.charge(word(len(known.value) * steps)) + turns
        self._temporaries += 2
        at, end = f"$t{self._temporaries - 1}", f"$t{self._temporaries}"
        length = self.length(f"(local.get {at})")
        return f"""
            (local.set {at} {self.operand(op.operands[0])})
            (local.set {end} (i64.add (local.get {at}) {length}))
            {self.charge(f"(i64.mul {length} {word(steps)})")}
            (block $done (loop $again
              (br_if $done (i64.eq (local.get {at}) (local.get {end})))
              (local.set {at} (i64.add (local.get {at}) {word(1)}))
              {_set(op, self.kernel.load("heap", f"(local.get {at})"))}
              {self.block(op.blocks[0])}
              (br $again)))"""

    def _tuple(self, items: Iterable[str]) -> str:
        """It is left in `$t0`."""
        stores = [
            self.kernel.store("heap", "(local.get $t0)", x, at) for at, x in enumerate(items, 1)
        ]
        return f"(local.set $t0 {self.call('new_tuple', word(len(stores)))})" + "".join(stores)

    def _compute(self, op: ops.Compute) -> str:
        primitive, is_whole = op.primitive, all(each.type is not NUMBER for each in op.operands)
        values = [self.operand(each) for each in op.operands if each.type is not ops.OPAQUE]
        if is_whole and primitive in _WHOLE:
            too_big = f"(i64.lt_s (i64.add {get(op.results[0])} {word(BIG)}) {word(0)})"
            return _set(op, _WHOLE[primitive].format(*values)) + _TRAP.format(too_big)
        if primitive in (p.LIST, p.TUPLE):
            return self._tuple(map(self.interned, op.operands)) + _set(op, "(local.get $t0)")
        if primitive is p.PUSH:
            return self._push_item(op, word(1))
        if test := self._test(op, values, is_whole):
            return _set(op, f"(i64.extend_i32_u {test})")
        if value := self._value(op, values, is_whole):
            return _set(op, value)
        return self._in_python(op) + _set(op, "")

    def _test(self, op: ops.Compute, values: list[str], is_whole: bool) -> str:
        match op.primitive:
            case p.EQUAL | p.UNEQUAL:
                first, second = map(self.interned, op.operands)
                return f"(i64.{'eq' if op.primitive is p.EQUAL else 'ne'} {first} {second})"
            case p.NOT:
                return f"(i64.eqz {values[0]})"
            case p.IS_ABSENT:
                return f"(i64.eq {values[0]} {word(ABSENT)})"
            case primitive if primitive in _COMPARISONS:
                sides = values if is_whole else [self.call("difference", *values), word(0)]
                return f"(i64.{_COMPARISONS[primitive]} {' '.join(sides)})"
        return ""

    def _value(self, op: ops.Compute, values: list[str], is_whole: bool) -> str:
        match op.primitive:
            case p.MIN | p.MAX if is_whole:
                both = " ".join(values)
                return f"(select {both} (i64.{'lt' if op.primitive is p.MIN else 'gt'}_s {both}))"
            case p.LENGTH:
                return self.length(values[0])
            case p.AT | p.AT_MARK:
                return self.item(*values)
            case p.FREEZE:
                return values[0]
            case p.SPAN:
                return self.call("span", *values, word(limits.RANGE_LENGTH))
            case primitive if primitive in _ARITHMETIC:
                return self.call(_ARITHMETIC[primitive][not is_whole], *values)
            case primitive if primitive.name in _KERNEL:
                name, item = _KERNEL[primitive.name]
                if item is not None:
                    values[item] = self.interned(op.operands[item])
                return self.call(name, *values)
        return ""

    def _check(self, op: ops.Compute) -> str:
        values = [self.operand(each) for each in op.operands if each.type is not ops.OPAQUE]
        match op.primitive:
            case p.LIMITED:
                return ""  # a word overflows long before that limit
            case p.FAIL:
                return "(unreachable)"
            case p.SHORT:
                return _TRAP.format(
                    f"(i64.gt_s {self.length(values[0])} {word(limits.LIST_LENGTH)})"
                )
            case p.NONZERO:
                return _TRAP.format(f"(i64.eqz {values[0]})")
            case p.SOMEBODY:
                return _TRAP.format(f"(i64.lt_s {values[0]} {word(0)})")
            case p.HAS_ITEM:
                return _TRAP.format(f"(i64.ge_u (i64.sub {values[0]} {word(1)}) {values[1]})")
            case p.WITHIN if not isinstance(op.operands[0].type, PerType):
                return self.call("within", *values)
            case p.OFFERED if values[1:]:
                is_offered = self.call("contains", values[1], self.interned(op.operands[0]))
                return _TRAP.format(f"(i64.eqz {is_offered})")
        return self._in_python(op) + "(drop)"

    def _in_python(self, op: ops.Compute) -> str:
        """It leaves the result on the stack. The key starts with a word that no value can be."""
        self.foreign.append(op)
        operands = [self.interned(each) for each in op.operands if each.type is not ops.OPAQUE]
        key = self._tuple([word(ABSENT + len(self.foreign)), *operands])
        return key + self.call("remembered", "(local.get $t0)")


def _is_slight(branch: Op) -> bool:
    """Whether all under it is cheap, and harmless where it would not have run."""
    inner = ops.walk([branch])[1:]
    return len(inner) <= _SLIGHT and all(
        isinstance(op, ops.Copy | ops.Load | ops.If)
        or (
            ops.primitive_of(op) in _HARMLESS
            and all(
                each.type in (INT, BOOL, CHARACTER) or members_of(each.type)
                for each in op.operands[ops.primitive_of(op) is p.PUSH :]
            )
        )
        for op in inner
    )


def _unrolls(loop: Op, turns: int) -> bool:
    """Whether it is short and plain, so that writing out each turn costs little to compile."""
    inner = ops.walk(loop.blocks[0])
    is_plain = not any(isinstance(op, ops.Each | ops.While | ops.Call | ops.Roll) for op in inner)
    return is_plain and turns * len(inner) <= _UNROLLED


def _set(op: Op, value: str) -> str:
    return f"(local.set $v{op.results[0].number} {value})" if op.results else value
