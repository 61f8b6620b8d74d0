"""Each request and notification of the protocol, answered by `editor/language`."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from scathe.diagnostics import Diagnostic, ScatheError, Span
from scathe.editor.language import completion, navigation
from scathe.editor.language.fixes import edit_for, fix_title
from scathe.editor.language.hover import hover
from scathe.editor.language.lenses import WITH_LENSES
from scathe.editor.language.open_files import Cursor, OpenFiles
from scathe.editor.language.outline import Heading, outline
from scathe.editor.texts import file_of
from scathe.lsp import wording
from scathe.lsp.lenses import UNKNOWN, Lenses
from scathe.lsp.positions import Positions, path_of
from scathe.support.wording import capitalised, printable

_SETTLE_SECONDS = 0.01  # edits that arrive together are checked once
_MOST_SYMBOLS = 500
_WATCHED = "**/*.{yaml,yml,csv,tsv,xlsx,xls,ods}"  # a roster is saved by another program


class _AtCursor(Protocol):
    text_document: lsp.TextDocumentIdentifier
    position: lsp.Position


class RulesServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would apply a change to the wrong line after a U+2028.
        super().__init__(
            "scathe", version("scathe"), text_document_sync_kind=lsp.TextDocumentSyncKind.Full
        )
        self.files = OpenFiles()
        self.positions = Positions()
        self.published: dict[Path, list[lsp.Diagnostic]] = {}
        self.lenses: dict[Path, tuple[object, Lenses]] = {}
        self.edited: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None

    def cursor(self, params: _AtCursor) -> Cursor:
        file = path_of(params.text_document.uri)
        offset = self.positions.offset(self.files.source(file), params.position)
        return Cursor(self.files, file, offset)

    def found(self) -> dict[Path, list[tuple[Diagnostic, lsp.Diagnostic]]]:
        """The diagnostics of every open ruleset, by file. A base's are given once."""
        found: dict[Path, dict[str, tuple[Diagnostic, lsp.Diagnostic]]] = defaultdict(dict)
        for analysis in self.files.analyses():
            for each in analysis.diagnostics + analysis.hints:
                span = each.span or Span(self.files.source(analysis.main), 0, 0)
                shown = wording.diagnostic(each, span, self.positions)
                found[file_of(span.source)][repr(shown)] = each, shown
        return {file: list(own.values()) for file, own in found.items()}

    def check_soon(self, edited: Path | None = None) -> None:
        if edited:
            self.edited.add(edited)
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._publish)

    def stop_work(self) -> None:
        if self._timer:
            self._timer.cancel()
        for _, lenses in self.lenses.values():
            lenses.stop()

    def _publish(self) -> None:
        found = {file: [shown for _, shown in own] for file, own in self.found().items()}
        edited = {file for file in self.edited if self.files.main_of(file)}
        for file in {*found, *self.published, *edited}:
            if file in edited or found.get(file, []) != self.published.get(file, []):
                uri = self.positions.uri(file)
                is_open = file in self.files.texts
                number = self.workspace.get_text_document(uri).version if is_open else None
                self.text_document_publish_diagnostics(
                    lsp.PublishDiagnosticsParams(uri, found.get(file, []), number)
                )
        self.published, self.edited = found, set()
        self._drop_stale_lenses()

    def _drop_stale_lenses(self) -> None:
        stale = [
            file for file, (seen, _) in self.lenses.items() if seen is not self.files.analysis(file)
        ]
        for file in stale:
            self.lenses.pop(file)[1].stop()
        wanted = self.client_capabilities.workspace
        if stale and wanted and wanted.code_lens and wanted.code_lens.refresh_support:
            self.workspace_code_lens_refresh(None)

    def outline(self, file: Path) -> list[Heading]:
        return outline(self.files.source(file)) if self.files.main_of(file) else []

    def edits(self, spans: list[Span], text: str) -> lsp.WorkspaceEdit:
        changes: dict[str, list[lsp.TextEdit]] = defaultdict(list)
        for location in map(self.positions.location, spans):
            changes[location.uri].append(lsp.TextEdit(location.range, text))
        return lsp.WorkspaceEdit(changes=dict(changes))


server = RulesServer()


def serve() -> None:
    # pygls closes the stream that it is given, and the command still flushes its own.
    server.start_io(stdout=open(sys.stdout.fileno(), "wb", closefd=False))  # noqa: SIM115


@server.feature(lsp.INITIALIZED)
def _initialized(params: lsp.InitializedParams) -> None:
    server.positions.codec = server.workspace.position_codec
    _folders_changed(None)
    wanted = server.client_capabilities.workspace
    watching = wanted and wanted.did_change_watched_files
    if watching and watching.dynamic_registration:
        watchers = {"watchers": [{"globPattern": _WATCHED}]}
        watch = lsp.Registration("rule files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        server.client_register_capability(lsp.RegistrationParams([watch]))


@server.feature(lsp.SHUTDOWN)
def _shutdown(params: None) -> None:
    server.stop_work()


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _folders_changed(params: lsp.DidChangeWorkspaceFoldersParams | None) -> None:
    # The keys of `folders` have lost their percent escapes.
    uris = [folder.uri for folder in server.workspace.folders.values()]
    uris = uris or list(filter(None, [server.workspace.root_uri]))
    server.files.folders = [path_of(uri) for uri in uris]
    server.positions.folders = {path_of(uri): uri.rstrip("/") for uri in uris}


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    file = path_of(uri)
    server.positions.uris[file] = uri
    server.files.edit(file, server.workspace.get_text_document(uri).source)
    server.check_soon(file)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.files.close(path_of(params.text_document.uri))
    server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _saved(params: lsp.DidSaveTextDocumentParams | lsp.DidChangeWatchedFilesParams) -> None:
    server.files.forget()
    server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    first, last = params.range.start.line, params.range.end.line
    return [
        lsp.CodeAction(
            title=fix_title(found, edit[1]),
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[shown],
            is_preferred=True,
            edit=server.edits([edit[0]], edit[1]),
        )
        for found, shown in server.found().get(path_of(params.text_document.uri), [])
        if shown.range.start.line <= last and first <= shown.range.end.line
        if (edit := edit_for(found))
    ]


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    at = server.cursor(params)
    start, offers = completion.complete(at)
    replaced = server.positions.range(Span(at.source, start, at.offset))
    return [wording.completion(offer, replaced) for offer in offers]


@server.feature(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","]))
def _signature(params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    call = completion.call_at(server.cursor(params))
    return call and wording.signatures(call)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    note = hover(server.cursor(params))
    return note and wording.hover(note, server.positions)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    span = navigation.definition(server.cursor(params))
    return span and server.positions.location(span)


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    cursor = server.cursor(params)
    own = None if params.context.include_declaration else navigation.definition(cursor)
    found = map(server.positions.location, navigation.references(cursor))
    return [place for place in found if not own or place != server.positions.location(own)]


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def _highlights(params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight]:
    spans = navigation.highlights(server.cursor(params))
    return [lsp.DocumentHighlight(server.positions.range(span)) for span in spans]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    with _refusing():
        return server.positions.range(navigation.renamable(server.cursor(params))[1])


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    with _refusing():
        words = navigation.rename(server.cursor(params), params.new_name)
    return server.edits(words, params.new_name)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ScatheError as error:
        first = error.diagnostics[0]
        message = printable("; ".join(filter(None, [first.message, first.fix])))
        raise JsonRpcException(capitalised(message), lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    headings = server.outline(path_of(params.text_document.uri))
    return [wording.symbol(heading, server.positions) for heading in headings]


@server.feature(lsp.WORKSPACE_SYMBOL)
def _search(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    files = dict.fromkeys(file for analysis in server.files.analyses() for file in analysis.files)
    return [
        lsp.SymbolInformation(
            name=printable(entry.text),
            kind=wording.symbol_kind(entry),
            location=server.positions.location(entry.name),
            container_name=entry.section,
        )
        for file in files
        for heading in outline(server.files.source(file))
        for entry in heading.entries
        if params.query.lower() in entry.text.lower()
    ][:_MOST_SYMBOLS]


@server.feature(lsp.TEXT_DOCUMENT_CODE_LENS)
def _lenses(params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    uri = params.text_document.uri
    return [
        lsp.CodeLens(server.positions.range(entry.name), data=[uri, entry.section, entry.text])
        for entry in _with_lenses(path_of(uri))
    ]


@server.feature(lsp.CODE_LENS_RESOLVE)
async def _lens(lens: lsp.CodeLens) -> lsp.CodeLens:
    uri, section, name = lens.data or ("", "", "")
    file, title = path_of(uri), UNKNOWN
    analysis = server.files.analysis(file)
    if analysis and analysis.errors:
        title = "not run: the rules have errors"
    elif analysis:
        seen, lenses = server.lenses.get(file, (None, None))
        if not lenses or seen is not analysis:
            if lenses:
                lenses.stop()
            entries = _with_lenses(file)
            wanted = {s: [e.text for e in entries if e.section == s] for s in WITH_LENSES}
            lenses = Lenses(analysis.main, analysis.texts, wanted)
            server.lenses[file] = analysis, lenses
        title = await lenses.title(section, name)
    return lsp.CodeLens(lens.range, lsp.Command(title, ""), lens.data)


def _with_lenses(file: Path) -> list[Heading]:
    sections = (each for each in server.outline(file) if each.text in WITH_LENSES)
    return [entry for section in sections for entry in section.entries]
