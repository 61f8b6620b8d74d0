"""Matching arguments to inputs, for every kind of entry that takes them."""

from collections.abc import Sequence

from scathe.diagnostics import Span, problem
from scathe.semantics.inference.fitting import faulty
from scathe.semantics.inference.typer import Typer, split_call
from scathe.semantics.names import Scope, Signature
from scathe.semantics.tree import Construct, Expr, Use
from scathe.semantics.types import RecordType
from scathe.support.wording import listing, plural
from scathe.syntax import nodes

Arguments = Sequence[nodes.Argument]


def bind(
    typer: Typer, callee: str, inputs: Sequence[str], given: Arguments
) -> dict[str, nodes.Node]:
    """Each argument under the name of its input, in written order."""
    matched: dict[str, nodes.Node] = {}
    for position, (name, value) in enumerate(given):
        follows_name = name is None and position and given[position - 1].name
        word = name.word if name else inputs[position] if position < len(inputs) else ""
        if word in inputs and word not in matched and not follows_name:
            matched[word] = value
            continue
        span, form = typer.span(name or value), f"write {callee}({', '.join(inputs)})"
        if follows_name:
            fix = "name it too, as in 'name = value'"
            raise problem("arguments", "this follows an argument given by name", span, fix)
        if word in matched:
            raise problem("arguments", f"'{word}' is given twice", span, "remove one")
        if name:
            fix = typer.names.suggest(word, inputs, form)
            raise problem("unknown-name", f"'{callee}' has no input '{word}'", span, fix)
        raise problem("arguments", f"'{callee}' takes {plural(len(inputs), 'input')}", span, form)
    return matched


def typed_arguments(
    typer: Typer, callee: str, signature: Signature, given: Arguments
) -> tuple[tuple[int, Expr], ...]:
    """In written order, each with the position of its input."""
    if not given:
        return ()
    inputs = {slot.name: (at, each.type) for at, (slot, each) in enumerate(signature.inputs)}
    matched = bind(typer, callee, list(inputs), given).items()
    return tuple((inputs[word][0], typer.check(node, inputs[word][1])) for word, node in matched)


def require_given(callee: str, missing: Sequence[str], span: Span) -> None:
    if missing:
        fix = f"write {callee}({', '.join(f'{name} = …' for name in missing)})"
        raise problem("arguments", f"'{callee}' needs {listing(missing)}", span, fix)


def use(
    typer: Typer,
    owner: Expr,
    name: str,
    given: Arguments,
    span: Span,
    key_nodes: Sequence[nodes.Node] = (),
) -> Use:
    typer.names.used.add(name)
    signature = typer.names.signature(name)
    arguments = typed_arguments(typer, name, signature, given)
    if not key_nodes:  # a row that is named needs only the inputs that it uses
        filled = dict(arguments)
        absent = (slot for at, (slot, _) in enumerate(signature.inputs) if at not in filled)
        require_given(name, [slot.name for slot in absent if slot.value is None], span)
    elif len(key_nodes) != len(signature.keys):
        message = f"'{name}' takes {plural(len(signature.keys), 'key')}"
        raise problem(
            "arguments", message, span, f"write {name}[{', '.join(map(str, signature.keys))}]"
        )
    keys = tuple(map(typer.check, key_nodes, signature.keys))
    return Use(signature.type, span, owner, name, typer.names.kinds[name], arguments, keys)


def target(typer: Typer, node: nodes.Node, kind: str) -> Use:
    """What follows `call`, `roll` or `choose`: `[who.]name[(arguments)][[keys]]`."""
    span = typer.span(node)
    keys: Sequence[nodes.Node] = ()
    if isinstance(node, nodes.Index) and kind == "table":
        keys, node = node.keys, node.owner
    node, given = split_call(node)
    if isinstance(node, nodes.Dice):
        fix = "write 'let result = …' to roll dice"
        raise problem("type-mismatch", f"this should name a {kind}, not dice", span, fix)
    owner, name, name_span = typer.reference(node)
    if typer.names.kinds.get(name) != kind:
        known = [other for other, its_kind in typer.names.kinds.items() if its_kind == kind]
        raise typer.scope.unknown(kind, name, name_span, known)
    return use(typer, owner, name, given, span, keys)


def construct(typer: Typer, name: str, given: Arguments, span: Span) -> Expr:
    typer.names.used.add(name)
    record = typer.names.records.get(name)
    if record is None:
        return faulty(span)
    matched = bind(typer, name, list(record.fields), given)
    fields = {word: typer.check(node, record.fields[word]) for word, node in matched.items()}
    return with_defaults(typer.scope, record, fields, span)


def with_defaults(scope: Scope, record: RecordType, given: dict[str, Expr], span: Span) -> Expr:
    absent = [name for name in record.fields if name not in given]
    defaults = {name: scope.names.record_default(record.name, name) for name in absent}
    require_given(record.name, [name for name in absent if defaults[name] is None], span)
    return Construct(
        record, span, given | {name: value for name, value in defaults.items() if value}
    )
