"""Tables, profiles and rosters as grids. They follow the text even while it has errors."""

from itertools import count
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import scathe
from scathe.api import writing
from scathe.api.writing import Grid, Texts
from scathe.diagnostics import errors_in, problem
from scathe.web.editor import guided, language
from scathe.web.editor.places import tab_of, to_units
from scathe.web.pages import page, problems_instead, snapshot, state, typed_values

_ROWS_SHOWN = 100


def add_to(pages: Blueprint) -> None:
    pages.add_url_rule("/grids", view_func=grids)
    pages.add_url_rule("/grids", view_func=change_grid, methods=["POST"])


def grids(error: scathe.ScatheError | None = None) -> str:
    if (program := snapshot().program) is None:
        return problems_instead("grids")
    titles = writing.grid_titles(program.ruleset)
    name = asked if (asked := request.args.get("of", "")) in titles else next(iter(titles), "")
    grid = writing.grid_of(program.ruleset, name) if name else None
    rows = grid.rows if grid else []
    table = grid.name if isinstance(grid, writing.TableGrid) else ""
    chances, caption = writing.chances_of(program, table, is_sound=not snapshot().errors)
    starts = range(0, len(rows), _ROWS_SHOWN)
    first = asked_row if (asked_row := request.args.get("from", 0, int)) in starts else 0
    return page(
        "grids",
        state("grids"),
        titles=titles,
        shown=name,
        grid=grid,
        rows=list(enumerate(rows))[first : first + _ROWS_SHOWN],
        starts=starts,
        first=first,
        chances=chances,
        caption=caption,
        blows=writing.blows(program.ruleset) if _is_idle(program, table) else [],
        is_locked=all(tab.locked for tab in snapshot().tabs),
        error=error,
    )


def _is_idle(program: writing.Program, name: str) -> bool:
    """Whether nothing rolls this table, though a step could with nothing more to say."""
    table, found = program.ruleset.tables.get(name), snapshot().diagnostics
    if not (table and table.roll) or any(slot.value is None for slot in table.inputs):
        return False
    return any(each.code == "unused" and each.span == table.span for each in found)


def change_grid() -> ResponseReturnValue:
    program, name = snapshot().program, request.form["of"]
    try:
        if program is None or name not in writing.grid_titles(program.ruleset):
            raise _moved_on()
        place = _changed(writing.grid_of(program.ruleset, name), name)
    except scathe.ScatheError as error:
        return grids(error), 422
    edit = place and f"{place}&{urlencode({'quietly': 1})}"
    shown = {"of": name, "from": request.args.get("from"), "edit": edit or None}
    return redirect(url_for(".grids", **shown), 303)  # type: ignore[arg-type]


def _changed(grid: Grid, name: str) -> str:
    form, do = request.form, request.form["do"]
    row, column = form.get("row", len(grid.rows), int), form.get("column", 0, int)
    if not (0 <= row <= len(grid.rows) and 0 <= column < len(grid.columns)):
        raise _moved_on()
    old = grid.rows[row] if row < len(grid.rows) else None
    if form.get("was") != (old and old.cells[column]):
        raise _moved_on()
    text = form.get("text", "")
    if do == "set" and old and column == 0 and isinstance(grid, writing.ProfileGrid):
        tab = tab_of(old.span) or abort(400)
        language.rename(tab, to_units(tab.text, old.span.start), writing.name_of(text))
        return urlencode({"file": tab.id, "line": old.span.line})
    if do == "set":
        texts = grid.fill(row, [{column: text.strip()}])
    elif do == "paste":
        texts = grid.paste(row, column, text)
    elif do == "roll" and isinstance(grid, writing.TableGrid):
        blows = [" ".join(each[:2]) for each in writing.blows(grid.ruleset)]
        number, _, blow = text.partition(" ")
        if (number, blow) not in zip(map(str, count()), blows, strict=False):
            raise _moved_on()
        texts = writing.rolled_after(grid.ruleset, grid.name, int(number))
    elif do == "remove" and old:
        texts = grid.remove(row)
    else:
        typed = typed_values()
        texts = grid.fill(
            row, [{at: typed.get(str(at), "").strip() for at in range(len(grid.columns))}]
        )
    _require_readable(texts, name)
    return guided.write(texts)


def _require_readable(texts: Texts, name: str) -> None:
    """A gap or an unknown name can be mended in the grid, but only while there is a grid."""
    found, before = guided.check(texts), snapshot().program
    now = found.program and found.program.ruleset
    if (
        not now
        or name not in writing.grid_titles(now)
        or (before and now.broken - before.ruleset.broken)
    ):
        raise scathe.ScatheError(errors_in(found.diagnostics)[:1] or _moved_on().diagnostics)


def _moved_on() -> scathe.ScatheError:
    return problem("file", "the rules changed meanwhile, so nothing was written", None, "try again")
