"""Answers as the protocol's values."""

import re

from lsprotocol import types as lsp

from scathe.diagnostics import Diagnostic, Span
from scathe.editor.language.completion import OpenCall, Suggestion
from scathe.editor.language.hover import Tooltip
from scathe.editor.language.outline import Heading
from scathe.lsp.positions import Positions
from scathe.support.wording import printable

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
# Each icon has the same name among the kinds of completion and of symbol.
_ICONS = {
    "Constant": ("constant", "constants"),
    "Enum": ("enum", "enums"),
    "EnumMember": ("member", "tag"),
    "Struct": ("record", "records", "table", "tables"),
    "Field": ("sheet field", "sheet", "shared field", "shared", "field", "column"),
    "Function": ("formula", "formulas", "modifier", "modifiers", "built-in"),
    "Method": ("action", "actions", "choice", "choices"),
    "Event": ("event", "events"),
    "Property": ("key", "condition", "conditions"),
    "Module": ("scenario", "scenarios", "examples"),
    "File": ("file",),
}
_ICON_OF = {kind: icon for icon, kinds in _ICONS.items() for kind in kinds}


def diagnostic(found: Diagnostic, span: Span, positions: Positions) -> lsp.Diagnostic:
    is_hint = found.code == "undescribed"
    related = None
    if found.related:
        other = positions.location(found.related)
        related = [lsp.DiagnosticRelatedInformation(other, "the other place")]
    return lsp.Diagnostic(
        range=positions.range(span),
        message=printable("\n".join(filter(None, [found.message, found.fix]))),
        severity=lsp.DiagnosticSeverity.Hint if is_hint else _SEVERITIES[found.severity],
        code=found.code,
        source="scathe",
        tags=[lsp.DiagnosticTag.Unnecessary] if found.code == "unused" else None,
        related_information=related,
    )


def completion(offer: Suggestion, replaced: lsp.Range) -> lsp.CompletionItem:
    icon = "Keyword" if offer.kind == "keyword" else _ICON_OF.get(offer.kind, "Variable")
    return lsp.CompletionItem(
        label=offer.text.removesuffix(": "),
        kind=lsp.CompletionItemKind[icon],
        detail=(offer.detail and f"({offer.kind}) {offer.detail}") or None,
        documentation=printable(offer.doc) or None,
        sort_text=f"{offer.rank} {offer.text}",
        text_edit=lsp.TextEdit(replaced, offer.text),
    )


def signatures(call: OpenCall) -> lsp.SignatureHelp:
    forms = []
    for form, inputs in call.symbol.calls:
        at = inputs.index(call.name) if call.name in inputs else call.position
        parts = form[form.index("(") + 1 : -1].split(", ")
        forms.append(
            lsp.SignatureInformation(
                label=form,
                documentation=printable(call.symbol.doc) or None,
                parameters=[lsp.ParameterInformation(part) for part in parts],
                active_parameter=min(at, len(parts) - 1),
            )
        )
    return lsp.SignatureHelp(forms, 0, forms[0].active_parameter)


def hover(note: Tooltip, positions: Positions) -> lsp.Hover:
    # A designer's text stays text: it must not become a link or fetch a picture.
    lines = [re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", " ".join(line.split())) for line in note.lines]
    heading = [f"```text\n{' '.join(note.heading.split())}\n```"] if note.heading else []
    text = printable("\n\n".join(heading + lines))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), positions.range(note.span))


def symbol(heading: Heading, positions: Positions) -> lsp.DocumentSymbol:
    return lsp.DocumentSymbol(
        name=printable(heading.text).strip() or '""',
        kind=symbol_kind(heading),
        detail=printable(heading.title) or None,
        range=positions.range(heading.whole),
        selection_range=positions.range(heading.name),
        children=[symbol(entry, positions) for entry in heading.entries],
    )


def symbol_kind(heading: Heading) -> lsp.SymbolKind:
    return lsp.SymbolKind[_ICON_OF.get(heading.section, "Variable")]
