"""From a name to its declaration, to every use of it, and to another name."""

from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from scathe.diagnostics import ScatheError, Span, problem
from scathe.editor.language.yaml_places import place_after
from scathe.editor.language.open_files import Analysis, Workspace
from scathe.editor.language.symbols import Symbol, file_of
from scathe.host.files import real_path
from scathe.loading import bundled
from scathe.loading.loader import SUFFIXES
from scathe.loading.sources import Sources
from scathe.syntax.parser import is_name


def symbol_at(workspace: Workspace, file: Path, offset: int) -> tuple[Symbol, Span] | None:
    """The symbol, and the word that names it here."""
    if not (found := workspace.mention_at(file, offset)):
        return None
    index, (word, key) = found
    # What an overlay removes is known only to its bases.
    bases = (workspace.analysis(other) for other in list(index.mentions))
    indexes = [index] if key in index.symbols else [b.index for b in bases if b and b.index]
    return next(((each.symbols[key], word) for each in indexes if key in each.symbols), None)


def definition(workspace: Workspace, file: Path, offset: int) -> Span | None:
    """Of a name, or of the file that `include`, `extends` or a roster names."""
    if found := symbol_at(workspace, file, offset):
        return found[0].span
    text = workspace.source(file).text
    if place_after(text[:offset]).path[:1] not in (("include",), ("extends",), ("rosters",)):
        return None
    start = max(text.rfind(mark, 0, offset) for mark in " [,\"'") + 1
    name = text[start:].partition("\n")[0].partition(",")[0].partition(" #")[0].strip(" }]\"'")
    try:
        named = Sources(workspace.texts).locate(name, folder=file.parent)
    except ScatheError:
        return None
    return Span(workspace.source(real_path(named)), 0, 0)


def references(workspace: Workspace, file: Path, offset: int) -> list[Span]:
    """In every ruleset that shares the declaration, which is among them."""
    found = symbol_at(workspace, file, offset)
    return _uses(found[0], _readers(workspace, file, found[0])) if found else []


def highlights(workspace: Workspace, file: Path, offset: int) -> list[Span]:
    """The references in this file alone."""
    if not (found := workspace.mention_at(file, offset)):
        return []
    return [word for word, key in found[0].mentions[file] if key == found[1].key]


def _readers(workspace: Workspace, file: Path, symbol: Symbol) -> list[Analysis]:
    home = file_of(symbol.span.source) if symbol.span else file
    own = workspace.analysis(file)
    layers = [workspace.analysis(other) for other in own.files] if own else []
    found = dict.fromkeys([own, *layers, *workspace.readers(home)])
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


def renamable(workspace: Workspace, file: Path, offset: int) -> tuple[Symbol, Span]:
    """As `symbol_at`, but it raises for what is not the designer's to rename."""
    if not (found := symbol_at(workspace, file, offset)):
        raise problem("bad-name", "there is no name here")
    symbol = found[0]
    if not symbol.span:
        raise problem("bad-name", f"'{symbol.name}' is built in")
    home = file_of(symbol.span.source)
    if symbol.key[0] == "profiles" and home.suffix.lower() not in SUFFIXES:
        raise problem("file", f"'{symbol.name}' is a row of {home.name}", fix="rename it there")
    is_bundled = any(home.is_relative_to(real_path(p.parent)) for p in bundled.rulesets().values())
    if is_bundled and not any(map(home.is_relative_to, workspace.folders)):
        raise problem("file", f"'{symbol.name}' belongs to a ruleset that comes with scathe")
    return found


def rename(workspace: Workspace, file: Path, offset: int, new: str) -> list[Span]:
    """The words to replace. It raises unless every word would still mean what it does now."""
    symbol, _ = renamable(workspace, file, offset)
    if not is_name(new) and not (symbol.kind == "example" and new.replace(" ", "").isalnum()):
        raise problem("bad-name", f"'{new}' cannot be a name", fix="use letters, digits and _")
    readers = _readers(workspace, file, symbol)
    if error := next((error for analysis in readers for error in analysis.errors), None):
        fix = f"first mend {error.span}: {error.message}"
        raise problem(error.code, "a name cannot be followed through an error", fix=fix)
    words = _uses(symbol, readers)
    texts = _replaced(words, new)
    for before in readers:
        after = before.edited(texts)
        if after.errors:
            raise problem("duplicate-name", f"'{new}' will not do: {after.errors[0].message}")
        if _pattern(before) != _pattern(after):
            raise problem("duplicate-name", f"'{new}' would be taken for something else")
    return words


def _replaced(words: list[Span], new: str) -> dict[Path, str]:
    by_file: dict[Path, list[Span]] = defaultdict(list)
    for word in words:
        by_file[file_of(word.source)].append(word)
    texts = {}
    for file, own in by_file.items():
        text = own[0].source.text
        gaps = zip([0, *(w.end for w in own)], [*(w.start for w in own), len(text)], strict=True)
        texts[file] = new.join(text[start:end] for start, end in gaps)
    return texts


def _pattern(analysis: Analysis) -> list[int]:
    """Which mentions are of the same thing, whatever it is called."""
    numbers: dict[Hashable, int] = {}
    mentions = analysis.index.mentions if analysis.index else {}
    return [
        numbers.setdefault(key, len(numbers)) for f in sorted(mentions) for _, key in mentions[f]
    ]
