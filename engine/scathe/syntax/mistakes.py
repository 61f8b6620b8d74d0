"""Parser errors, put into words for someone who does not program."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from scathe.syntax.chat_rolls import chat_mistake
from scathe.syntax.nodes import ORDER_FORM, Mistake
from scathe.syntax.notation import foreign_dice

_CHARACTERS = {
    "!": "write 'not', or '!=' for 'is not equal to'",
    "?": "write 'if … then … else …'",
    ":": "write 'if … then … else …', or name an argument as 'name = value'",
    "&": "write 'and'",
    "|": "write 'or'",
    "@": "write the name by itself",
    "$": "write the name by itself",
    "%": "write mod(a, b) for a remainder, d% for the die, or 25 / 100 for a share",
    "^": "there are no powers; multiply instead",
    ";": "give each step a line of its own",
    "{}": "braces belong only in 'say' and 'ask' texts; use ( ) here",
    "“”‘’„": 'replace the curly quotes with straight ones (")',
    "\"'": "close the text with a matching quote",
    "−–—": "type a plain hyphen (-) for minus",
    "×": "type * to multiply",
    "÷": "type / to divide",
    "≥": "type >=",
    "≤": "type <=",
    "≠": "type !=",
}
_FORMS = {
    "expression": "an expression looks like 'd20 + skill >= 10'",
    "statement": "a step looks like 'health -= 2', 'let die = d20' or 'call: an_action'",
    "loop": "a loop looks like 'w in wounds' or 'n in 1..3'",
}
_STEP = re.compile(r"(let )?\w[\w.\[\]]* ?[-+*]?=(?!=)")
_CALL = re.compile(r"[a-z_][\w.]*\(.*\)|[a-z_]\w*\.\w+")
_WORDS = {"NAME", "BY", "NUMBER", "DICE", "TEXT"}


def explain(error: UnexpectedInput, text: str, start: str) -> Mistake:
    if mistake := chat_mistake(text, error.pos_in_stream or 0):
        return mistake
    if isinstance(error, UnexpectedCharacters):
        at = error.pos_in_stream or 0
        fix = _character_advice(text[at], text[:at], start)
        name = "a curly quote" if text[at] in "“”‘’„" else f"'{text[at]}'"
        return Mistake(f"{name} has no meaning here", at, at + 1, fix)
    assert isinstance(error, UnexpectedToken)
    if error.token.type == "$END":
        return _unfinished(text, start)
    at = error.token.start_pos or 0
    count = re.search(r"(?<![\w.])\d+ ?$", text[:at])
    if count and (dice := foreign_dice(text[count.start() :])):
        message = "dice are written with a 'd' and no spaces"
        return Mistake(message, count.start(), at + len(error.token), f"write {dice}")
    fix = _advice(error.token.type, str(error.token), text[:at], text[at:], start)
    return Mistake(f"did not expect '{error.token}' here", at, at + len(error.token), fix)


def _character_advice(character: str, before: str, start: str) -> str:
    if character == ":" and start == "statement" and before.isalpha():
        return "put a space after the colon"
    if character == "!" and (dice := re.search(r"([\w.]+|\))$", before)):
        held = "…" if dice[0] == ")" else dice[0]
        return f"to make dice explode, write explode({held}); for 'is not equal to', write '!='"
    if character == "%" and (number := re.search(r"(?<![\w.])[\d.]+$", before)):
        return (
            f"write {number[0]} to compare with a d100, {number[0]} / 100 for a share,"
            " or mod(a, b) for a remainder"
        )
    return next((fix for marks, fix in _CHARACTERS.items() if character in marks), "remove it")


def _unfinished(text: str, start: str) -> Mistake:
    end = len(text.rstrip())
    if not end:
        return Mistake("a value is missing here", 0, 0, _FORMS[start])
    opened = []
    for match in re.finditer(r"\"[^\"]*\"|'[^']*'|[][()]", text):
        if match[0] in "([":
            opened.append(match.start())
        elif match[0] in ")]":
            opened.pop()
    if opened:
        at = opened[-1]
        closer = ")" if text[at] == "(" else "]"
        return Mistake(f"this '{text[at]}' is never closed", at, at + 1, f"add '{closer}'")
    words = re.findall(r"\w+", text)
    if words.count("if") > words.count("else"):
        return Mistake("this 'if' is not finished", 0, end, "write 'if … then … else …' in full")
    if start == "loop" and "by" in words[3:]:
        return Mistake("this order is not finished", 0, end, ORDER_FORM)
    if start == "statement" and _CALL.fullmatch(step := text.strip()):
        fix = f"to run an action, write 'call: {step}'; for a table, 'roll: {step}'"
        return Mistake(f"'{step}' is not a whole step", 0, end, fix)
    if start != "expression" and (start == "loop" or "=" not in text):
        return Mistake(f"'{text.strip()}' is not a whole {_NOUNS[start]}", 0, end, _FORMS[start])
    return Mistake("this stops too soon", end - 1, end, "add the value that should follow")


_NOUNS = {"statement": "step", "loop": "loop"}


def _advice(kind: str, word: str, before: str, rest: str, start: str) -> str:
    if re.match(r"=[<>]", rest) or (before.endswith("=") and word in ("<", ">")):
        return "write '>=' or '<='"
    if re.search(r"\sin\s.*\sby\s+(\w+\s*)?$", before, re.DOTALL) or (
        word == "where" and re.search(r"\sby (low|high)est\b", before)
    ):
        return ORDER_FORM
    if word == "=" and before.endswith("/"):
        return "write it in full, as in 'x = floor(x / 2)'"
    if start == "statement" and "=" in before and _STEP.match(rest):
        return "give each step a line of its own that starts with '- '"
    if start == "statement" and not re.search(r"=", before):
        return "write '=' to set a value" if word == "==" else _FORMS[start]
    if word == "=":
        return "write '==' to compare two values"
    if word == "if":
        return "write 'if … then … else …', in brackets when it is part of a sum"
    if kind == "COMPARE" and re.search(r"[<>=]", before):
        return "compare two things at a time: 'a < b and b < c', or 'b in 1..5'"
    if word in (")", "]"):
        return "a value is missing before it, or the bracket has no partner"
    if word == ",":
        return "a list goes in square brackets, and a decimal takes a point, as in 0.5"
    if kind == "DICE" and re.search(r"[)a-z_] ?$", before):
        return "write dice(count, sides) when the number of dice is worked out"
    if word.lower() in ("and", "or", "not") and not word.islower():
        return f"write '{word.lower()}' in small letters"
    if kind in _WORDS:
        return "put an operator such as + or 'and' before it; a name has _ in place of spaces"
    if word.isalpha():
        return f"'{word}' is a word of the language; {_FORMS[start]}"
    return "a value is missing before it"
