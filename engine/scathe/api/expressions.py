"""Expressions that are asked with no rule file. This spares them the loader's imports."""

from scathe.semantics.checked_rules import no_rules as no_rules
from scathe.semantics.checking.user_input import expression_warnings as expression_warnings
