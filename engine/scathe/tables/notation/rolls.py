"""Dice as books and other tools write them, turned into expressions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scathe.diagnostics import Span
from scathe.model.written import Scalar
from scathe.syntax import nodes
from scathe.syntax.parser import parse_expression
from scathe.tables.names import FUNCTIONS, identifier
from scathe.tables.notation import keywords
from scathe.tables.notation.numbering import Extent, extent

_LETTER = "0-9a-zà-ÿа-я_"
# W, K, T, N and their Cyrillic kin stand for 'die' in other languages. They also begin many a code,
# so without a count only the usual sizes are dice.
DIE = re.compile(
    rf"(?<![{_LETTER}])(\d{{0,9}})(?:d(\d{{1,9}}|%|f)"
    r"|[wktnдк]((?<=\d.)[1-9]\d{0,2}|1000?|[123]0|12|666?|[3468]|%))"
    rf"(k[hl]\d{{0,4}})?(?:(?![{_LETTER}])|(?=x ?\d))",
    re.IGNORECASE,
)
_OPERATOR = re.compile(r"\s*([-+−–*×]|x(?= ?\d)|plus\b|minus\b)\s*", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,9}(?![\w%])")
_WORDS = re.compile(r"[^\W\d][\w'’]*(?:(?:[ ./]|\[)[^\W\d][\w'’]*\]?){0,5}")
_WORDS_END = re.compile(r" (?:and|on|to|for|then|when|if|against|vs|in|at|or|with|using)\b", re.I)
_SHORTHAND = [
    (re.compile(r"%|percentile(?: dice| roll)?|% ?roll|roll ?\(?%\)?", re.IGNORECASE), "d100"),
    (re.compile(r"([1-9])D"), r"\1d6"),
    (re.compile(r"d6 ?[,/x]? ?d6", re.IGNORECASE), "d66"),
    (re.compile(r"(\d{0,3}) ?[dwktдк] ?(\d{1,4})s?", re.IGNORECASE), r"\1d\2"),
]
_TENS = r"(?:d6 ?\* ?10|10 ?\* ?d6)"
# Both dice must be whole terms of a sum, and added.
_TENS_AND_UNITS = re.compile(rf"(^|[+(,] ?)(?:{_TENS}|\({_TENS}\)) ?\+ ?d6(?= ?(?:[-+),]|$))")
_CALL = re.compile(
    rf"\b(?:{'|'.join(sorted(FUNCTIONS))})\(|\) ?[-+*]|\* ?\d*d\d|^\d+ ?[-+]|[-+*] \(|^-"
)
_LONGEST_SEARCHED = 2_000
BY_RANGE = {(1, sides): f"d{sides}" for sides in (3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)}
BY_RANGE |= {(2, 2 * sides): f"2d{sides}" for sides in (4, 6, 8, 10, 12, 20)}
BY_RANGE |= {(3, 18): "3d6", (4, 24): "4d6", (11, 66): "d66"}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "six": 6, "eight": 8, "ten": 10}
_NUMBERS |= {"twelve": 12, "twenty": 20}
_COUNT = rf"(\d{{1,3}}|{'|'.join(_NUMBERS)})"
_SPELT_OUT = re.compile(
    rf"\b(?:{_COUNT} )?(?:{_COUNT}[- ]sided di[ec]e?"
    r"|(?:dés?|dados?|dadi) (?:à|de|a) (\d{1,3}) \w+)",
    re.IGNORECASE,
)


class TableRoll(NamedTuple):
    text: str
    span: Span
    inputs: tuple[tuple[str, str], ...] = ()  # each named modifier, and its title
    reach: Extent | None = None  # the least and the most, with every modifier at 0
    origin: str = "its header"  # where it was found, in words


class Mention(NamedTuple):
    """A roll, and the words on either side of it."""

    roll: TableRoll
    before: str
    after: str

    @property
    def bracketed(self) -> bool:
        opening = re.search(r"[(\[（](?:[^\W\d]+:? ){0,2}$", self.before[-30:])
        return opening is not None and self.after.lstrip()[:1] in (")", "]", "）")


def has_dice(text: str) -> bool:
    return bool(DIE.search(text)) or "dice(" in text


def in_header(cell: Scalar) -> list[TableRoll]:
    """The different rolls that the header over a column of bands names."""
    text = " ".join(cell.text[:_LONGEST_SEARCHED].split()).strip("*_`")
    for pattern, meaning in _SHORTHAND:
        if match := pattern.fullmatch(text):
            text = match.expand(meaning)
    if ranged := re.fullmatch(r"[^\W\d]+ ?\(?(\d{1,2}) ?[-–] ?(\d{1,4})\)?", text):
        ends = extent(f"{ranged[1]}-{ranged[2]}")  # 'Roll (1-8)'
        text = BY_RANGE.get(ends, text) if keywords.ROLL.match(text) else text
    cell = Scalar(text, cell.span)
    if _CALL.search(text) and has_dice(text):
        try:
            return [formula(cell)]
        except nodes.Mistake:
            pass
    return list({found.roll.text: found.roll for found in mentions(cell, header=True)}.values())


def mentions(cell: Scalar, *, header: bool = False) -> Iterator[Mention]:
    """Each roll in a header, a heading or a sentence."""
    text = _SPELT_OUT.sub(_in_figures, cell.text[:_LONGEST_SEARCHED])
    end = 0
    while first := DIE.search(text, end):
        before = text[: first.start()]
        sure = header or before.endswith(("(", "["))
        terms, inputs, end = _terms(text, first, sure)
        if header and (added := re.fullmatch(r"([^\W\d][\w ]{0,40}?) ?\+ ?", before)):
            inputs[identifier(added[1], "modifier")] = added[1]
            terms += ["+", identifier(added[1], "modifier")]
        written = _with_d66(" ".join(terms))
        span = cell.part(first.start(), end)
        yield Mention(
            TableRoll(written, span, tuple(inputs.items()), _reach(terms)), before, text[end:]
        )


def _in_figures(words: re.Match[str]) -> str:
    """'two six-sided dice' as 2d6, padded so that all after it keeps its place."""
    count, sides = (
        _NUMBERS.get(part.lower(), part) for part in (words[1] or "", words[2] or words[3])
    )
    return f"{count}d{sides}".rjust(len(words[0]))


def _with_d66(text: str) -> str:
    return re.sub(r"(?<!\w)\(d66\)", "d66", _TENS_AND_UNITS.sub(r"\1d66", text))


def _terms(text: str, first: re.Match[str], sure: bool) -> tuple[list[str], dict[str, str], int]:
    """The sum that begins with a die. Unless `sure`, a dash before words only divides a title."""
    terms, inputs, end = [_die(first)], {}, first.end()
    while operator := _OPERATOR.match(text, end):
        sign = operator[1].lower()
        sign = "+" if sign in ("+", "plus") else "*" if sign in "*×x" else "-"
        at = operator.end()
        dash, spaced = operator[1] in "-–", operator[0] != operator[1]
        if die := DIE.match(text, at):
            term, end = _die(die), die.end()
        elif number := _NUMBER.match(text, at):
            if dash and spaced and not sure and re.match(r" \w", text[number.end() :]):
                break
            term, end = str(int(number[0])), number.end()
        elif sign != "*" and (words := _WORDS.match(text, at)):
            title = _WORDS_END.split(words[0])[0]
            # 'W20-Wurf' is one word, and 'd20 - Wild magic' is a title.
            if dash and not (title.isupper() and not spaced) and not (sure and spaced):
                break
            end = at + len(title)
            title = re.sub(r"(?i)^(?:your|their|the|its) ", "", title)
            term = identifier(title, "modifier")
            inputs[term] = title
        else:
            break
        terms += [sign, term]
    return terms, inputs, end


def _die(match: re.Match[str]) -> str:
    sides = (match[2] or match[3]).upper()
    sides = "100" if sides in ("%", "00") else "1000" if sides == "000" else sides.lstrip("0")
    keep = (match[4] or "").lower()
    count = "" if match[1] in ("", "1") else str(int(match[1]))
    return f"{count}d{sides or 0}{keep}{'1' if keep.isalpha() else ''}"


def _reach(terms: list[str]) -> Extent | None:
    if "*" in terms:
        return None
    low = high = 0
    for sign, term in zip(["+", *terms[1::2]], terms[::2], strict=True):
        least = most = int(term) if term.isdecimal() else 0
        if die := re.fullmatch(r"(\d*)d(\d+|F)(?:k.(\d+))?", term):
            count = int(die[3] or die[1] or 1)
            least = count * {"F": -1, "66": 11}.get(die[2], 1)
            most = count * (1 if die[2] == "F" else int(die[2]))
        low, high = (low + least, high + most) if sign == "+" else (low - most, high - least)
    return Extent(low, high)


def formula(cell: Scalar) -> TableRoll:
    """A text that is a roll and nothing else. Raises `Mistake`."""
    text = re.sub(r"(?<=[\w)])\[[^\[\]]*\]", "", cell.text.strip())  # Foundry's labels on dice
    text = re.sub(r"@([\w.]+)", lambda path: identifier(path[1], "modifier"), text)
    whole = next(mentions(Scalar(text, cell.span), header=True), None)
    if whole and not whole.before and not whole.after:
        return whole.roll._replace(span=cell.span)
    text = _with_d66(DIE.sub(_die, text))
    names = dict.fromkeys(_free_names(parse_expression(text)), "")
    return TableRoll(text, cell.span, tuple(names.items()))


def _free_names(node: nodes.Node) -> Iterator[str]:
    match node:
        case nodes.Name():
            yield node.word
        case nodes.Call(callee=nodes.Name(word=word)) if word in FUNCTIONS:
            for argument in node.arguments:
                yield from _free_names(argument.value)
        case nodes.Operation() | nodes.List() | nodes.Number() | nodes.Dice():
            for child in nodes.children(node):
                yield from _free_names(child)
        case _:
            fix = "use only dice, numbers and named modifiers"
            raise nodes.Mistake("a bare table cannot roll this", node.start, node.end, fix)


def one_die(sides: int, span: Span) -> TableRoll:
    return TableRoll("dice(1, 66)" if sides == 66 else f"d{sides}", span, reach=Extent(1, sides))


def as_digits(tens: TableRoll, units: TableRoll) -> tuple[str, int]:
    """Two rolls read as one number, and what the first is multiplied by."""
    scale = 10 ** len(str(results(units)[-1]))
    return _with_d66(f"{tens.text} * {scale} + {units.text}"), scale


def results(roll: TableRoll) -> Sequence[int]:
    """What a plain roll can give, in order."""
    if roll.text == "d66":
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return range(roll.reach.low, roll.reach.high + 1) if roll.reach else ()
