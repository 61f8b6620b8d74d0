"""From a name to its declaration, to every use of it, and to another name."""

from collections.abc import Hashable
from pathlib import Path

from scathe.api.files import is_bundled
from scathe.diagnostics import ScatheError, Span, problem
from scathe.editor.language.open_files import Analysis, Cursor
from scathe.editor.language.symbols import Symbol
from scathe.editor.language.yaml_places import place_after
from scathe.editor.texts import by_file, file_of, replaced
from scathe.editor.writing.csv_edits import is_sheet
from scathe.host.files import real_path
from scathe.loading.rosters.cells import folded
from scathe.loading.sources import Sources, is_yaml
from scathe.syntax.parser import is_name


def symbol_at(at: Cursor) -> tuple[Symbol, Span] | None:
    """The symbol, and the word that names it here."""
    if not (index := at.symbol_index) or not (mention := at.mention):
        return None
    word, key = mention
    # What an overlay removes is known only to its bases.
    bases = (at.files.analysis(other) for other in list(index.mentions))
    indexes = [index] if key in index.symbols else [b.index for b in bases if b and b.index]
    return next(((each.symbols[key], word) for each in indexes if key in each.symbols), None)


def definition(at: Cursor) -> Span | None:
    """Of a name, or of the file that `include`, `extends` or a roster names."""
    if found := symbol_at(at):
        return found[0].span
    text = at.source.text
    if place_after(text[: at.offset]).path[:1] not in (("include",), ("extends",), ("rosters",)):
        return None
    start = max(text.rfind(mark, 0, at.offset) for mark in " [,\"'") + 1
    name = text[start:].partition("\n")[0].partition(",")[0].partition(" #")[0].strip(" }]\"'")
    try:
        named = Sources(at.files.texts).locate(name, folder=at.file.parent)
    except ScatheError:
        return None
    return Span(at.files.source(real_path(named)), 0, 0)


def references(at: Cursor) -> list[Span]:
    """In every ruleset that shares the declaration, which is among them."""
    found = symbol_at(at)
    return _uses(found[0], _readers(at, found[0])) if found else []


def highlights(at: Cursor) -> list[Span]:
    """The references in this file alone."""
    here = at.mention
    return [word for word, key in at.mentions if key == here.key] if here else []


def _readers(at: Cursor, symbol: Symbol) -> list[Analysis]:
    home = file_of(symbol.span.source) if symbol.span else at.file
    own = at.analysis
    layers = [at.files.analysis(other) for other in own.files] if own else []
    found = dict.fromkeys([own, *layers, *at.files.near(home)])
    return [analysis for analysis in found if analysis and home in analysis.files]


def _uses(symbol: Symbol, readers: list[Analysis]) -> list[Span]:
    found = {
        (file, word.start): word
        for analysis in readers
        for file, mentions in (analysis.index.mentions if analysis.index else {}).items()
        for word, key in mentions
        if key == symbol.key
    }
    return [found[place] for place in sorted(found)]


def renamable(at: Cursor) -> tuple[Symbol, Span]:
    """As `symbol_at`, but it raises for what is not the designer's to rename."""
    if not (found := symbol_at(at)):
        raise problem("bad-name", "there is no name here")
    symbol = found[0]
    if not symbol.span:
        raise problem("bad-name", f"'{symbol.name}' is built in")
    home = file_of(symbol.span.source)
    if symbol.key[0] == "profiles" and not (is_yaml(home) or is_sheet(symbol.span.source)):
        raise problem("file", f"'{symbol.name}' is a row of {home.name}", fix="rename it there")
    if is_bundled(home) and not any(map(home.is_relative_to, at.files.folders)):
        raise problem("file", f"'{symbol.name}' belongs to a ruleset that comes with scathe")
    return found


def rename(at: Cursor, new: str, symbol: Symbol | None = None) -> list[Span]:
    """The words to replace. It raises unless every word would still mean what it does now."""
    symbol = symbol or renamable(at)[0]
    if not is_name(new) and not (symbol.kind == "example" and new.replace(" ", "").isalnum()):
        raise problem("bad-name", f"'{new}' cannot be a name", fix="use letters, digits and _")
    readers = _readers(at, symbol)
    if error := next((error for analysis in readers for error in analysis.errors), None):
        fix = f"first mend {error.span}: {error.message}"
        raise problem(error.code, "a name cannot be followed through an error", fix=fix)
    words = _uses(symbol, readers)
    with_rosters = [each for each in readers if not all(map(is_yaml, each.files))]
    words += _cells(symbol, with_rosters, by_file(replaced(words, new)))
    texts = by_file(replaced(words, new))
    for before in readers:
        after = before.edited(texts)
        if after.errors:
            message, fix = f"'{new}' will not do: {after.errors[0].message}", after.errors[0].fix
            raise problem("duplicate-name", message, fix=fix)
        if _pattern(before) != _pattern(after):
            raise problem("duplicate-name", f"'{new}' would be taken for something else")
    return words


def _cells(symbol: Symbol, readers: list[Analysis], texts: dict[Path, str]) -> list[Span]:
    """A roster spells a name its own way, so a cell is known to hold it by the error it causes."""
    found: dict[tuple[Path, int], Span] = {}
    row = symbol.span if symbol.span and is_sheet(symbol.span.source) else None
    if row:  # it is put out of the way by a name that moves no other cell
        found[file_of(row.source), row.start] = row
        texts = texts | by_file(replaced([row], "q" * len(row.text)))
    for cell in (error.span for each in readers for error in each.edited(texts).errors):
        if cell and is_sheet(cell.source) and folded(cell.text) == folded(symbol.name):
            if row and file_of(cell.source) == file_of(row.source):
                cell = cell._replace(source=row.source)
            found[file_of(cell.source), cell.start] = cell
    return [*found.values()]


def _pattern(analysis: Analysis) -> list[int]:
    """Which mentions are of the same thing, whatever it is called."""
    numbers: dict[Hashable, int] = {}
    mentions = analysis.index.mentions if analysis.index else {}
    return [
        numbers.setdefault(key, len(numbers)) for f in sorted(mentions) for _, key in mentions[f]
    ]
