"""Exact odds, simulation and sample runs."""

from typing import Any, cast, overload

from scathe.analysis import witnesses
from scathe.analysis.caveats import watching, with_caveats
from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import read_outcome
from scathe.analysis.methods import TRIALS, Approach, Query, answer, approach_of, seed_of
from scathe.analysis.previews import shown_as, unshown
from scathe.analysis.queries.as_scenario import expression_scenario
from scathe.analysis.queries.given import answer_given
from scathe.analysis.queries.table_odds import table_odds
from scathe.analysis.results import Answer, Estimate, Odds, ending_text, outcome_of
from scathe.diagnostics import advice, problem
from scathe.ir.passes.pipeline import Pipeline
from scathe.model.written import typed_in
from scathe.play.tracing.trace import Trace
from scathe.semantics.checked_rules import Rules, Settings, no_rules
from scathe.semantics.checking.user_input import request, require_inputs, verify
from scathe.semantics.inference import values
from scathe.semantics.lints.rolled_twice import check_typed_rolls
from scathe.semantics.program import Scenario
from scathe.semantics.ranges.analysis import Ranges
from scathe.support.wording import suggest


@overload
def odds(
    rules: Rules,
    name: str,
    *,
    settings: Settings | None = None,
    given: Settings | None = None,
    progress: Progress | None = None,
) -> Odds: ...
@overload
def odds(rules: Rules, name: str, *, method: str, **options: Any) -> Answer: ...
def odds(  # type: ignore[misc]
    rules: Rules,
    name: str,
    *,
    settings: Settings | None = None,
    given: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """The odds of a scenario, or of each row of a table under the label `row`.

    `settings` are as `--set`, and may give a table's inputs. `given` has outcomes by label, and
    keeps only the runs that end that way. `progress(done, total)` is called now and then, and may
    raise to abandon the work.
    """
    approach = approach_of(method, trials, seed)
    if name in rules.tables and name not in rules.scenarios and not given:
        return table_odds(rules, name, settings or {}, approach, unshown(progress))
    query = query_named(rules, name, settings, or_table=not given)
    return scenario_odds(query, approach, progress, given)


def scenario_odds(
    query: Query, approach: Approach, progress: Progress | None, given: Settings | None = None
) -> Answer:
    """With all that they leave out."""
    watched, warnings = watching(query), query.warnings
    progress = shown_as(progress, lambda found: with_caveats(found, warnings))
    found = (
        answer_given(watched, given, approach, progress)
        if given
        else answer(watched, approach, progress)
    )
    return with_caveats(found, warnings)


@overload
def expression_odds(
    expression: str, rules: Rules | None = None, *, progress: Progress | None = None
) -> Odds: ...
@overload
def expression_odds(
    expression: str, rules: Rules | None = None, *, method: str, **options: Any
) -> Answer: ...
def expression_odds(  # type: ignore[misc]
    expression: str,
    rules: Rules | None = None,
    *,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """The odds of an expression under the label `result`, for a new character of `rules`."""
    known = rules or no_rules()
    instead = known.command("simulate", "--expr", expression)
    query = Query(known, _expression(known, expression), instead)
    return scenario_odds(query, approach_of(method, trials, seed), progress)


def simulate(
    rules: Rules,
    name: str,
    trials: int = TRIALS,
    seed: int | None = None,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """An estimate of a scenario's odds. It repeats for the same seed and installed versions."""
    how = {"trials": trials, "seed": seed, "progress": progress}
    scenario_named(rules, name)
    return cast(Estimate, odds(rules, name, settings=settings, method="estimate", **how))


def sample(
    rules: Rules, name: str, outcome: Settings, trials: int = TRIALS, seed: int | None = None
) -> Trace:
    """The trace of one fair run of a scenario whose report has these outcomes, by label."""
    scenario = query_named(rules, name).scenario
    wanted = {label: read_outcome(scenario, label, value) for label, value in outcome.items()}

    def matches(report: tuple[object, ...]) -> bool:
        return all(
            outcome_of(value, expr.type, scenario) == wanted[label]
            for (label, expr), value in zip(scenario.reports.items(), report, strict=True)
            if label in wanted
        )

    faces = witnesses.find_sample(Pipeline(rules.program, scenario), matches, trials, seed_of(seed))
    if faces is None:
        ending = ending_text(wanted)
        fix = "check the outcome against the odds; a rare one needs more " + advice.option("trials")
        raise problem(
            "no-sample", f"none of {trials:,} runs ended with {ending}", scenario.entry.span, fix
        )
    from scathe.play.scripted import play_scenario

    return play_scenario(rules.program, scenario, faces)


def scenario_named(rules: Rules, name: str, or_table: bool = False) -> Scenario:
    """`or_table` is whether a table's name would have done."""
    if name not in rules.scenarios:
        others = rules.tables if or_table else []
        what = "scenario or table" if others else "scenario"
        fix = suggest(name, rules.scenarios + others) or "add one under 'scenarios'"
        if name in rules.actions + rules.tables:
            kind = "an action" if name in rules.actions else "a table"
            fix = f"'{name}' is {kind}; write a scenario that uses it and says what to report"
        raise problem(
            "unknown-name", f"no {what} is called '{name}'", typed_in(name, "<name>").span, fix
        )
    return rules.program.scenarios[name]


def query_named(
    rules: Rules, name: str, settings: Settings | None = None, *, or_table: bool = False
) -> Query:
    rules = rules.with_settings(settings or {}, [name])
    scenario = scenario_named(rules, name, or_table)
    require_inputs(name, scenario.inputs, scenario.entry.span)
    return Query(rules, scenario, rules.command("simulate", name))


def _expression(rules: Rules, text: str) -> Scenario:
    with request(rules.program) as scope:
        expr = values.expression(scope, typed_in(text, "<expression>"))
        verify(rules.program, scope, [expr])
        if not scope.problems.has_errors:
            check_typed_rolls(expr, Ranges(rules.program), scope.problems)
    return expression_scenario(rules.program, expr)
