"""Between the protocol's addresses and positions, and scathe's paths and offsets."""

import os
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from scathe.diagnostics import Source, Span
from scathe.editor.texts import file_of
from scathe.host.files import real_path


def path_of(uri: str) -> Path:
    """A text that was never saved is given a name of its own, in no folder."""
    return real_path(Path(to_fs_path(uri) or Path("/", uri.replace("/", "_") + ".yaml")))


class Positions:
    """The codec's own conversions end a line at more characters than the protocol does."""

    def __init__(self) -> None:
        self.codec = PositionCodec()
        self.uris: dict[Path, str] = {}  # as the editor spells them
        self.folders: dict[Path, str] = {}  # those of the workspace, likewise

    def uri(self, file: Path) -> str:
        """An unopened file is addressed through the links by which the editor knows its folder."""
        if file in self.uris:
            return self.uris[file]
        beside = {
            known.parent: folder
            for known, uri in self.uris.items()
            if uri.startswith("file:") and path_of(folder := uri.rpartition("/")[0]) == known.parent
        }
        folders = beside | self.folders
        if folder_path := next((each for each in file.parents if each in folders), None):
            inside = os.fsencode(file.relative_to(folder_path).as_posix())
            return f"{folders[folder_path]}/{quote(inside)}"
        return file.as_uri()

    def offset(self, source: Source, position: lsp.Position) -> int:
        if position.line >= source.locate(len(source.text))[0]:
            return len(source.text)
        line, units = source.line(position.line + 1), 0
        for at, character in enumerate(line.text):
            if units >= position.character:
                return line.start + at
            units += self.codec.client_num_units(character)
        return line.end

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._at(span.source, span.start), self._at(span.source, span.end))

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(file_of(span.source)), self.range(span))

    def _at(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.locate(offset)
        before = source.text[offset - column + 1 : offset]
        return lsp.Position(line - 1, self.codec.client_num_units(before))
