"""Recorded events to the lines of a trace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import inf
from typing import Any

from scathe.backends.python.recorder import Event, Recorder, Worked
from scathe.diagnostics import Diagnostic, ScatheError, Span
from scathe.play.tracing.reasons import facts_of, values_in
from scathe.play.tracing.trace import Trace, TraceLine
from scathe.play.tracing.workings import Wording, operator_of
from scathe.semantics import tree
from scathe.semantics.program import Action, Program, Scenario
from scathe.semantics.types import BOOL, PerType
from scathe.support.wording import capitalised, listing, plural, spoken

WAITING = "waiting"  # the code of an error that only stops play to ask

_EVENTS_BEFORE_A_LIMIT = 40
_MOMENTS = {"gained": "on gaining", "lost": "on losing", "expired": "at the end of"}
_OF_ALL = ("round", "play", "report")  # events that are no one character's


def trace_of(
    program: Program, cast: Sequence[str], recorder: Recorder, result: Any = None, most: float = inf
) -> Trace:
    narrator = _Narrator(program, tuple(cast), most)
    return Trace(lambda: narrator.lines(recorder.events, None), result)


def explained(
    error: ScatheError, program: Program, cast: Sequence[str], recorder: Recorder
) -> ScatheError:
    """A failure in play, with what was found in place of what was needed, and the trace."""
    first, *others = error.diagnostics
    last = recorder.last
    if last and last.kind == "need" and not last.values[0]:
        found = values_in(Wording(program, names_now(recorder, cast)), last.workings[-1])
        if found and first.code == "expectation":
            first = replace(first, message=f"{first.message}, but {listing(found)}")
        elif found:
            first = replace(first, fix=listing(found))
    if first.code == WAITING:
        recorder.hide_secrets()
    recorder.interrupted()
    return ScatheError(
        [first, *others], trace_of(program, cast, recorder, None, most_events(first))
    )


def names_in(event: Event, cast: tuple[str, ...]) -> tuple[str, ...]:
    """A played scenario has characters of its own, after those of its caller."""
    return (*cast, *event.subject.names[len(cast) :]) if event.kind == "play" else cast


def names_now(recorder: Recorder, cast: Sequence[str]) -> tuple[str, ...]:
    return reduce(lambda names, event: names_in(event, names), recorder.under_way(), tuple(cast))


def most_events(failure: Diagnostic | None) -> float:
    """Play that ran into a limit repeats itself, so its start tells enough."""
    return _EVENTS_BEFORE_A_LIMIT if failure and failure.code == "limit" else inf


def _conjuncts(worked: Worked) -> list[Worked]:
    if operator_of(worked) != "and":
        return [worked]
    return [conjunct for part in worked.parts for conjunct in _conjuncts(part)]


def _times(count: int, event: str) -> str:
    """`2 turn ends`, and `2 ends of round`."""
    head, of, rest = spoken(event).partition(" of ")
    return plural(count, head) + of + rest


def _span_of(event: Event) -> Span | None:
    """Where the step, the row or the declaration that it tells of is written."""
    subject = event.subject.rows[event.values[0]] if event.kind == "table" else event.subject
    parts: list[Any] = [getattr(subject, name, None) for name in ("entry", "place")]
    parts += [subject, *(worked.node for worked in event.workings[-1:])]
    return next((part.span for part in parts if hasattr(part, "span")), None)


def _since(facts: list[str]) -> list[TraceLine]:
    return [TraceLine("reason", f"since {listing(facts)}")] if facts else []


class _Narrator:
    def __init__(self, program: Program, cast: tuple[str, ...], most: float) -> None:
        self.program = program
        self.cast = cast
        self.left = most
        self.depth = 0
        self.words = Wording(program, cast)

    def lines(self, events: list[Event], current: int | None) -> list[TraceLine]:
        lines: list[TraceLine] = []
        untaken: list[str] = []
        for event in events:
            self.left -= 1
            if self.left < 0:
                return [*lines, TraceLine("note", "…")] if self.left == -1 else lines
            self.words = words = Wording(self.program, self.cast)
            span = _span_of(event)
            if event.kind in ("test", "otherwise"):
                told, untaken = self._reasons(event, untaken)
                lines += (replace(each, span=span) for each in told)
                continue
            untaken = []
            # Each kind of event that has a line has a method of its name.
            tell = getattr(self, f"_{event.kind}", None)
            line: TraceLine | None = tell and tell(event)
            data = words.take_data()
            asides = words.asides(event.workings, event.kind == "need" and event.values[0])
            lines += (replace(each, span=span) for each in asides)
            outer, is_whole = self.cast, event.kind in _OF_ALL
            self.depth, self.cast = self.depth + 1, names_in(event, outer)
            children = self.lines(event.children, None if is_whole else event.who)
            self.depth, self.cast = self.depth - 1, outer
            if line and (children or event.kind != "trigger"):
                name = self.cast[event.who]
                is_other = len(self.cast) > 1 and event.who != current and not is_whole
                whose = f"{name}: " if is_other and "shared" not in line.data else ""
                figures = {"character": name, **line.data, **data}
                lines.append(TraceLine(line.kind, whose + line.text, figures, children, span))
        return lines

    def _reasons(self, event: Event, untaken: list[str]) -> tuple[list[TraceLine], list[str]]:
        """Why a branch was taken or dice were rolled; and why not, for an `else` that follows."""
        lines: list[TraceLine] = []
        facts = [] if event.workings else untaken
        for part in _conjuncts(event.workings[-1]) if event.workings else ():
            if asides := list(self.words.asides([part])):
                # A question explains itself; dice need a reason.
                is_question = all(line.kind == "choice" for line in asides)
                lines += [*_since([] if is_question else facts), *asides]
                facts = []
            facts = [*(facts if part.value else ()), *facts_of(self.words, part)]
        if event.kind == "otherwise" or event.values[0]:
            return lines + _since(facts), []
        return lines, facts

    def _action(self, event: Event) -> TraceLine:
        return self._begun("action", event.subject, event)

    def _play(self, event: Event) -> TraceLine:
        return self._begun("scenario", event.subject.scenario, event)

    def _report(self, event: Event) -> TraceLine:
        parts = list(zip(event.subject.scenario.reports.items(), *event.values, strict=True))
        told = (f"{spoken(name)} {self.words.show(v, expr.type)}" for (name, expr), v in parts)
        value = {name: self.words.python(v, expr.type) for (name, expr), v in parts}
        return TraceLine("result", f"report: {', '.join(told)}", {"value": value})

    def _begun(self, kind: str, action: Action | Scenario, event: Event) -> TraceLine:
        inputs, told = {}, []
        for slot, value in zip(action.inputs, event.values, strict=True):
            name, type_ = slot.variable.name, slot.variable.type
            inputs[name] = self.words.python(value, type_)
            usual = slot.default.value if isinstance(slot.default, tree.Literal) else None
            if value == usual or (type_ is BOOL and not value and usual is None):
                continue
            shown = "" if type_ is BOOL and value else f" {self.words.show(value, type_)}"
            told.append(spoken(name) + shown)
        text = action.entry.label + (f" ({', '.join(told)})" if told else "")
        return TraceLine(kind, text, {"name": action.entry.name, "inputs": inputs})

    def _table(self, event: Event) -> TraceLine:
        table, (position, value, *keys) = event.subject, event.values
        row = table.rows[position]
        worked = {id(each.node): each for each in event.workings}
        words, given = self.words, list(zip(table.keys, keys, strict=True))
        told = [
            words.summed(worked[id(k.value)]) if id(k.value) in worked else words.show(v, k.type)
            for k, v in given
        ]
        result = words.row_text(row, value, table.row.type, table.entry.single)
        data = {
            "name": table.entry.name,
            "row": row.label,
            "result": words.python(value, table.row.type),
            "keys": [words.python(v, key.type) for key, v in given],
        }
        result = result or (f"row {row.label}" if table.entry.roll else "")
        text = f"{table.entry.label}: {', '.join(told)}" + (f" → {result}" if result else "")
        return TraceLine("table", text, data)

    def _valued(self, kind: str, text: str, worked: Worked) -> TraceLine:
        return TraceLine(kind, text, {"value": self.words.python(worked.value, worked.node.type)})

    def _let(self, event: Event) -> TraceLine | None:
        worked = event.workings[-1]
        is_answer = isinstance(worked.node, tree.Use) and worked.node.kind == "choice"
        is_plain = isinstance(worked.node, tree.Literal | tree.Construct | tree.Local)
        return None if is_plain or is_answer else self._bound(event)

    def _start(self, event: Event) -> TraceLine | None:
        return self._bound(event) if event.workings[-1].notable else None

    def _bound(self, event: Event) -> TraceLine:
        name, worked = spoken(event.subject.variable.name), event.workings[-1]
        return self._valued("value", self.words.named(name, worked), worked)

    def _return(self, event: Event) -> TraceLine | None:
        worked = event.workings[-1]
        if worked.notable:
            return self._valued("result", f"result: {self.words.summed(worked)}", worked)
        if self.depth > 1:  # inside another action, the caller's next lines show what came of it
            return None
        return self._valued("result", f"result: {self.words.value(worked)}", worked)

    def _answer(self, event: Event) -> TraceLine:
        worked = event.workings[-1]
        if worked.node.type is BOOL:
            facts = facts_of(self.words, worked) if isinstance(worked.node, tree.Operation) else []
            text = self.words.value(worked) + f", since {listing(facts)}" * bool(facts)
        else:
            text = self.words.labelled(worked, self.words.summed(worked))
        return self._valued("result", text, worked)

    def _change(self, event: Event) -> TraceLine | None:
        step, (keys, old, new, wanted, whole) = event.subject, event.values
        words, type_ = self.words, step.place.type
        worked = next(each for each in event.workings if each.node is step.value)
        path = self._path(step.place, list(keys), whole)
        value = words.show(worked.value, step.value.type)
        if step.operator in ("append", "extend"):
            text = f"{path} + {value}"
        elif step.operator == "remove":
            text = f"{path} − {value}" if old != new else f"{path} has no {value} to remove"
        elif old == new == wanted and not worked.notable:
            return None
        else:
            text = f"{path} {words.show(old, type_)} → {words.show(new, type_)}"
            if old == new:
                text = f"{path} stays {words.show(old, type_)}"
            notes = [words.summed(worked)] if worked.notable else []
            if operator_of(worked) == "pick" and worked.detail and step.operator == "=":
                notes = [note.removeprefix(f"{value} (").removesuffix(")") for note in notes]
            notes = [note for note in notes if note != value]
            if wanted != new:
                side = "minimum" if wanted < new else "maximum"
                notes.append(f"stops at its {side}; it would be {words.show(wanted, type_)}")
            text += f" ({'; '.join(notes)})" if notes else ""
        name = step.field.name if step.field else tree.root_of(step.place).span.text
        data = {"field": name, "place": path, "from": words.python(old, type_)}
        data |= {"to": words.python(new, type_), "bounded": wanted != new}
        data |= {"shared": True} if name in self.program.shared else {}
        is_kept = step.field or step.local.role == "listed"
        return TraceLine("change" if is_kept else "value", text, data)

    def _path(self, place: tree.Expr, keys: list[int], whole: Any) -> str:
        if isinstance(place, tree.Member):
            return f"{self._path(place.owner, keys[:-1], whole)} {spoken(place.name)}"
        if isinstance(place, tree.Operation):
            owner = place.operands[0].type
            key = (
                spoken(owner.enum.members[keys[-1]]) if isinstance(owner, PerType) else keys[-1] + 1
            )
            return f"{self._path(place.operands[0], keys[:-1], whole)} ({key})"
        if isinstance(place, tree.Field):
            return self.program.ruleset.fields[place.name].phrase
        assert isinstance(place, tree.Local)
        is_listed = place.variable.role == "listed" and isinstance(whole, tuple)
        return (
            f"{self.words.show(whole, place.type)}:" if is_listed else spoken(place.variable.name)
        )

    def _signal(self, event: Event) -> TraceLine | None:
        condition, (gains, before, now, *numbers) = event.subject, event.values
        name = condition.entry.phrase
        lasts = [
            _times(count, moment) for moment, count in zip(condition.lasts, numbers, strict=False)
        ]
        old, new, wanted = numbers[len(lasts) :] or (None, gains, gains)
        span = f" for {listing(lasts, 'or')}" if lasts and gains and new else ""
        again = f"{'goes on' if condition.entry.keeps_longer else 'starts again'}{span}"
        if before != now:
            level = f" {new}" * bool(condition.level and now)
            text = f"{'gains' if now else 'loses'} {name}{level}{span}"
        elif now and not new:
            text = f"stays {name}, which another condition implies"
        elif condition.level and new:
            text = f"{name} stays {new}" if old == new else f"{name} {old or 1} → {new}"
            text += f", and {again}" if span else ""
        elif span:
            text = f"{name} {again}"
        else:
            return None
        text += f" (stops at its maximum; it would be {wanted})" if wanted > new else ""
        levels = {"from": old, "to": new} if condition.level else {}
        return TraceLine("condition", text, {"name": condition.entry.name, "held": now, **levels})

    def _fade(self, event: Event) -> TraceLine:
        entry = event.subject.entry
        text = f"{entry.phrase} fades by {self.words.summed(event.workings[-1])}"
        return TraceLine("fade", text, {"name": entry.name})

    def _cancel(self, event: Event) -> TraceLine:
        return TraceLine("cancel", "the action is cancelled")

    def _noticed(self, event: Event) -> TraceLine:
        entry, (now,) = event.subject.entry, event.values
        text = f"is {'now' if now else 'no longer'} {entry.phrase}"
        return TraceLine("condition", text, {"name": entry.name, "held": now})

    def _tick(self, event: Event) -> TraceLine:
        entry, (moment, left) = event.subject.entry, event.values
        text = f"has {_times(left, moment)} left" if left else "runs out"
        return TraceLine("lasts", f"{entry.phrase} {text}", {"name": entry.name, "left": left})

    def _emit(self, event: Event) -> TraceLine:
        return TraceLine("event", event.subject.label, {"name": event.subject.name})

    def _trigger(self, event: Event) -> TraceLine:
        entry, (moment,) = event.subject.entry, event.values
        text = capitalised(f"{_MOMENTS.get(moment, 'while')} {entry.phrase}")
        return TraceLine("trigger", text, {"name": entry.name, "on": moment})

    def _say(self, event: Event) -> TraceLine:
        return TraceLine("say", self.words.fill(event.subject.template, event.values))

    def _skip(self, event: Event) -> TraceLine:
        entry = event.subject.entry
        return TraceLine("note", f"{entry.label} is skipped: it is past its depth of {entry.depth}")

    def _round(self, event: Event) -> TraceLine:
        return TraceLine("round", f"Round {event.subject}", {"number": event.subject})
