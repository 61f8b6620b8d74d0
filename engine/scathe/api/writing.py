"""Writing rules for a designer: new entries, cells of a grid, tried values and turns of play.

Each gives new texts, and leaves the files alone.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction

from scathe.analysis.queries.examples import example_results
from scathe.api.rules import Inspection, Rules, for_one_thread
from scathe.diagnostics import ScatheError, Source, Span, problem
from scathe.editor.writing import additions
from scathe.editor.writing.additions import KINDS as KINDS
from scathe.editor.writing.additions import Addition as Addition
from scathe.editor.writing.grids import Grid as Grid
from scathe.editor.writing.grids import ProfileGrid as ProfileGrid
from scathe.editor.writing.grids import TableGrid as TableGrid
from scathe.editor.writing.grids import grid_of as grid_of
from scathe.editor.writing.grids import grid_titles as grid_titles
from scathe.editor.writing.harm_steps import blows as blows
from scathe.editor.writing.harm_steps import rolled_after as rolled_after
from scathe.editor.writing.played_turns import Replay
from scathe.editor.writing.revision import Revision
from scathe.editor.writing.revision import Texts as Texts
from scathe.loading.rosters.cells import name_of as name_of
from scathe.play.tracing.trace import Performance
from scathe.rulebook.entries.table_chances import TableChances
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.text import plain
from scathe.semantics import tree
from scathe.semantics.dice.distributions import TooLarge, distribution
from scathe.semantics.program import Program as Program
from scathe.semantics.table_rows import row_chances

_DICE_WORK = 100_000

Check = Callable[[Texts], Inspection]  # of the rules, with these texts in place


def added(rules: Rules, kind: str, check: Check) -> tuple[Texts, Addition]:
    """A new entry of one of the `KINDS`. It brings no error, and an example passes."""
    return _first_sound(rules, additions.candidates(for_one_thread(rules), kind), check)


def turn_as_example(
    rules: Rules, save: bytes, turn: Performance, check: Check
) -> tuple[Texts, Addition]:
    """`save` is the game as it stood before the turn."""
    try:
        replay = Replay(for_one_thread(rules), Source("this game", save.decode()), turn)
        return _first_sound(rules, [additions.example_of(replay)], check)
    except ScatheError as error:
        message = f"this turn makes no example that passes: {error.diagnostics[0].message}"
        fix = "play it again under the rules as they stand, or use Add in the editor"
        raise problem("expectation", message, None, fix) from None


def with_settings_written(rules: Rules, tuned: Rules) -> Texts:
    """`tuned` is these rules with settings."""
    revision = Revision(rules.program.ruleset)
    revision.adopt(rules.program.ruleset, tuned.program.ruleset)
    return revision.texts()


def _first_sound(rules: Rules, offered: Iterable[Addition], check: Check) -> tuple[Texts, Addition]:
    known = {each.message for each in rules.warnings}
    faults = []
    for each in offered:
        revision = Revision(rules.program.ruleset)
        revision.put(each.section, each.name, each.entry)
        found = check(texts := revision.texts())
        faults = [d for d in found.diagnostics if d.severity == "error" and d.message not in known]
        if found.rules and not faults and each.section == "examples":
            faults = [r.failure for r in example_results(found.rules, [each.name], {}) if r.failure]
        if not faults:
            return texts, each
    raise ScatheError(faults)


def chances_of(program: Program, name: str, *, is_sound: bool) -> tuple[dict[Span, Fraction], str]:
    """Of a table's rows, by where each is written, and what they take for granted."""
    if not (table := program.tables.get(name)) or not table.keys:
        return {}, ""
    spans = [row.entry.span for row in table.rows]
    if is_sound and (found := TableChances(Phrases(program)).of(table)):
        return dict(zip(spans, found.rows, strict=True)), plain(found.caption)
    # Rules with errors cannot be run, but plain dice can: a gap is mended by these figures.
    match table.keys[-1].value:
        case tree.Operation(operator="roll", operands=[tree.Literal(value=pool)]):
            with suppress(TooLarge):
                weights = distribution(pool, _DICE_WORK)
                ways, whole = row_chances(table, weights, allow_gaps=True), sum(weights.values())
                return {span: Fraction(ways.get(at, 0), whole) for at, span in enumerate(spans)}, ""
    return {}, ""
