"""What a save holds that the rules cannot take, and the ways to mend it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from scathe.diagnostics import Diagnostic, ScatheError, Source, problem
from scathe.loading.yaml_text.writer import dump
from scathe.model.written import Address, Written, plain, walk
from scathe.play.saving.save_text import parse
from scathe.support.wording import listing, spoken

_MEMBER = re.compile(r"\[(\w+)\]' cannot be")  # bounds are checked for a whole `per` field


@dataclass
class Misfit:
    """One value or name, in everyone who has it. `options` are all that may take its place."""

    where: str
    reason: str
    limit: str  # the bound that it is past, if that is the reason
    options: tuple[str, ...]
    is_name: bool  # a key, which can be renamed, or else a value, which can be set
    owners: list[str] = field(default_factory=list)
    addresses: list[Address] = field(default_factory=list)

    @property
    def is_id(self) -> bool:
        return self.addresses == [("ruleset",)]

    def __str__(self) -> str:
        owners = f" of {listing(self.owners)}" if self.owners else ""
        return self.reason if self.is_id else f"{self.where}{owners}: {self.reason}"


class MisfitError(ScatheError):
    """A well-formed save that does not fit. `misfits` are those of its errors that it can mend."""

    def __init__(self, diagnostics: list[Diagnostic], document: Written) -> None:
        self._document, self.save = document, document.span.source.text
        spots: dict[object, tuple[Address, bool]] = {}
        for at, key, value in walk(document):
            spots |= {key: (at, True), value.span: (at, False)}
        addresses = {at for at, _ in spots.values()}
        alike: dict[object, Misfit] = {}
        named = []
        for found in diagnostics:
            if found.is_fatal and found.span in spots:
                at, is_name = spots[found.span]
                if found.code == "out-of-bounds" and (one_of := _MEMBER.search(found.message)):
                    at += (one_of[1],) if (*at, one_of[1]) in addresses else ()
                owners, inner = ([str(at[1])], at[3:]) if at[0] == "characters" else ([], at[1:])
                parts = [f"item {p + 1}" if isinstance(p, int) else spoken(p) for p in inner]
                where = ", ".join(parts[: len(parts) - is_name])
                options = tuple(map(str, found.values))
                limit = found.fix if found.code == "out-of-bounds" else ""
                one = Misfit(where, found.message, limit, options, is_name, owners, [at])
                misfit = alike.setdefault((inner, found.message, found.fix, options), one)
                found = replace(found, message=str(one), values=())
                if misfit is not one:
                    misfit.owners += owners
                    misfit.addresses.append(at)
            named.append(found)
        self.misfits = list(alike.values())
        super().__init__(named)

    def __reduce__(self) -> tuple[object, ...]:
        return ScatheError, (self.diagnostics,)

    def mended(self, number: int, typed: str | None) -> bytes:
        """The save, with one misfit renamed or set to what was typed. None resets it."""
        if not 0 <= number < len(self.misfits):
            fix = f"give a number from 1 to {len(self.misfits)}"
            raise problem("save", "there is no such misfit", None, fix)
        misfit, save = self.misfits[number], _editable(self._document)
        new: object = misfit.options[0] if misfit.is_id else None
        if typed is not None and (misfit.options or misfit.is_name):
            if not (new := {spoken(each): each for each in misfit.options}.get(spoken(typed))):
                fix = f"give {listing(misfit.options, 'or')}" if misfit.options else "reset it"
                raise problem("save", f"{misfit.where} cannot take '{typed}'", None, fix)
        elif typed is not None:
            is_several = typed.startswith(("[", "{"))
            new = plain(parse(Source("<value>", typed))) if is_several else typed
        for *outer, last in misfit.addresses:
            holder: Any = save
            for step in outer:
                holder = holder[step]
            if new is None:
                del holder[last]
            elif misfit.is_name:
                holder[new] = holder.pop(last)
            else:
                holder[last] = new
        return dump(save).encode()


def _editable(document: Written) -> object:
    """As `plain`, but a section or a character left blank is empty, and not an empty text."""
    save: Any = plain(document)
    cast = save["characters"]
    sections = [(save, "shared"), *((cast, name) for name in cast)]
    sections += [(each, key) for each in cast.values() for key in ("sheet", "levels", "lasts")]
    for holder, key in sections:
        if isinstance(holder, dict) and isinstance(holder.get(key), str):
            holder[key] = {}
    return save
