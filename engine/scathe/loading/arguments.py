"""Values from Python or the command line, as if a rule file had held them."""

from collections import abc
from fractions import Fraction

from scathe.diagnostics import Problems, Source, problem
from scathe.model.written import Mapping, Pair, Scalar, Sequence, Written, typed_in
from scathe.support import limits
from scathe.support.wording import fraction_text


def as_written(value: object, name: str, depth: int = 0) -> Written:
    origin = f"<{name}>"
    whole = Source(origin, name).whole()
    match value:
        case Scalar() | Sequence() | Mapping():
            return value
        case str():
            return typed_in(value, origin)
        case None | bool():
            return typed_in("nobody" if value is None else str(value).lower(), origin)
        case int() | Fraction():
            return typed_in(fraction_text(value), origin)
        case _ if depth > limits.YAML_DEPTH:
            raise problem("limit", f"'{name}' nests too deeply", whole, "give a simpler value")
        case abc.Mapping():
            return Mapping({pair.key.text: pair for pair in as_pairs(value, depth + 1)}, whole)
        case list() | tuple():
            return Sequence(tuple(as_written(item, name, depth + 1) for item in value), whole)
    return typed_in(str(value), origin)


def as_pairs(values: abc.Mapping[str, object], depth: int = 0) -> list[Pair]:
    return [
        Pair(typed_in(str(name), "<name>"), as_written(value, str(name), depth))
        for name, value in values.items()
    ]


def read_braces(written: Written) -> Written:
    """Typed text such as `{head: 3}` as a mapping. Other text is left for the parser."""
    if not isinstance(written, Scalar) or not written.text.lstrip("[ ").startswith("{"):
        return written
    from scathe.loading.yaml_text.reader import read_yaml

    problems = Problems()
    value = read_yaml(Source(written.span.source.name, written.text), problems, surrogates=False)
    problems.raise_errors()
    return value
