"""The columns of a sheet of characters: their types, and their likely parts in a fight."""

import re
from collections.abc import Iterable
from statistics import median_low
from typing import NamedTuple

from scathe.loading.rosters import cells
from scathe.loading.rosters.rows import RosterSheet
from scathe.support.wording import shortened
from scathe.tables.names import UniqueNames

# The headings that books give each part, the surest first.
_HEADINGS = {
    "health": "hp hitpoints maxhp hpmax maxhitpoints health maxhealth wounds w life lifepoints lp "
    "hitprotection stamina endurance hits",
    "hit_dice": "hd hitdice",
    "models": "models figures troops men unitsize",
    "thac0": "thac0 thaco",
    "hit": "tohit attackbonus hitbonus attackmod attackmodifier atkbonus ws weaponskill hit attack "
    "atk att ab bab bs ballisticskill accuracy attackskill combatskill fighting fight melee combat "
    "skill quality",
    "attacks": "attacks a numberofattacks noofattacks noattacks numattacks atks shots",
    "damage": "damage dmg dam damagedice damagedie weapondamage d weapon attack",
    "save": "save sv armoursave armorsave savingthrow",
    "defence": "ac armourclass armorclass aac defence defense def evasion parry dodge",
    "armour": "armour armor dr damagereduction soak protection av armourpoints armorpoints arm",
    "strength": "s strength str",
    "toughness": "t toughness",
    "piercing": "ap armourpiercing armorpiercing rend",
    "initiative": "initiative init ini i dex dexterity agility agi reflexes",
}
_MAY_BE_DICE = ("health", "hit_dice", "attacks", "damage", "armour")
# What the fight itself names, or calls.
_TAKEN = (
    "like copies conditions title description assumed everyone enemies allies nobody round_number "
    "first any all count clamp sum standing health_left strike take_turn foe c blow order "
    "ours theirs us them our_number their_number"
)


class StatColumn(NamedTuple):
    heading: str
    name: str
    type: str
    texts: list[str]  # of the cells that hold anything
    has_gaps: bool

    @property
    def values(self) -> list[int]:
        wholes = map(cells.whole, self.texts)
        return [int(each) for each in wholes if each and len(each) < 20] or [0]

    @property
    def usual(self) -> int:
        return median_low(self.values)

    def is_mostly(self, pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, text)) for text in self.texts) > len(self.texts)

    @property
    def is_target(self) -> bool:
        """Printed as `3+`."""
        return self.is_mostly(r"\d ?\+\Z")

    def __str__(self) -> str:
        return f"'{shortened(self.heading)}'"


class StatColumns(NamedTuple):
    named_by: int  # the column of names
    columns: list[StatColumn]
    skipped: list[str]
    parts: dict[str, StatColumn]


def stats_in(table: RosterSheet) -> StatColumns:
    texts = [
        [row.cells[at].text for row in table.rows if not cells.is_empty(row.cells[at].text)]
        for at in range(len(table.headings))
    ]
    # A column of serial numbers may come before the names.
    named_by = next((at for at, each in enumerate(texts) if _type(each) == "text"), 0)
    names, columns, skipped = UniqueNames(_TAKEN.split()), [], []
    for at, heading in enumerate(each.text for each in table.headings):
        if at != named_by and heading and (at < named_by or not texts[at]):
            skipped.append(heading)
        elif at != named_by and heading:
            name, has_gaps = names.claim(heading, "stat"), len(texts[at]) < len(table.rows)
            columns.append(StatColumn(heading, name, _type(texts[at]), texts[at], has_gaps))
    parts = _parts(columns)
    used = {stat.name: stat for stat in parts.values()}
    return StatColumns(named_by, [used.get(each.name, each) for each in columns], skipped, parts)


def is_known(stat: StatColumn) -> bool:
    """Whether its heading is that of some part in a fight."""
    return any(word in each.split() for each in _HEADINGS.values() for word in _spellings(stat))


def is_sideways(stats: StatColumns, table: RosterSheet) -> bool:
    """Whether its rows, rather than its columns, are called as the parts of a fight are."""
    known = {word for each in _HEADINGS.values() for word in each.split() if word[1:]}
    names = {cells.folded(row.cells[stats.named_by].text) for row in table.rows}
    return len(names & known) > 1 and not any(map(is_known, stats.columns))


def _type(texts: list[str]) -> str:
    kinds = ("int", "number", "dice", "bool")
    return next((k for k in kinds if all(cells.READERS[k](text) for text in texts)), "text")


def _parts(columns: list[StatColumn]) -> dict[str, StatColumn]:
    found: dict[str, StatColumn] = {}
    free = list(columns)
    for part, headings in _HEADINGS.items():
        called = (each for word in headings.split() for each in free if word in _spellings(each))
        if stat := next(filter(None, (_as_part(each, part) for each in called)), None):
            found[part] = stat
            free = [each for each in free if each.name != stat.name]
    if "damage" not in found and (rolled := [each for each in free if each.type == "dice"]):
        found["damage"] = rolled[0]
    return found


def _spellings(stat: StatColumn) -> Iterable[str]:
    """`Armour Class (AC)` is known by either half."""
    return map(cells.folded, (stat.heading, *re.split(r"[()/]", stat.heading)))


def _as_part(stat: StatColumn, part: str) -> StatColumn | None:
    """A column that is mostly figures is figures, so that a stray word in it is told of."""
    wholes = sum(cells.whole(text) is not None for text in stat.texts)
    rolls = sum("d" in (cells.dice(text) or "") for text in stat.texts)
    figures = sum(bool(cells.whole(text) or cells.dice(text)) for text in stat.texts)
    if 2 * figures < len(stat.texts) or not figures:
        return None
    if rolls and (part == "damage" or wholes < figures):
        return stat._replace(type="dice") if part in _MAY_BE_DICE else None
    return stat._replace(type="int")
