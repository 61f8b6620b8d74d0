"""Decimal odds after each round, from one graph and one pass over the rounds.

A graph has reports only where runs end. So each round closes with a coin that may stop the run.
Half of what is still under way then shows its report, half goes on, and both are doubled, which
floats do exactly. Nothing else scales an error, so the rounds' errors only add up.
"""

from collections.abc import Iterator
from functools import partial
from itertools import compress, islice

import numpy as np

from scathe.analysis.numeric.arrays import gather, of_nodes, scatter
from scathe.analysis.numeric.odds import flow
from scathe.analysis.numeric.state_graph import StateGraph
from scathe.analysis.results import DecimalOdds, by_label, error_shown
from scathe.backends.native.kernel.graph import ENDING, ROUND
from scathe.backends.native.kernel.solving import UNIT
from scathe.semantics import tree
from scathe.semantics.program import Scenario
from scathe.semantics.types import BOOL, INT, POOL
from scathe.support import limits
from scathe.syntax.dice import Die, Pool

_OVER = "(over)"  # no ruleset can have this name


def stoppable(scenario: Scenario) -> Scenario:
    """Its last report is whether the run had ended by itself."""
    span = scenario.entry.span
    coin = tree.Local(INT, span, tree.Variable("(coin)", INT, span, "let", None, True, True))
    toss = tree.Operation(INT, span, "roll", (tree.Literal(POOL, span, Pool(((1, Die(2)),))),))
    heads = tree.Operation(BOOL, span, "==", (coin, tree.Literal(INT, span, 1)))
    over = scenario.until or tree.Literal(BOOL, span, False)
    return scenario._replace(
        steps=(tree.Let(coin.variable, tree.Literal(INT, span, 0)), *scenario.steps),
        kept=(*scenario.kept, coin.variable),
        repeat=(*(scenario.repeat or ()), tree.Assign(coin, "=", toss)),
        until=tree.Operation(BOOL, span, "if", (heads, tree.Literal(BOOL, span, True), over)),
        reports=scenario.reports | {_OVER: over},
    )


def decimal_rounds(graph: StateGraph, rounds: int) -> Iterator[DecimalOdds]:
    """Of a `stoppable` scenario with these `rounds` or none. It ends early past the limits."""
    given = 0
    while True:
        for odds in islice(_one_pass(graph, rounds), given, None):
            given += 1
            yield odds
        if given == rounds or graph.is_complete or graph.is_hopeless:
            return
        graph.grow()


def _one_pass(graph: StateGraph, rounds: int) -> Iterator[DecimalOdds]:
    """For as long as the part of the graph that is explored proves enough."""
    scenario, kernel, endings = graph.pipeline.scenario, graph.kernel, graph.endings()
    ends = np.fromiter(endings, np.intp)
    reports = [kernel.report(word) for word in endings.values()]
    is_over = np.array([report[-1] for report in reports], np.bool_)
    starts = np.flatnonzero(of_nodes(graph, "kinds") == ROUND)
    row_ends = of_nodes(graph, "row_ends")[starts]
    is_explored = row_ends > 0
    onward = gather(graph, "targets", row_ends[is_explored] - 1)
    crowding = np.bincount(onward).max(initial=0)  # the most masses that are added at one node
    going, ended, played, error = np.zeros(len(starts)), np.zeros(len(ends)), 0.0, 0.0
    # With the starts of rounds as endings, the flow stops there.
    scatter(graph, "kinds", starts, ENDING)
    scatter(graph, "row_ends", starts, 0)
    graph.run("find_components")
    for number in range(rounds + 1):
        graph.run("begin_flow")
        if number:
            entering = np.bincount(onward, going[is_explored], graph.nodes)
            kernel.write("mass", entering.astype(float).data)
            played += float(going.sum())
        error += 2 * (flow(graph) + kernel["Solver.never"] + UNIT * (crowding + 2))
        error += going[~is_explored].sum()
        if error + UNIT * len(ends) > limits.DECIMAL_ERROR:
            break
        mass = of_nodes(graph, "mass") + of_nodes(graph, "spill")
        going = mass[starts] * (2 if number else 1)
        ended += mass[ends] * is_over
        if number:
            is_last = number == rounds and scenario.rounds  # then both sides of the coin stop
            shares = ended + mass[ends] * ~is_over * (1 if is_last else 2)
            reached = compress(zip(reports, shares.tolist(), strict=True), shares)
            report = by_label(scenario, reached, partial(min, 1.0))
            del report[_OVER]
            yield DecimalOdds(report, error_shown(error + UNIT * len(ends)), graph.nodes, played)
    scatter(graph, "kinds", starts, ROUND)
    scatter(graph, "row_ends", starts, row_ends)
