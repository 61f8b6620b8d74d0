"""Expressions that are asked with no rule file. This spares them the loader's imports."""

from scathe.diagnostics import Diagnostic
from scathe.semantics.checked_rules import Rules
from scathe.semantics.checked_rules import no_rules as no_rules
from scathe.semantics.checking import user_input


def expression_warnings(rules: Rules, text: str) -> list[Diagnostic]:
    return user_input.expression_warnings(rules.program, text)
