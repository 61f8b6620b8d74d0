"""Advice in the page's terms: its fields and questions, where the terminal has flags."""

from scathe.diagnostics.advice import Remedy, for_terminal, worded
from scathe.support.wording import capitalised, spoken
from scathe.web.questions.catalogue import FORMS

_FIELDS = {
    "method": "Method",
    "trials": "Trials",
    "choice": "Choices",
    "for": "For",
    "against": "Against",
    "roll": "Dice",
    "dice": "Its dice",
    "bands": "Column of bands",
    "header": "Header row",
    "rows": "Rows",
    "columns": "Columns",
}
_WITHOUT = {
    "method": "set Method to Decimal",
    "given": "look at the odds above",
    "against": "set Against to The defaults",
    "options": "set Options to Leave out",
    "by-round": "ask another question",
}


def for_page(text: str) -> str:
    return worded(text, _wording)


def _wording(remedy: Remedy) -> str:
    match remedy:
        case ("name", what, _) if what in _FIELDS:
            return _FIELDS[what]
        case ("use", what, value) if what in _FIELDS:
            shown = value if what in ("roll", "for", "against") else capitalised(spoken(value))
            return f"set {_FIELDS[what]} to {shown}"
        case ("omit", what, _) if what in _WITHOUT:
            return _WITHOUT[what]
        case ("flag", _, _):
            return ""
        case ("ask", "simulate", _):
            return "set Method to Estimate"
        case ("ask", what, _) if what in FORMS:
            return f"ask “{FORMS[what].title}”"
    return for_terminal(remedy)
