"""Write a tabletop game's rules once, then check them, play them and know their odds.

The names in `__all__` are the public interface. The modules under this package are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scathe.analysis.queries.best import BestPlay as BestPlay
    from scathe.analysis.queries.best import best as best
    from scathe.analysis.queries.best_found import BestFound as BestFound
    from scathe.analysis.queries.by_round import ByRound as ByRound
    from scathe.analysis.queries.by_round import odds_by_round as odds_by_round
    from scathe.analysis.queries.examples import ExampleReport as ExampleReport
    from scathe.analysis.queries.examples import ExampleResult as ExampleResult
    from scathe.analysis.queries.examples import run_examples as run_examples
    from scathe.analysis.queries.matchups import Matchups as Matchups
    from scathe.analysis.queries.matchups import matchups as matchups
    from scathe.analysis.queries.odds import expression_odds as expression_odds
    from scathe.analysis.queries.odds import odds as odds
    from scathe.analysis.queries.odds import sample as sample
    from scathe.analysis.queries.odds import simulate as simulate
    from scathe.analysis.queries.sensitivity import Sensitivity as Sensitivity
    from scathe.analysis.queries.sensitivity import sensitivity as sensitivity
    from scathe.analysis.queries.sweep import Sweep as Sweep
    from scathe.analysis.queries.sweep import SweepError as SweepError
    from scathe.analysis.queries.sweep import sweep as sweep
    from scathe.analysis.queries.tune import Tuning as Tuning
    from scathe.analysis.queries.tune import tune as tune
    from scathe.analysis.results import Chances as Chances
    from scathe.analysis.results import DecimalOdds as DecimalOdds
    from scathe.analysis.results import Estimate as Estimate
    from scathe.analysis.results import Odds as Odds
    from scathe.api.rules import Inspection as Inspection
    from scathe.api.rules import check as check
    from scathe.api.rules import inspect as inspect
    from scathe.api.rules import load as load
    from scathe.api.rules import rulesets as rulesets
    from scathe.api.tables import Conversion as Conversion
    from scathe.api.tables import export_tables as export_tables
    from scathe.api.tables import import_tables as import_tables
    from scathe.comparison.comparisons import Comparison as Comparison
    from scathe.comparison.comparisons import compare as compare
    from scathe.diagnostics import Diagnostic as Diagnostic
    from scathe.diagnostics import ScatheError as ScatheError
    from scathe.play.character import Character as Character
    from scathe.play.choices import Question as Question
    from scathe.play.game import Game as Game
    from scathe.play.menu import Input as Input
    from scathe.play.menu import Offer as Offer
    from scathe.play.tracing.trace import Trace as Trace
    from scathe.play.tracing.trace import TraceLine as TraceLine
    from scathe.rulebook import export_rulebook as export_rulebook
    from scathe.semantics.checked_rules import Rules as Rules
    from scathe.tables.corrections import Correction as Correction


# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "analysis.results": ("Chances", "DecimalOdds", "Estimate", "Odds"),
    "analysis.queries.best": ("BestPlay", "best"),
    "analysis.queries.best_found": ("BestFound",),
    "analysis.queries.by_round": ("ByRound", "odds_by_round"),
    "analysis.queries.sensitivity": ("Sensitivity", "sensitivity"),
    "analysis.queries.matchups": ("Matchups", "matchups"),
    "analysis.queries.tune": ("Tuning", "tune"),
    "analysis.queries.odds": ("expression_odds", "odds", "sample", "simulate"),
    "comparison.comparisons": ("Comparison", "compare"),
    "analysis.queries.examples": ("ExampleReport", "ExampleResult", "run_examples"),
    "rulebook": ("export_rulebook",),
    "api.rules": ("Inspection", "check", "inspect", "load", "rulesets"),
    "analysis.queries.sweep": ("Sweep", "SweepError", "sweep"),
    "api.tables": ("Conversion", "export_tables", "import_tables"),
    "diagnostics": ("Diagnostic", "ScatheError"),
    "play.character": ("Character",),
    "play.menu": ("Input", "Offer"),
    "play.choices": ("Question",),
    "play.game": ("Game",),
    "play.tracing.trace": ("Trace", "TraceLine"),
    "semantics.checked_rules": ("Rules",),
    "tables.corrections": ("Correction",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"scathe.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'scathe' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
