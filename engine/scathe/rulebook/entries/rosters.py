"""Rosters as stat tables: a row for each profile, and a column for each field that any gives."""

from scathe.model.ruleset import Roster, Ruleset
from scathe.rulebook.document import Item, PrintedRow, PrintedTable, Section, anchor, paragraphs
from scathe.rulebook.phrasing.naming import heading
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import Text, capital, joined
from scathe.semantics.program import Start


def stat_table(phrases: Phrases, roster: Roster) -> Section:
    program, names = phrases.program, phrases.names
    starts = {each.text: program.profiles[each.text] for each in roster.profiles}
    fields = [name for name in program.fields if any(name in s.values for s in starts.values())]
    rest = {name: _rest(phrases, name, start) for name, start in starts.items()}
    has_rest = any(rest.values())

    def cell(start: Start, field: str) -> list[Item]:
        value = start.values.get(field) or program.starting_value(program.start, field)
        return [Item(phrases.cell(value) if value else ["–"])]

    header: list[Text] = [["Name"], *(capital([names.link("sheet", name)]) for name in fields)]
    lines = [
        PrintedRow(
            heading(program.ruleset.profiles[name]),
            [*(cell(start, field) for field in fields), *[rest[name]] * has_rest],
        )
        for name, start in starts.items()
    ]
    prose, notes = paragraphs(roster.description), names.notes("rosters", roster)
    table = PrintedTable([*header, ["Also"]] if has_rest else header, lines, [])
    return Section(anchor("rosters", roster.name), heading(roster), [*prose, *notes, table])


def in_stat_tables(ruleset: Ruleset) -> set[str]:
    """The profiles that need no entry of their own, for a note or for a house rule to link to."""
    tabled = {row.text for roster in ruleset.rosters.values() for row in roster.rows}
    tabled -= {c.path[1] for c in ruleset.changes if c.path[0] == "profiles" and c.path[1:]}
    return tabled - {name for name, profile in ruleset.profiles.items() if profile.assumed}


def held_and_chosen(phrases: Phrases, start: Start) -> list[Text]:
    """The conditions of a profile, and its defaults for choices."""
    link, parts = phrases.names.link, list[Text]()
    for held in start.conditions:
        level = [" ", *phrases.cell(start.levels[held])] if held in start.levels else []
        parts.append([link("conditions", held), *level])
    for choice, default in start.defaults.items():
        answer = phrases.answer(default, "yes if ")
        parts.append([link("choices", choice), ", by default: ", *answer])
    return parts


def _rest(phrases: Phrases, name: str, start: Start) -> list[Item]:
    entry = phrases.program.ruleset.profiles[name]
    parts = held_and_chosen(phrases, start) + [[entry.description]] * bool(entry.description)
    return [Item(joined(parts, "; "))] if parts else []
