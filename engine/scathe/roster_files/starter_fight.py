"""A fight for a sheet of characters. Each guess at what a column means is kept, to be told."""

import re
from typing import NamedTuple

from scathe.diagnostics import problem
from scathe.loading.rosters import cells
from scathe.loading.rosters.rows import RosterRow, RosterSheet
from scathe.loading.yaml_text.writer import flow, scalar
from scathe.roster_files.columns import StatColumn, is_known, is_sideways, stats_in
from scathe.support.wording import listing

_LEAST_CLASS = 10  # armour that is usually this high is a number to beat on a d20


class Fight(NamedTuple):
    """`parts` are the texts that a template takes."""

    parts: dict[str, str]
    assumed: list[str]


def fight_for(table: RosterSheet, file: str, roster: str, *, is_one_of_several: bool) -> Fight:
    return _Writer(table).fight(file, roster, is_one_of_several)


class _Writer:
    def __init__(self, table: RosterSheet) -> None:
        self.table = table
        self.stats = stats_in(table)
        self.free = dict(self.stats.parts)
        self.used: set[str] = set()
        self.assumed: list[str] = []
        self.defaults: dict[str, int] = {}

    def fight(self, file: str, roster: str, is_one_of_several: bool) -> Fight:
        if is_sideways(self.stats, self.table):
            message = "this sheet has a column for each fighter, and a roster needs a row for each"
            fix = "copy it, and paste it into a new sheet with Paste Special and Transpose"
            raise problem("shape", message, self.table.headings[0].span, fix)
        health, blows = self._health_and_blows()
        tests = [self._hit(), *self._wound(), *self._save()]
        damage, order = self._damage(), self._order()
        self.assumed += [
            f"The cells under {each} are not plain numbers or dice, so it is only text."
            for each in self.stats.columns
            if each.type == "text" and is_known(each)
        ]
        if idle := [str(each) for each in self.stats.columns if each.name not in self.used]:
            self.assumed.append(f"No rule reads {listing(idle, 'or')} yet.")
        rows = [cells.name_of(row.cells[self.stats.named_by].text) for row in self._fighters()]
        names = [name for name in rows if name] or ["nobody"]
        roster += "_roster" * (roster in names)
        steps = [f"- when: {' and '.join(tests)}", f"  do: foe.health_left -= {damage}"]
        turn = [
            "- when: any(c.standing for c in enemies)",
            "  call: strike(first(c for c in enemies where c.standing))",
        ]
        if blows:
            turn = [f"- for: blow in 1..{blows}", "  do:", *(f"    {line}" for line in turn)]
        parts = {
            "sheet": _indented([*map(self._field, self.stats.columns)], 2),
            "health": flow(health),
            "roster": _indented(self._roster(file, roster, is_one_of_several), 2),
            "strike": _indented(steps, 6),
            "turn": _indented(turn, 6),
            "order": order,
            "ours": scalar(names[0]),
            "theirs": scalar(names[:2][-1]),
            "name": roster,
        }
        return Fight(parts, self.assumed)

    def _fighters(self) -> list[RosterRow]:
        """The rows, those with figures first."""
        return sorted(self.table.rows, key=lambda row: sum(bool(c.text) for c in row.cells) < 2)

    def _take(self, part: str, default: int | None = None) -> StatColumn | None:
        """`default` is for its empty cells."""
        if stat := self.free.pop(part, None):
            self.used.add(stat.name)
            if stat.has_gaps:
                self.defaults[stat.name] = stat.usual if default is None else default
                self.assumed.append(f"An empty cell under {stat} is {self.defaults[stat.name]}.")
        return stat

    def _field(self, stat: StatColumn) -> str:
        keys = {"type": stat.type}
        keys |= {"default": str(self.defaults[stat.name])} if stat.name in self.defaults else {}
        is_plain = cells.folded(stat.heading) == cells.folded(stat.name)
        if not is_plain or (stat.heading.isupper() and len(stat.heading) < 5):
            keys["title"] = stat.heading
        return f"{scalar(stat.name)}: {flow(keys) if len(keys) > 1 else stat.type}"

    def _roster(self, file: str, name: str, is_one_of_several: bool) -> list[str]:
        keys = {"table": scalar(self.table.title)} if is_one_of_several else {}
        if self.stats.named_by:
            keys["name"] = scalar(self.table.headings[self.stats.named_by].text)
        if self.stats.skipped:
            keys["skip"] = flow(self.stats.skipped)
        if wordless := [each for each in self.stats.columns if not cells.folded(each.heading)]:
            keys["columns"] = flow({each.heading: each.name for each in wordless})
        if not keys:
            return [f"{name}: {scalar(file)}"]
        return [f"{name}:", f"  file: {scalar(file)}", *(f"  {k}: {v}" for k, v in keys.items())]

    def _health_and_blows(self) -> tuple[str, str]:
        models, say = self._take("models", 1), self.assumed.append
        if health := self._take("health"):
            each = health.name
            say(f"{health} is the damage that {'each model' if models else 'a fighter'} can take.")
        elif hit_dice := self._take("hit_dice", 1):
            each = hit_dice.name if hit_dice.type == "dice" else f"dice({hit_dice.name}, 8)"
            say(f"Health is rolled from {hit_dice}{'' if hit_dice.type == 'dice' else ', in d8s'}.")
        else:
            each = "1" if models else "10" if "damage" in self.free else "3"
            say(f"No column looks like health, so each {'model' if models else 'row'} has {each}.")
        blows = []
        if models and each != "1" and not (health and health.type == "int"):
            blows.append(models.name)
            say(f"{models} multiplies health and attacks.")
        elif models:
            blows.append(f"ceil(health_left / max({each}, 1))" if health else "health_left")
            say(f"{models} is the size of a unit. Each model attacks until it falls.")
        if attacks := self._take("attacks", 1):
            blows.append(attacks.name)
            say(f"{attacks} is the number of attacks in a turn.")
        whole = each if not models else f"{models.name} * {each}".removesuffix(" * 1")
        return whole, " * ".join(blows)

    def _hit(self) -> str:
        say, armour = self.assumed.append, self.free.get("armour")
        if armour and armour.type == "int" and armour.usual >= _LEAST_CLASS:
            self.free.setdefault("defence", self.free.pop("armour"))
        for part in ("defence", "armour"):
            if (stat := self.free.get(part)) and stat.is_target and "save" not in self.free:
                self.free["save"] = self.free.pop(part)
        if "defence" in self.free and (thac0 := self._take("thac0")):
            defence = self._take("defence")
            assert defence
            say(f"An attack hits if a d20 reaches {thac0} less the foe's {defence}.")
            return f"d20 >= {thac0.name} - foe.{defence.name}"
        hit = self.free.get("hit")
        if hit and not hit.is_mostly(r"\A[-+−]") and (test := self._own_roll(hit)):
            self._take("hit")
            return test
        hit, defence = self._take("hit", 0), self._take("defence")
        bonus, added = (f" + {hit.name}", f" plus {hit}") if hit else ("", "")
        if not hit:
            say("No column looks like a chance to hit, so all attack alike.")
        if not defence:
            say(f"No column looks like a defence, so an attack hits if a d20{added} reaches 11.")
            return f"d20{bonus} >= 11"
        if max(defence.values) >= _LEAST_CLASS:
            say(f"An attack hits if a d20{added} reaches the foe's {defence}.")
            return f"d20{bonus} >= foe.{defence.name}"
        if cells.folded(defence.heading) in ("ac", "armourclass", "armorclass"):
            say(f"Lower {defence} is better: a hit needs a d20{added} plus the foe's to reach 20.")
            return f"d20{bonus} + foe.{defence.name} >= 20"
        say(f"An attack hits if a d6{added} reaches a d6 plus the foe's {defence}.")
        return f"d6{bonus} >= d6 + foe.{defence.name}"

    def _own_roll(self, hit: StatColumn) -> str | None:
        """A roll against the attacker's own figure, unless that looks like a bonus."""
        say, top, word = self.assumed.append, max(hit.values), cells.folded(hit.heading)
        is_opposed = "defence" in self.free or "bonus" in word or "mod" in word
        is_skill = word in ("ws", "bs") or "skill" in word
        is_low = (
            top <= 7 and min(hit.values) >= 2 and word in ("ws", "bs", "hit", "tohit", "quality")
        )
        if hit.is_target or (is_low and not is_opposed):
            say(f"An attack hits if a d{_sides(hit)} shows {hit} or more.")
            return f"d{_sides(hit)} >= {hit.name}"
        if hit.is_mostly("%") or "%" in hit.heading or hit.usual > 20:
            sides = 100
        elif hit.usual >= 8 if is_skill and is_opposed else top >= 8 and not is_opposed:
            sides = 20
        else:
            return None
        say(f"An attack hits if a d{sides} shows {hit} or less.")
        return f"d{sides} <= {hit.name}"

    def _wound(self) -> list[str]:
        pair = [self.free.get(part) for part in ("strength", "toughness")]
        if not all(stat and stat.usual < _LEAST_CLASS for stat in pair):
            return []
        strength, toughness = self._take("strength"), self._take("toughness")
        assert strength and toughness
        self.assumed.append(
            f"A hit wounds on 4+ if {strength} equals the foe's {toughness}. "
            "Each point between them moves that by 1, from 2+ to 6+."
        )
        return [f"d6 >= clamp(4 + foe.{toughness.name} - {strength.name}, 2, 6)"]

    def _save(self) -> list[str]:
        """A plain high number, such as 14, is a save against other things than blows."""
        save = self.free.get("save")
        is_plain = save and min(save.values) >= 2 and max(save.values) <= 7
        if not save or not (save.is_target or (is_plain and not save.is_mostly(r"\A\+"))):
            return []
        self._take("save", _sides(save) + 1)
        piercing = self._take("piercing", 0)
        worse = f", which the attacker's {piercing} makes harder" if piercing else ""
        self.assumed.append(f"A hit is saved if a d{_sides(save)} shows {save} or more{worse}.")
        return [
            f"d{_sides(save)} < foe.{save.name}" + (f" + abs({piercing.name})" if piercing else "")
        ]

    def _damage(self) -> str:
        damage, say = self._take("damage", 1), self.assumed.append
        say(
            f"A hit deals {damage}." if damage else "No column looks like damage, so a hit deals 1."
        )
        if damage and (armour := self._take("armour", 0)):
            say(f"The foe's {armour} is taken off the damage of each hit.")
            return f"max({damage.name} - foe.{armour.name}, 0)"
        if damage and any(re.search("[-−–]", text) for text in damage.texts):
            return f"max({damage.name}, 0)"
        return damage.name if damage else "1"

    def _order(self) -> str:
        stat = self._take("initiative")
        added = f" plus {stat}" if stat else ""
        self.assumed.append(f"Turns go by a d20{added}, rolled once. Our side wins a tie.")
        return f"d20 + c.{stat.name}" if stat else "d20"


def _sides(stat: StatColumn) -> int:
    """The smallest die for these targets. One more than its top face means never."""
    return next((sides for sides in (6, 10, 12, 20) if max(stat.values) <= sides + 1), 100)


def _indented(lines: list[str], depth: int) -> str:
    return f"\n{' ' * depth}".join(lines)
