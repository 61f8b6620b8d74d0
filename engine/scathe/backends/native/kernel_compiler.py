"""The kernel's subset of Python to WebAssembly text. `kernel/__init__.py` describes the subset."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from inspect import getsource
from types import FunctionType
from typing import NamedTuple

from scathe.backends.native.kernel import base

_MODULES = (
    "base",
    "memory",
    "numbers",
    "tuples",
    "lists",
    "running",
    "simulation",
    "guiding",
    "graph",
    "keys",
    "exploration",
    "surveying",
    "components",
    "solving",
    "matrices",
    "playing",
)
INT, FLOAT, TEST = "i64", "f64", "i32"

_ARITHMETIC: dict[type, tuple[str, str]] = {
    ast.Add: ("add", "add"),
    ast.Sub: ("sub", "sub"),
    ast.Mult: ("mul", "mul"),
    ast.Div: ("", "div"),
    ast.FloorDiv: ("div_s", ""),
    ast.Mod: ("rem_s", ""),
    ast.BitAnd: ("and", ""),
    ast.BitOr: ("or", ""),
    ast.BitXor: ("xor", ""),
    ast.LShift: ("shl", ""),
    ast.RShift: ("shr_s", ""),
    ast.Eq: ("eq", "eq"),
    ast.NotEq: ("ne", "ne"),
    ast.Lt: ("lt_s", "lt"),
    ast.LtE: ("le_s", "le"),
    ast.Gt: ("gt_s", "gt"),
    ast.GtE: ("ge_s", "ge"),
}


class Element(NamedTuple):
    type: str
    load: str
    store: str
    shift: int  # of an index, to give bytes
    format: str  # as `memoryview` knows it


_ELEMENTS: dict[type, Element] = {
    base.Words: Element(INT, "i64.load", "i64.store", 3, "q"),
    base.Ints: Element(INT, "i64.load32_s", "i64.store32", 2, "i"),
    base.Bytes: Element(INT, "i64.load8_s", "i64.store8", 0, "b"),
    base.Floats: Element(FLOAT, "f64.load", "f64.store", 3, "d"),
}
_TYPES = {int: INT, float: FLOAT, None: ""}
_BULK = {"copy_bytes": "memory.copy", "fill_bytes": "memory.fill"}
_INLINED = 1500  # characters of text, below which a function takes the place of its calls
_VARIABLE_BYTES = 1024  # they come first in the memory, then the arrays that have a limit
_GROW_TO = """(func $grow_to (param $size i64) (result i64) (local $more i32)
  (local.set $more (i32.wrap_i64 (i64.shr_u (local.get $size) (i64.const 16))))
  (local.set $more (i32.sub (i32.add (local.get $more) (i32.const 1)) (memory.size)))
  (if (i32.le_s (local.get $more) (i32.const 0)) (then (return (i64.const 1))))
  (i64.extend_i32_u (i32.ge_s (memory.grow (local.get $more)) (i32.const 0))))"""


class Placed(NamedTuple):
    element: Element
    limit: int
    address: int  # or 0 if it moves
    number: int  # among those that can grow


class Variable(NamedTuple):
    element: Element
    address: int


class Code(NamedTuple):
    text: str
    type: str


class Kernel:
    """Its names, and each function's text as it is asked for."""

    def __init__(self) -> None:
        self.functions: dict[str, FunctionType] = {}
        self.arrays: dict[str, Placed] = {}
        self.fixed_bytes, self.growing = _VARIABLE_BYTES, 0
        self.variables: dict[str, Variable] = {}
        self.constants: dict[str, float] = {}
        self._translated: dict[str, _Function] = {}
        names: dict[str, object] = {}
        for module in _MODULES:
            names |= vars(import_module(f"{base.__package__}.{module}"))
        for name, value in names.items():
            match value:
                case FunctionType():
                    self.functions[name] = value
                case base.Array():
                    self._add_array(name, _ELEMENTS[type(value)], value.limit)
                case int() | float():
                    self.constants[name] = value
                case type():
                    self._add_variables(value)
        self.arrays["heap"] = self.arrays["heap"]._replace(address=self.fixed_bytes)
        assert self.arrays["heap"].number == 0 and 8 * len(self.variables) <= _VARIABLE_BYTES

    def _add_variables(self, group: type) -> None:
        for name, value in vars(group).items():
            if isinstance(value, int | float) and not name.startswith("_"):
                variable = Variable(
                    _ELEMENTS[base.Floats if isinstance(value, float) else base.Words],
                    8 * len(self.variables),
                )
                self.variables[f"{group.__name__}.{name}"] = variable

    def _add_array(self, name: str, element: Element, limit: int) -> None:
        self.arrays[name] = Placed(element, limit, self.fixed_bytes if limit else 0, self.growing)
        self.fixed_bytes += limit << element.shift
        self.growing += not limit

    def types(self, name: str) -> tuple[dict[str, str], str]:
        """Of a function's parameters, and of its result."""
        types = {key: _TYPES[each] for key, each in self.functions[name].__annotations__.items()}
        result = types.pop("return")
        return types, result

    def signature(self, name: str) -> str:
        parameters, result = self.types(name)
        declared = "".join(f"(param ${each} {type_})" for each, type_ in parameters.items())
        return declared + f"(result {result})" * bool(result)

    def translated(self, name: str) -> "_Function | None":
        """None if it is defined elsewhere."""
        if name not in self._translated and not name.startswith(("python_", "rules_", "grow_to")):
            self._translated[name] = _Function(self, _parsed(self.functions[name].__module__)[name])
        return self._translated.get(name)

    def module(self, roots: Iterable[str], rules: str) -> str:
        """The rules, with these functions and all that they use."""
        reached = list(dict.fromkeys(roots))
        imports, definitions = [], []
        for name in reached:
            if name.startswith("python_"):
                imports.append(f'(import "" "{name}" (func ${name} {self.signature(name)}))')
            elif function := self.translated(name):
                definitions.append(function.text)
                reached += [each for each in function.calls if each not in reached]
        memory = f'(memory (export "memory") {(self.fixed_bytes >> 16) + 1})'
        return "\n".join(["(module", *imports, memory, _GROW_TO, *definitions, rules, ")"])

    def read(self, variable: str) -> str:
        element, address = self.variables[variable]
        return f"({element.load} (i32.const {address}))"

    def write(self, variable: str, value: str) -> str:
        element, address = self.variables[variable]
        return f"({element.store} (i32.const {address}) {value})"

    def load(self, array: str, index: str, beyond: int = 0) -> str:
        return f"({self.arrays[array].element.load} {self._address(array, index, beyond)})"

    def store(self, array: str, index: str, value: str, beyond: int = 0) -> str:
        """Working out the value must not move the array."""
        return f"({self.arrays[array].element.store} {self._address(array, index, beyond)} {value})"

    def entry(self, table: str, array: str) -> int:
        """The address of what one of the tables in `kernel/memory.py` says of an array."""
        return self.arrays[table].address + 8 * self.arrays[array].number

    def _address(self, name: str, index: str, beyond: int) -> str:
        shift, start = self.arrays[name].element.shift, self.arrays[name].address
        address = f"(i32.shl (i32.wrap_i64 {index}) (i32.const {shift}))"
        if not start:
            address = f"(i32.add {address} (i32.load (i32.const {self.entry('starts', name)})))"
        return f"offset={start + (beyond << shift)} {address}"

    def reserve(self, name: str, length: str) -> str:
        array = self.arrays[name]
        if array.limit:
            return f"(if (i64.gt_u {length} (i64.const {array.limit})) (then unreachable))"
        wanted = f"(i64.shl {length} (i64.const {array.element.shift}))"
        size, room = (f"(i32.const {self.entry(table, name)})" for table in ("sizes", "rooms"))
        return f"""(if (i64.gt_s {wanted} (i64.load {size})) (then
            (if (i64.gt_s {wanted} (i64.load {room}))
              (then (call $make_room (i64.const {array.number}) {wanted})))
            (i64.store {size} {wanted})))"""


@cache
def kernel() -> Kernel:
    return Kernel()


@cache
def _parsed(module: str) -> dict[str, ast.FunctionDef]:
    body = ast.parse(getsource(import_module(module))).body
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def _literal(value: int | float) -> Code:
    if isinstance(value, float):
        return Code(f"(f64.const {value.hex()})", FLOAT)
    return Code(f"(i64.const {value:d})", INT)


class _Function:
    def __init__(self, kernel: Kernel, node: ast.FunctionDef) -> None:
        self.kernel = kernel
        self.calls: dict[str, None] = {}
        self.locals, self.result = kernel.types(node.name)
        given = len(self.locals)
        self.body = self.block(node.body) + " unreachable" * bool(self.result)
        own = "".join(f"(local ${name} {type_})" for name, type_ in [*self.locals.items()][given:])
        self.text = f"(func ${node.name} {kernel.signature(node.name)} {own} {self.body})"

    def in_place(self, prefix: str, arguments: Iterable[str]) -> str:
        """What a call would do, in variables that have this prefix."""
        given = zip(self.locals, arguments, strict=False)
        start = "".join(f"(local.set ${prefix}{name} {value})" for name, value in given)
        body = re.sub(r"(?<=\(local\.[gs]et \$)", prefix, self.body)
        body = body.replace("(return ", "(br $Return ")
        return f"(block $Return {f'(result {self.result})' * bool(self.result)} {start} {body})"

    def block(self, statements: list[ast.stmt]) -> str:
        return " ".join(map(self.statement, statements))

    def statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Assign(targets=[target]):
                return self.assign(target, self.word(node.value))
            case ast.AugAssign():
                return self.assign(
                    node.target, self.word(ast.BinOp(node.target, node.op, node.value))
                )
            case ast.If():
                then = self.jump(node.test, False, "$Else") + self.block(node.body)
                return f"(block $End (block $Else {then} (br $End)) {self.block(node.orelse)})"
            case ast.While():
                return self.loop(node.test, node.body, "")
            case ast.For(target=ast.Name(name), iter=ast.Call(args=ends)):
                return self.counted(name, ends, node.body)
            case ast.Return():
                return f"(return {self.word(node.value).text if node.value else ''})"
            case ast.Break() | ast.Continue():
                return f"(br ${type(node).__name__})"
            case ast.Raise():
                return "(unreachable)"
            case ast.Expr(value=ast.Constant()):
                return ""
            case ast.Expr(value=ast.Call(func=ast.Attribute(ast.Name(array)), args=[length])):
                self.calls["make_room"] = None
                return self.kernel.reserve(array, self.word(length).text)
            case ast.Expr(value=ast.Call(func=ast.Attribute(ast.Name(array), "release"))):
                return self.call("release", [_literal(self.kernel.arrays[array].number)]).text
            case ast.Expr():
                code = self.value(node.value)
                return f"(drop {code.text})" if code.type else code.text
        raise SyntaxError(ast.unparse(node))

    def jump(self, test: ast.expr, when: bool, label: str) -> str:
        """Branches straight on each part of a test. To make a value of them first is slower."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return self.jump(operand, not when, label)
            case ast.BoolOp(joining, parts) if isinstance(joining, ast.Or) == when:
                return "".join(self.jump(each, when, label) for each in parts)
            case ast.BoolOp():
                past = f"{label}_not"
                return f"(block {past} {self.jump(test, not when, past)} (br {label}))"
        return f"(br_if {label} {self.test(test) if when else f'(i32.eqz {self.test(test)})'})"

    def loop(self, test: ast.expr, body: list[ast.stmt], step: str) -> str:
        turn = f"{self.jump(test, False, '$Break')} (block $Continue {self.block(body)}) {step}"
        return f"(block $Break (loop $again {turn} (br $again)))"

    def counted(self, name: str, ends: list[ast.expr], body: list[ast.stmt]) -> str:
        start, stop, *by = [ast.Constant(0), *ends] if len(ends) == 1 else ends
        counter, limit = ast.Name(name), ast.Name(f"limit{len(self.locals)}")
        step = ast.literal_eval(by[0]) if by else 1
        first = self.assign(limit, self.word(stop)) + self.assign(counter, self.word(start))
        test = ast.Compare(counter, [ast.Lt() if step > 0 else ast.Gt()], [limit])
        return first + self.loop(
            test, body, self.statement(ast.AugAssign(counter, ast.Add(), ast.Constant(step)))
        )

    def assign(self, target: ast.expr, value: Code) -> str:
        match target:
            case ast.Name(name):
                self.locals.setdefault(name, value.type)
                return f"(local.set ${name} {value.text})"
            case ast.Subscript() if "(call " in value.text:
                kept = ast.Name(f"kept_{value.type}")  # the call may move the array
                return self.assign(kept, value) + self.assign(target, self.value(kept))
            case ast.Subscript(ast.Name(array), index):
                return self.kernel.store(array, self.word(index).text, value.text)
        return self.kernel.write(ast.unparse(target), value.text)

    def word(self, node: ast.expr) -> Code:
        code = self.value(node)
        return Code(f"(i64.extend_i32_u {code.text})", INT) if code.type == TEST else code

    def test(self, node: ast.expr) -> str:
        code = self.value(node)
        return code.text if code.type == TEST else f"(i64.ne {code.text} (i64.const 0))"

    def value(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(int() | float() as value):
                return _literal(value)
            case ast.Name(name) if name in self.locals:
                return Code(f"(local.get ${name})", self.locals[name])
            case ast.Name(name):
                return _literal(self.kernel.constants[name])
            case ast.Attribute():
                name = ast.unparse(node)
                return Code(self.kernel.read(name), self.kernel.variables[name].element.type)
            case ast.Subscript(ast.Name(array), index):
                text = self.kernel.load(array, self.word(index).text)
                return Code(text, self.kernel.arrays[array].element.type)
            case ast.BinOp(left, operator, right):
                return self.binary(left, operator, right)
            case ast.Compare(left, [comparison], [right]):
                return self.binary(left, comparison, right)._replace(type=TEST)
            case ast.UnaryOp(ast.Not(), operand):
                return Code(f"(i32.eqz {self.test(operand)})", TEST)
            case ast.UnaryOp(ast.USub(), operand):
                return Code(f"(i64.sub (i64.const 0) {self.word(operand).text})", INT)
            case ast.BoolOp():
                return self.either(node, Code("(i32.const 1)", TEST), Code("(i32.const 0)", TEST))
            case ast.IfExp(test, ast.Name() as then, ast.Name() as otherwise):
                first, second = self.word(then), self.word(otherwise)
                return Code(f"(select {first.text} {second.text} {self.test(test)})", first.type)
            case ast.IfExp(test, then, otherwise):
                return self.either(test, self.word(then), self.word(otherwise))
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, list(map(self.word, arguments)))
        raise SyntaxError(ast.unparse(node))

    def binary(self, left: ast.expr, operator: ast.AST, right: ast.expr) -> Code:
        first, second = self.word(left), self.word(right)
        name = _ARITHMETIC[type(operator)][first.type == FLOAT]
        return Code(f"({first.type}.{name} {first.text} {second.text})", first.type)

    def either(self, test: ast.expr, then: Code, otherwise: Code) -> Code:
        first = f"(block $Else {self.jump(test, False, '$Else')} (br $End {then.text}))"
        return Code(f"(block $End (result {then.type}) {first} {otherwise.text})", then.type)

    def call(self, name: str, arguments: list[Code]) -> Code:
        texts = " ".join(each.text for each in arguments)
        match name, [each.type for each in arguments]:
            case "int", _:
                return Code(f"(i64.trunc_sat_f64_s {texts})", INT)
            case "float", _:
                return Code(f"(f64.convert_i64_s {texts})", FLOAT)
            case "shift_in_zeros", _:
                return Code(f"(i64.shr_u {texts})", INT)
            case _ if name in _BULK:
                addresses = "".join(f"(i32.wrap_i64 {each.text})" for each in arguments)
                return Code(f"({_BULK[name]} {addresses})", "")
            case "leading_zeros", _:
                return Code(f"(i64.clz {texts})", INT)
            case "abs", ["f64"]:
                return Code(f"(f64.abs {texts})", FLOAT)
            case "abs", _:
                negated = f"(i64.sub (i64.const 0) {texts})"
                return self.call("max", [*arguments, Code(negated, INT)])
            case (("min" | "max"), [type_, _]):
                less = "lt" if type_ == FLOAT else "lt_s"
                first, second = (each.text for each in arguments)
                order = texts if name == "min" else f"{second} {first}"
                return Code(f"(select {texts} ({type_}.{less} {order}))", type_)
        if (callee := self.kernel.translated(name)) and len(callee.body) < _INLINED:
            prefix = f"in{len(self.locals)}_"
            self.locals |= {prefix + name: type_ for name, type_ in callee.locals.items()}
            self.calls |= callee.calls
            return Code(callee.in_place(prefix, (each.text for each in arguments)), callee.result)
        self.calls[name] = None
        return Code(f"(call ${name} {texts})", self.kernel.types(name)[1])
