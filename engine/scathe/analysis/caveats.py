"""What a scenario's figures leave out, found in the same run as the figures themselves.

Each such thing is one more report, which every method answers as it would any other.
"""

from typing import Any

from scathe.analysis.methods import Query
from scathe.analysis.results import Answer, Chances, with_report
from scathe.diagnostics import Diagnostic
from scathe.semantics import tree
from scathe.semantics.flow.usage import used_by
from scathe.semantics.types import BOOL

# No ruleset can have these labels.
_CUT_OFF, _DEPTH, _PLAYED = "(cut off)", "(depth)", "(played cut off)"


def watching(query: Query) -> Query:
    """It also reports each `depth` that skipped a call, and whether `rounds` cut off the run or
    a scenario that it played.
    """
    program, scenario = query.rules.program, query.scenario
    span, reports = scenario.entry.span, dict(scenario.reports)
    if scenario.rounds and scenario.until:
        reports[_CUT_OFF] = tree.Operation(BOOL, span, "not", (scenario.until,))
    played = (each.scenario for each in program.staged_by(scenario))
    used = used_by(program, scenario) if program.depths() else ()
    watched = [(_DEPTH, "skipped", name) for name in program.depths() if name in used]
    watched += [
        (_PLAYED, "cut off", each.entry.name) for each in played if each.rounds and each.until
    ]
    flags = {
        label + name: tree.Variable(name, BOOL, span, role, None, True, True)
        for label, role, name in watched
    }
    reports |= {label: tree.Local(BOOL, span, flag) for label, flag in flags.items()}
    return query.having(reports=reports, kept=(*scenario.kept, *flags.values()))


def with_caveats(found: Answer, warnings: tuple[Diagnostic, ...]) -> Answer:
    """The answer of a `watching` query, with what it watched taken out of its reports."""
    report: dict[str, Chances[Any]] = dict(found.report.items())
    watched = [label for label in report if label.startswith((_CUT_OFF, _DEPTH, _PLAYED))]
    # A rounded sum may fall short of what is certain.
    shares = {
        label: 1 if len(chances) == 1 and not found.unfinished else chances[True]
        for label in watched
        if (chances := report.pop(label))[True]
    }
    cut_off = shares.pop(_CUT_OFF, 0)
    depths, played = (
        {label.removeprefix(kind): v for label, v in shares.items() if label.startswith(kind)}
        for kind in (_DEPTH, _PLAYED)
    )
    return with_report(
        found,
        report,
        cut_off=cut_off,
        depth_reached=depths,
        played_cut_off=played,
        warnings=warnings,
    )
