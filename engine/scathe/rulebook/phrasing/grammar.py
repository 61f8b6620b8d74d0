"""How phrases are put together, and when one needs brackets."""

from scathe.rulebook.text import Styled, Text, joined
from scathe.semantics.display import number_text
from scathe.support import limits
from scathe.support.wording import listing
from scathe.syntax.dice import Die, Pool

# How tightly a phrase holds together. A looser one is bracketed inside a tighter one.
CLAUSE, LOGIC, TEST, PHRASE, SUM, PRODUCT, WORD = range(7)
Phrase = tuple[Text, int]

TIGHTNESS = {"clause": CLAUSE, "logic": LOGIC, "test": TEST, "phrase": PHRASE, "sum": SUM}
TIGHTNESS |= {"product": PRODUCT, "word": WORD}


def within(phrase: Phrase, tightness: int) -> Text:
    text, level = phrase
    text = [run for run in text if run != ""]
    return text if level >= tightness else ["(", *text, ")"]


def dice_phrase(pool: Pool) -> Phrase:
    if not pool.groups:
        return [Styled("value", number_text(pool.bonus))], WORD
    if pool.bonus:
        added = f" {'+' if pool.bonus > 0 else '−'} {abs(pool.bonus)}"
        return [*within(dice_phrase(pool._replace(bonus=0)), SUM), Styled("value", added)], SUM
    if pool.keep is None and pool.selects:
        ends = listing([f"the {end} {count}" for _, end, count in pool.selections()])
        rolled = within(dice_phrase(pool._replace(dropped=(0, 0))), PHRASE)
        return [*rolled, f", dropping {ends}"], PHRASE
    if pool.keep is None and pool.groups[1:]:
        return joined((within(_group_phrase(*group), SUM) for group in pool.groups), " + "), SUM
    if pool.keep is None:
        return _group_phrase(*pool.groups[0])
    dice = within(dice_phrase(pool._replace(keep=None)), WORD)
    end = "high" if pool.highest else "low"
    if pool.keep == 1:
        is_pair = pool.size - sum(pool.dropped) == 2 and not pool.spawns
        return [f"the {end}{'er' if is_pair else 'est'} of ", *dice], WORD
    return [f"the {end}est {pool.keep} of ", *dice], WORD


def _either(faces: frozenset[int]) -> str:
    if len(faces) > 3 and max(faces) - min(faces) < len(faces):
        return f"{min(faces)} to {max(faces)}"
    return listing(sorted(faces), "or", most=len(faces)) if faces else "no face"


def _group_phrase(count: int, die: Die) -> Phrase:
    often = "every time" if die.until else "once"
    ways = [f", rerolling {_either(die.reroll)} {often}"] if die.reroll else []
    if die.depth:
        faces = "top face" if die.on is None else _either(die.on)
        exploding = ", exploding" + f" on {faces}" * (die.on is not None)
        ways.append(f", with a new die for each {faces}" if die.spawns else exploding)
        ways += [f" up to {die.depth} times"] * (die.depth < limits.EXPLOSIONS)
        ways += [f" with {die.toll} off each added roll"] * bool(die.toll)
    for end, limit in (("least", die.least), ("most", die.most)):
        ways += [] if limit is None else [f", each die counting as at {end} {number_text(limit)}"]
    return [Styled("value", str(Pool(((count, die),)))), *ways], PHRASE if ways else WORD
