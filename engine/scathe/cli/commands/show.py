"""`scathe show`."""

import shutil
from argparse import ArgumentParser, Namespace
from textwrap import fill
from typing import Any

import scathe
from scathe.api.rules import SECTIONS
from scathe.cli.options import RULESET_HELP, add_json_option, add_ruleset_options, load_ruleset
from scathe.cli.output import print_json, say
from scathe.reports.catalogue.annotated_yaml import annotated, origin_text
from scathe.reports.catalogue.origins import Assumption, Catalogue, Merged, Summary, dotted
from scathe.support.wording import capitalised, listing, plural, shortened

_WIDEST = 100
_WIDEST_NAME = 28


def define(parser: ArgumentParser) -> None:
    parser.add_argument("ruleset", metavar="RULESET", help=RULESET_HELP)
    about = "a name, section.name or a whole section; without it, every entry is listed"
    parser.add_argument("entry", nargs="?", metavar="ENTRY", help=about)
    about = "list what the source left open, and what was chosen"
    parser.add_argument("--assumed", action="store_true", help=about)
    add_ruleset_options(parser)
    add_json_option(parser)


def run(arguments: Namespace) -> int:
    rules = load_ruleset(arguments.ruleset, arguments)
    catalogue, wanted = Catalogue(rules), arguments.entry
    sections = [section for section in SECTIONS if wanted in (None, section)]
    ruleset = catalogue.ruleset
    if wanted in sections and not ruleset.section(wanted):  # then an entry of that name is meant
        sections = [] if any(wanted in ruleset.section(each) for each in SECTIONS) else sections
    if sections:
        found = [(each, name) for each in sections for name in catalogue.ruleset.section(each)]
    else:
        found = catalogue.find(wanted)
    if arguments.assumed:
        notes = [note for path in found for note in catalogue.assumptions(*path)]
        _show_assumed(notes, wanted or rules.id, arguments)
    elif sections:
        _show_overview(rules, catalogue, sections, arguments)
    elif arguments.json:
        print_json({"entries": [_entry_json(catalogue.merged(*path)) for path in found]})
    else:
        say("\n\n".join(annotated(catalogue.merged(*path)) for path in found))
    return 0


def _width() -> int:
    return max(60, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 24)).columns - 1))


def _show_assumed(notes: list[Assumption], subject: str, arguments: Namespace) -> None:
    if arguments.json:
        listed = [{"path": path, "text": text, **origin._asdict()} for path, text, origin in notes]
        print_json({"assumed": listed})
        return
    for path, text, origin in notes:
        say(f"{path}  {origin_text(origin, short=True)}")
        say(fill(text, _width(), initial_indent="  ", subsequent_indent="  ") + "\n")
    say(f"{subject}: {plural(len(notes), 'assumption') if notes else 'nothing is marked assumed'}")


def _show_overview(
    rules: scathe.Rules, catalogue: Catalogue, sections: list[str], arguments: Namespace
) -> None:
    listed = {section: catalogue.summaries(section) for section in sections}
    if arguments.json:
        header = {key: getattr(rules, key) for key in ("id", "title", "description", "source")}
        entries = {key: [each._asdict() for each in found] for key, found in listed.items()}
        print_json({**header, "overlays": catalogue.overlays, "sections": entries})
        return
    if arguments.entry:
        say(_section_text(arguments.entry, listed[arguments.entry]))
        return
    say(f"{rules.title} ({rules.id})")
    for prose in filter(None, [rules.description, rules.source and f"Source: {rules.source}"]):
        say(fill(prose, _width()))
    if catalogue.overlays:
        say(f"House rules on {catalogue.ruleset.layers[0].id}: {listing(catalogue.overlays)}")
    examples = listed.pop("examples")
    for section, found in listed.items():
        if found:
            say("\n" + _section_text(section, found))
    if examples:
        say(f"\n{plural(len(examples), 'example')}: {rules.command('show', 'examples')}")
    say(f"\nOne rule in full: {rules.command('show', 'NAME')}")


def _section_text(section: str, found: list[Summary]) -> str:
    lines = [f"{capitalised(section)} ({len(found)})"]
    names = max((len(each.name) for each in found if len(each.name) <= _WIDEST_NAME), default=0)
    for each in found:
        marks = "".join(f" [{mark}]" for mark in ["assumed"] * each.assumed + each.changed_by)
        about = " · ".join(filter(None, [each.value, each.description]))
        start = f"  {each.name:{names}}  "
        about = shortened(about, max(20, _width() - len(start) - len(marks)))
        lines.append((start + (about + marks).strip()).rstrip())
    return "\n".join(lines)


def _entry_json(entry: Merged) -> dict[str, Any]:
    return {
        "section": entry.section,
        "name": entry.name,
        "rule": entry.rule,
        "parts": [
            {"path": dotted((entry.section, entry.name, *place)), **origin._asdict()}
            for place, origin in entry.parts.items()
        ],
        "changes": [
            {"verb": verb, "path": path, **origin._asdict()} for verb, path, origin in entry.edits
        ],
    }
