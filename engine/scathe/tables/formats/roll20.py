"""Roll20's rollable tables, as the chat commands that its TableExport script writes."""

import re

from scathe.model.written import Scalar
from scathe.tables.formats.file import File
from scathe.tables.grids import Cells, Grid, Lead, blank, cell_at, note, piece
from scathe.tables.notation.markup import from_html

_COMMAND = re.compile(r"!import-table(-item)?(?=[ \t]+--)((?:(?!(?:<br>)?!import-table).)*)")
_ARGUMENT = re.compile(r"(?<=\s--)(?:(?!\s--).)*")
_ESCAPE = re.compile(r"<%%(\d\d|-)%%>")


def recognises(file: File) -> bool:
    return _COMMAND.search(file.text) is not None


def read(file: File) -> list[Grid]:
    grids: dict[str, Grid] = {}
    for command in _COMMAND.finditer(file.text):
        line = cell_at(file.source, *command.span())
        words: Cells = [_plain(piece(line, *word.span())) for word in _ARGUMENT.finditer(line.text)]
        name, text, weight, *_ = words + [blank(line.span)] * 2
        if name.text not in grids:
            # A macro cannot name a table with spaces in it, so people write dashes.
            title = Scalar(re.sub("[-_]", " ", name.text), name.span)
            grids[name.text] = Grid([[blank(name.span)] * 2], Lead((title,)), tool="Roll20")
        if not command[1]:
            continue
        # The script takes the whole number that a weight begins with, or else 1.
        digits = re.match(r"0*([1-9]\d*)", weight.text)
        taken = digits[1] if digits else "1"
        if weight.text not in ("", taken):
            message = f"Roll20 imports this weight as {taken[:20]}"
            fix = "write a whole number of 1 or more"
            grids[name.text].doubts.append(note("table-format", message, weight.span, fix))
        grids[name.text].rows.append([blank(line.span), text])
        grids[name.text].weights.append(Scalar(taken, weight.span))
    return list(grids.values())


def _plain(word: Scalar) -> Scalar:
    text = word.text.replace("[TABLEEXPORT:ESCAPE]", " --")
    text = _ESCAPE.sub(lambda code: "--" if code[1] == "-" else chr(int(code[1])), text)
    return Scalar(from_html(text), word.span)
