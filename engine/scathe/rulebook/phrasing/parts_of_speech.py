"""Guesses at the part of speech of a designer's name. Where none fits, it is quoted as a label."""

import re

from scathe.support.wording import with_article

_PREPOSITIONS = "at|down|for|from|in|of|off|on|out|to|under|up|with"
_ADJECTIVE = (
    r"(\w{2,}[^e\W]ed|\w{2,}ing|\w{2,}(less|ous|ful|ive)|\w{3,}[ai]ble|\w{5,}ic|\w+(bound|bitten)|"
    r"afraid|ablaze|alert|alive|asleep|awake|beaten|blind|bound|broken|calm|dead|deaf|"
    r"dizzy|down|drunk|dry|fallen|free|frozen|held|hidden|hungry|hurt|ill|immune|lame|lit|lost|"
    r"mute|numb|open|out|prone|ready|safe|serious|severe|shaken|sick|slow|spent|stuck|sure|up|"
    r"critical|slain|stable|stricken|tough|vacant|weak|weary|wet)"
)
_ADVERB = r"half|left|right|one|weak|\w+ly"
_DESCRIBES = re.compile(
    rf"({_PREPOSITIONS}) .+|(({_ADVERB}) )?{_ADJECTIVE}( ({_PREPOSITIONS})( .+)?)?"
)
_PLURAL = re.compile(r".*[^\Wisu]s")
_DENIALS = {"is": "is not", "was": "was not", "has": "has no", "can": "cannot"}
_DENIALS |= {"may": "may not", "must": "need not"}
_ORDINALS = ("next", "second", "third", "fourth", "fifth", "sixth")


def is_adjective(words: str) -> bool:
    """Whether someone can be it: "stunned", "knocked out", "on fire"."""
    return _DESCRIBES.fullmatch(words.lower()) is not None


def ends_in_s(words: str) -> bool:
    """A plural such as "wounds", or a verb such as "passes"."""
    return _PLURAL.fullmatch(words) is not None


def is_plural(words: str) -> bool:
    """As "failed saves" and "boxes lost" are."""
    *others, last = words.split(" ")
    is_participle = last == "left" or is_adjective(last)
    return ends_in_s(others[-1] if others and is_participle else last)


def as_predicate(words: str, holds: bool) -> tuple[str, str] | None:
    """The verb and the rest, if the words can follow a subject: "has medic" or "prone"."""
    verb, _, rest = words.partition(" ")
    if is_adjective(words):
        verb, rest = "is", words
    elif not rest or (verb := verb.lower()) not in _DENIALS:
        return None
    elif verb == "has":
        # Nothing tells whether a noun needs an article, so it is quoted.
        if is_adjective(rest):
            return ("has" if holds else "has not"), rest
        return ("has", rest if ends_in_s(rest) else f"“{rest}”") if holds else ("has no", rest)
    return verb if holds else _DENIALS[verb], rest


def ordinal(count: str) -> str:
    """Nothing, for what is not a small whole number."""
    return next((word for at, word in enumerate(_ORDINALS, 1) if str(at) == count), "")


def article(noun: str) -> str:
    return with_article(noun.lower() or " ").split(" ")[0]
