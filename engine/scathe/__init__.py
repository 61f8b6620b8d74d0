"""Write a tabletop game's rules once, then check them, play them and know their exact odds.

The names in `__all__` are the public interface. The modules under this package are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scathe.analysis.results import Chances, Estimate, Odds
    from scathe.api.chances import expression_odds, odds, sample, simulate
    from scathe.api.comparisons import Comparison, compare
    from scathe.api.examples import ExampleReport, ExampleResult, run_examples
    from scathe.api.rulebook import export_rulebook
    from scathe.api.rules import Inspection, Rules, check, inspect, load, rulesets
    from scathe.api.sweeps import Sweep, sweep
    from scathe.api.tables import Conversion, export_tables, import_tables
    from scathe.diagnostics import Diagnostic, ScatheError
    from scathe.play.character import Character
    from scathe.play.choices import Question
    from scathe.play.game import Game
    from scathe.play.offers import Input, Offer
    from scathe.play.trace import Trace, TraceLine

__all__ = [
    "Chances",
    "Character",
    "Comparison",
    "Conversion",
    "Diagnostic",
    "Estimate",
    "ExampleReport",
    "ExampleResult",
    "Game",
    "Input",
    "Inspection",
    "Odds",
    "Offer",
    "Question",
    "Rules",
    "ScatheError",
    "Sweep",
    "Trace",
    "TraceLine",
    "check",
    "compare",
    "export_rulebook",
    "export_tables",
    "expression_odds",
    "import_tables",
    "inspect",
    "load",
    "odds",
    "rulesets",
    "run_examples",
    "sample",
    "simulate",
    "sweep",
]

# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "analysis.results": ("Chances", "Estimate", "Odds"),
    "api.chances": ("expression_odds", "odds", "sample", "simulate"),
    "api.comparisons": ("Comparison", "compare"),
    "api.examples": ("ExampleReport", "ExampleResult", "run_examples"),
    "api.rulebook": ("export_rulebook",),
    "api.rules": ("Inspection", "Rules", "check", "inspect", "load", "rulesets"),
    "api.sweeps": ("Sweep", "sweep"),
    "api.tables": ("Conversion", "export_tables", "import_tables"),
    "diagnostics": ("Diagnostic", "ScatheError"),
    "play.character": ("Character",),
    "play.offers": ("Input", "Offer"),
    "play.choices": ("Question",),
    "play.game": ("Game",),
    "play.trace": ("Trace", "TraceLine"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"scathe.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'scathe' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
