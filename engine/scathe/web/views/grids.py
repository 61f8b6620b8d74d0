"""Tables, profiles and rosters as grids. They follow the text even while it has errors."""

from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.diagnostics import errors_in, problem
from scathe.editor.texts import Texts
from scathe.editor.writing.grids import (
    CellGrid,
    ProfileGrid,
    SheetGrid,
    TableGrid,
    grid_of,
    grid_titles,
    name_of,
)
from scathe.editor.writing.harm_steps import harm_steps, rolled_after
from scathe.editor.writing.row_chances import chances_of
from scathe.web.editor import guided
from scathe.web.editor.places import tab_of, to_units
from scathe.web.pages import page, problems_instead, snapshot, typed_values

_ROWS_SHOWN = 100


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/grids", view_func=grids)
    pages.add_url_rule("/grids", view_func=change_grid, methods=["POST"])


def grids(error: scathe.ScatheError | None = None) -> str:
    if (program := snapshot().inspection.program) is None:
        return problems_instead("grids")
    titles = grid_titles(program.ruleset)
    name = asked if (asked := request.args.get("of", "")) in titles else next(iter(titles), "")
    grid = grid_of(program.ruleset, name) if name else None
    rows = grid.rows if grid else []
    table = grid.name if isinstance(grid, TableGrid) else ""
    chances, caption = chances_of(program, table, is_sound=not snapshot().errors)
    starts = range(0, len(rows), _ROWS_SHOWN)
    first = asked_row if (asked_row := request.args.get("from", 0, int)) in starts else 0
    return page(
        "grids",
        titles=titles,
        shown=name,
        grid=grid,
        rows=list(enumerate(rows))[first : first + _ROWS_SHOWN],
        starts=starts,
        first=first,
        chances=chances,
        caption=caption,
        harms=harm_steps(program.ruleset) if _is_idle(grid) else [],
        is_locked=all(tab.locked for tab in snapshot().tabs),
        error=error,
    )


def _is_idle(grid: CellGrid | None) -> bool:
    """Whether it is a table that nothing rolls, though a step could with nothing more to say."""
    table = grid.ruleset.tables.get(grid.name) if isinstance(grid, TableGrid) else None
    if not (table and table.roll) or any(slot.value is None for slot in table.inputs):
        return False
    return any(each.code == "unused" and each.span == table.span for each in snapshot().diagnostics)


def change_grid() -> ResponseReturnValue:
    program, name = snapshot().inspection.program, request.form["of"]
    try:
        if program is None or name not in grid_titles(program.ruleset):
            raise _moved_on()
        place = _changed(grid_of(program.ruleset, name), name)
    except scathe.ScatheError as error:
        return grids(error), 422
    edit = place and f"{place}&{urlencode({'quietly': 1})}"
    shown = {"of": name, "from": request.args.get("from"), "edit": edit or None}
    return redirect(url_for(".grids", **shown), 303)  # type: ignore[arg-type]


def _changed(grid: CellGrid, name: str) -> str:
    form, do = request.form, request.form["do"]
    row, column = form.get("row", len(grid.rows), int), form.get("column", 0, int)
    if not (0 <= row <= len(grid.rows) and 0 <= column < len(grid.columns)):
        raise _moved_on()
    old = grid.rows[row] if row < len(grid.rows) else None
    if form.get("was") != (old and old.cells[column]):
        raise _moved_on()
    text = form.get("text", "")
    if do == "set" and old and column == 0 and isinstance(grid, ProfileGrid):
        tab = tab_of(old.span) or abort(400)
        guided.rename(tab, to_units(tab.text, old.span.start), name_of(text))
        return urlencode({"file": tab.id, "line": old.span.line})
    if do == "set":
        texts = _with_cell(grid, row, column, text.strip())
    elif do == "paste":
        texts = grid.paste(row, column, text)
    elif do == "roll" and isinstance(grid, TableGrid):
        harms = [f"{at} {h.action} {h.step}" for at, h in enumerate(harm_steps(grid.ruleset))]
        if text not in harms:
            raise _moved_on()
        texts = rolled_after(grid.ruleset, grid.name, harms.index(text))
    elif do == "remove" and old:
        texts = grid.remove(row)
    else:
        typed, columns = typed_values(), range(len(grid.columns))
        texts = grid.fill(row, [{at: typed.get(str(at), "").strip() for at in columns}])
    _require_readable(texts, name)
    return guided.write(texts)


def _with_cell(grid: CellGrid, row: int, column: int, text: str) -> Texts:
    """A row's new name is followed into the rules, unless they have errors to mend first."""
    if isinstance(grid, SheetGrid) and row < len(grid.rows) and not snapshot().errors:
        was, new = grid.profile_at(grid.rows[row], column), name_of(text)
        if was and was != new:
            return grid.named(row, column, text, guided.row_renamed(was, new))
    return grid.fill(row, [{column: text}])


def _require_readable(texts: Texts, name: str) -> None:
    """A gap or an unknown name can be mended in the grid, but only while there is a grid."""
    found, before = guided.check(texts), snapshot().inspection.program
    now = found.program and found.program.ruleset
    if not now or name not in grid_titles(now) or (before and now.broken - before.ruleset.broken):
        raise scathe.ScatheError(errors_in(found.diagnostics)[:1] or _moved_on().diagnostics)


def _moved_on() -> scathe.ScatheError:
    return problem("file", "the rules changed meanwhile, so nothing was written", None, "try again")
