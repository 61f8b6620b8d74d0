"""Damage to valid text, by lines and by tokens, and arbitrary text."""

import re

_TOKEN = re.compile(r"\w+|\s+|.")
_WORDS = """
    0 1 -1 00 0.5 1e9 1000000 99999999999999999999 d0 0d6 d6 2d20kh1 4dF d% d66 d6! 1000d6 1..3 3..1
    true false yes null ~ self nobody everyone row else if then for in where and or not let
    int number bool text character list of per min max first last count sum any all floor round mod
    clamp shift position choose allowed dice pool reroll explode keep_highest count_faces otherwise
    do call roll as return gain lose emit say expect when cases type default inputs key rows depth
    + - * / = += -= == != < >= . .. , : ( ) [ ] { } [] {} () " ' "" # &a *a << !!int | > ? % @ \\
    é ß ٣ ² − – “ 🎲
"""
WORDS = [*_WORDS.split(), "\n", "\t", "\r", "\0", "\ufeff", "\u2028", "\ud800", "\n  ", "\n- "]


def soup(random, words=(), most=12):
    """Tokens in no order."""
    chosen = random.choices([*WORDS, *words], k=random.randint(0, most))
    return "".join(word + random.choice(["", " "]) for word in chosen)


def mutated(random, text):
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        text = random.choice([_lines, _word, _word, _tokens, _value])(random, text) or "\n"
    return text


def _lines(random, text):
    lines = text.splitlines(keepends=True)
    at, other = random.randrange(len(lines)), random.choice(lines)
    line = lines[at]
    lines[at] = random.choice(["", "", line * 2, other, other + line, "  " + line, line[2:]])
    return "".join(lines)


def _tokens(random, text):
    tokens = _TOKEN.findall(text)
    at, word = random.randrange(len(tokens)), random.choice(WORDS)
    tokens[at] = random.choice(["", word, word, f"{word} {tokens[at]}", tokens[at] * 2])
    return "".join(tokens)


def _word(random, text):
    """One name or number for another, which often leaves a file that still loads."""
    found = list(re.finditer(r"\w+\b(?!:)", text))
    if not found:
        return text
    old = random.choice(found)
    numbers = ["0", "1", "-1", "7", "d4", "1 / 2"]
    new = random.choice(numbers) if old[0].isdigit() else random.choice(found)[0]
    return text[: old.start()] + new + text[old.end() :]


def _value(random, text):
    """One key's value for another's, or for something of another shape."""
    found = list(re.finditer(r"(?<=: ).+", text))
    if not found:
        return text
    old, other = random.choice(found), random.choice(found)[0]
    new = random.choice([other, other, "", "[]", "{}", f"[{old[0]}]", f"{{value: {old[0]}}}"])
    return text[: old.start()] + new + text[old.end() :]
