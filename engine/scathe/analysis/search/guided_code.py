"""A scenario whose searched choices ask the kernel's plan, and work out the terms that it names."""

from functools import cached_property, partial

from scathe.analysis.search.vocabulary import Checked
from scathe.backends.native.codegen import CodeGenerator, word
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.builder import FIRST_CHARACTER
from scathe.ir.lowering.functions import with_callees
from scathe.ir.lowering.scenarios import lower_scenario
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import ZERO, Block, Const, Op, Operand, Var
from scathe.ir.passes.choices import Search, resolve_choices
from scathe.ir.passes.pipeline import NO_SEARCH, Pipeline, Stage
from scathe.ir.slots import slots_of
from scathe.semantics.program import Scenario
from scathe.semantics.types import BOOL, INT


class GuidedPipeline(Pipeline):
    """Its `Trace` operations are calls of the kernel. `places` are whose choices it guides."""

    def __init__(self, terms: Checked, scenario: Scenario, places: tuple[int, ...] | None) -> None:
        super().__init__(terms.program, scenario)
        self.terms, self._places = terms, places

    @cached_property
    def whole(self) -> Stage:
        slots = slots_of(self.program, self.scenario.kept)
        unit = Unit(self.program, slots, self.characters)
        search = Search(frozenset(self.terms.vocabulary), self._places)
        module = lower_scenario(unit, self.scenario)
        module = resolve_choices(module, self.characters, search, partial(self._guided, unit))
        module = resolve_choices(with_callees(unit, *module.values()), self.characters, NO_SEARCH)
        return Stage(module, slots)

    def _guided(self, unit: Unit, op: ops.Choose, options: Operand) -> Block:
        name = op.choice.entry.name
        me = op.arguments[: self.characters > 1]
        who = me[0] if me else FIRST_CHARACTER
        step, wanted, going, place = Var(INT), Var(INT), Var(BOOL), Var(INT)

        def handing(callee: str, arguments: tuple[Operand, ...], value: Var) -> Block:
            return [
                ops.Call((value,), arguments, (), callee=callee),
                ops.Trace((step,), (step, options, who, value), (), "take_step"),
            ]

        cases = [(0, handing(op.callee, op.arguments, Var(op.choice.type)))]
        own = unit.requests[op.callee].unit
        before, own.prefix = own.prefix, op.callee.removesuffix(f"default.{name}")
        for number, term in enumerate(self.terms.vocabulary[name]):
            if formula := self.terms.formulas.get((name, term)):
                value = Var(self.program.formulas[formula].value.type)
                arguments = op.arguments if term.uses_inputs else me
                cases.append((number, handing(own.function("formula", formula), arguments, value)))
        own.prefix = before
        asking = [ops.Trace((wanted,), (step,), (), "term_at"), *ops.switch(wanted, cases)]
        turn = [ops.compute(going, p.MORE, step, ZERO), ops.when(going, asking)]
        number = [*self.terms.vocabulary].index(name)
        return [
            ops.Trace((step,), (Const(number, INT), options, who), (), "first_step"),
            ops.While((), (going,), (turn,), op.choice.entry.span),
            ops.compute(place, p.SUBTRACT, Const(-1, INT), step),
            ops.compute(op.results[0], p.AT, options, place),
        ]


class GuidedGenerator(CodeGenerator):
    def statement(self, op: Op) -> str:
        match op:
            case ops.Trace():
                given = [*map(self.operand, op.operands[:3]), *map(self.interned, op.operands[3:])]
                return f"(local.set $v{op.results[0].number} {self.call(op.method, *given)})"
            case ops.Checkpoint():
                return self.call("begin_guided_round")
            case ops.Roll():
                return self.call("align_dice", word(self._kind_of(op))) + super().statement(op)
        return super().statement(op)

    @cached_property
    def _kinds(self) -> dict[object, int]:
        return {}

    def _kind_of(self, roll: ops.Roll) -> int:
        """Alike dice share a stream, since another answer often rolls them in another place."""
        known = ops.constant(roll.operands[0])
        return self._kinds.setdefault(known.value if known else None, len(self._kinds))
