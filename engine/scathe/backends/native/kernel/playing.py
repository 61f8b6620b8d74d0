"""What the graph is worth when a `CHOICE` raises the value, a `REPLY` lowers it, and a `MATRIX` has
both at once. No value is below 0, which is what a run that never ends gets at its end.
"""

from scathe.backends.native.kernel.base import PAUSED, Bytes, Control, Floats, Ints
from scathe.backends.native.kernel.components import (
    Components,
    edges_inside,
    ends,
    fetch_rows,
    order,
)
from scathe.backends.native.kernel.graph import (
    CHOICE,
    ENDING,
    MATRIX,
    REPLY,
    ROLL,
    ROUND,
    Graph,
    chances,
    is_chosen,
    kinds,
    new_edge,
    new_node,
    row_ends,
    row_starts,
    targets,
)
from scathe.backends.native.kernel.matrices import (
    find_mixes,
    least_for_rows,
    mixes,
    most_for_columns,
    normalise,
    payoffs,
)
from scathe.backends.native.kernel.solving import PATIENCE, UNIT, Solver

TIE = 1e-9  # answers whose values are this near are as good as each other
NEGLIGIBLE = 1e-10  # a weight in a mix
ESCAPED = 0
HELD = 1  # safe from a wrong ending, but it may never come to any
SURE = 2

lows = Floats()
highs = Floats()
sure = Bytes()
widths = Ints()  # of each matrix, whose cells are its edges


class Play:
    toll = 0.0  # what each round adds
    most_sweeps = 0  # of one component
    is_advancing = 0


def make_space(nodes: int, edges: int) -> None:
    """For those that Python adds."""
    kinds.reserve(nodes)
    row_starts.reserve(nodes)
    row_ends.reserve(nodes)
    widths.reserve(nodes)
    targets.reserve(edges)
    chances.reserve(edges)


def begin_bounds(most: float) -> None:
    lows.reserve(Graph.nodes)
    highs.reserve(Graph.nodes)
    for node in range(Graph.nodes):
        if kinds[node] != ENDING:
            lows[node] = 0.0
            highs[node] = most
    Solver.component = 0
    Solver.sweeps = 0


def mix_at(node: int, is_high: int) -> int:
    """Solve a matrix of its cells' lower or upper bounds. It gives the number of rows."""
    first = row_starts[node]
    cells = row_ends[node] - first
    payoffs.reserve(cells)
    for at in range(cells):
        payoffs[at] = highs[targets[first + at]] if is_high else lows[targets[first + at]]
    find_mixes(cells // widths[node], widths[node])
    Solver.work -= 8 * cells
    return cells // widths[node]


def tighten(node: int) -> float:
    """Bound a node's value by its successors', rounding outward. It gives what that gained."""
    first = row_starts[node]
    end = row_ends[node]
    kind = kinds[node]
    low = lows[targets[first]]
    high = highs[targets[first]]
    if end - first == 1 and kind != ROLL:
        if kind == ROUND and Play.toll > 0.0:
            low = (low + Play.toll) * (1.0 - 3.0 * UNIT)
            high = (high + Play.toll) * (1.0 + 3.0 * UNIT)
    elif kind == CHOICE:
        for edge in range(first + 1, end):
            low = max(low, lows[targets[edge]])
            high = max(high, highs[targets[edge]])
    elif kind == REPLY:
        for edge in range(first + 1, end):
            low = min(low, lows[targets[edge]])
            high = min(high, highs[targets[edge]])
    elif kind == MATRIX:
        low = least_for_rows(mix_at(node, 0), widths[node])
        high = most_for_columns(mix_at(node, 1), widths[node])
    else:
        low *= chances[first]
        high *= chances[first]
        for edge in range(first + 1, end):
            low += chances[edge] * lows[targets[edge]]
            high += chances[edge] * highs[targets[edge]]
        margin = (float(end - first) + Solver.slack + 3.0) * UNIT
        low *= 1.0 - margin
        high *= 1.0 + margin
    gained = max(low - lows[node], 0.0) + max(highs[node] - high, 0.0)
    lows[node] = low if low > lows[node] else lows[node]
    highs[node] = high if high < highs[node] else highs[node]
    Solver.work -= end - first
    return gained


def bound_values() -> int:
    """Interval iteration. The endings' bounds must be set.

    The others are true at every step, so stopping early only leaves them further apart. So does a
    component in which choices can stay for ever, since it holds its upper bounds up.
    """
    last = Solver.work - Control.fuel
    while Solver.component < Components.count:
        if Solver.work < last:
            return PAUSED
        first = ends[Solver.component]
        end = ends[Solver.component + 1]
        fetch_rows(first, end)
        gained = 0.0
        for at in range(first, end if row_ends[order[first]] else first):
            step = tighten(order[at])
            gained = step if step > gained else gained
        Solver.sweeps += 1
        is_spent = Solver.work <= 0 or Solver.sweeps == Play.most_sweeps
        is_settled = gained <= (1e-13 if Solver.sweeps < PATIENCE else 0.0) or is_spent
        if is_settled or (end - first == 1 and not edges_inside(order[first])):
            Solver.component += 1
            Solver.sweeps = 0
    return 0


def standing(node: int, wanting: int) -> int:
    """How sure its successors make a node, for the kind of node that wants to be sure."""
    if kinds[node] == MATRIX:
        return standing_of_matrix(node, wanting)
    least = SURE
    most = ESCAPED
    for edge in range(row_starts[node], row_ends[node]):
        least = min(least, sure[targets[edge]])
        most = max(most, sure[targets[edge]])
    if kinds[node] == wanting:
        return most
    return least if is_chosen(node) or least == ESCAPED else most


def standing_of_matrix(node: int, wanting: int) -> int:
    """To mix all the moves that are safe is enough, if each reply lets one of them advance."""
    columns = widths[node]
    rows = (row_ends[node] - row_starts[node]) // columns
    moves = rows if wanting == CHOICE else columns
    replies = rows + columns - moves
    by_move = columns if wanting == CHOICE else 1
    by_reply = columns + 1 - by_move
    payoffs.reserve(replies)
    for reply in range(replies):
        payoffs[reply] = 0.0
    for move in range(moves):
        first = row_starts[node] + move * by_move
        least = SURE
        for reply in range(replies):
            least = min(least, sure[targets[first + reply * by_reply]])
        for reply in range(replies if least else 0):
            payoffs[reply] = max(payoffs[reply], float(sure[targets[first + reply * by_reply]]))
    least = SURE
    for reply in range(replies):
        least = min(least, int(payoffs[reply]))
    return least


def is_sure_of(value: float, wanting: int, must_end: int) -> int:
    """Whether one kind of choice can keep runs from any ending but those of this value.

    No bound can show that, since rounding keeps it off the value. With `must_end`, it must also
    bring them to an ending, which is the nested fixed point of de Alfaro, Henzinger and Kupferman.
    """
    last = Solver.work - Control.fuel
    sure.reserve(Graph.nodes)
    while Solver.component < Components.count:
        if Solver.work < last:
            return PAUSED
        first = ends[Solver.component]
        end = ends[Solver.component + 1]
        for at in range(first, first if Solver.sweeps else end):
            is_right = kinds[order[at]] != ENDING or lows[order[at]] == value
            sure[order[at]] = SURE * is_right
        Solver.sweeps += 1
        if not row_ends[order[first]]:
            is_done = 1
        elif sift(first, end, wanting):
            is_done = 0
        else:
            is_done = not must_end or turn_about(first, end)
        if is_done:
            Solver.component += 1
            Solver.sweeps = 0
    return sure[0]


def sift(first: int, end: int, wanting: int) -> int:
    """Let go of the nodes that escape or, while advancing, mark those that near an ending."""
    has_changed = 0
    for at in range(first, end):
        node = order[at]
        Solver.work -= row_ends[node] - row_starts[node]
        if sure[node] == (HELD if Play.is_advancing else SURE):
            found = standing(node, wanting)
            if found == (SURE if Play.is_advancing else ESCAPED):
                sure[node] = found
                has_changed = 1
    return has_changed


def turn_about(first: int, end: int) -> int:
    """Begin to advance, or else let go of what has not. It gives whether all that is held has."""
    has_all = Play.is_advancing
    for at in range(first, end):
        if sure[order[at]] == (HELD if Play.is_advancing else SURE):
            sure[order[at]] -= 1
            has_all = 0
    Play.is_advancing = not Play.is_advancing
    return has_all


def follow_best(straying: float, can_stall: int) -> None:
    """Give chances to the edges of each choice: the best share most, and all share `straying`.

    Where acting now and acting later are as good, play must also come to act. Otherwise it might
    wait for ever, and a rule that never acts would seem to lose nothing. A choice's upper bound
    gives way to its stake: how far its worst answer is from its best.
    """
    for node in range(Graph.nodes):
        if is_chosen(node):
            first = row_starts[node]
            end = row_ends[node]
            most = lows[targets[first]]
            least = most
            for edge in range(first, end):
                most = max(most, lows[targets[edge]])
                least = min(least, lows[targets[edge]])
            highs[node] = most - least
            if kinds[node] == MATRIX:
                follow_mixes(node, can_stall)
            else:
                follow_ties(node, most if kinds[node] == CHOICE else least)
            for edge in range(first, end):
                chances[edge] = (1.0 - straying) * chances[edge] + straying / float(end - first)


def follow_ties(node: int, best: float) -> None:
    tied = 0.0
    for edge in range(row_starts[node], row_ends[node]):
        low = lows[targets[edge]]
        chances[edge] = 1.0 if low == best or abs(low - best) <= TIE else 0.0
        tied += chances[edge]
    for edge in range(row_starts[node], row_ends[node]):
        chances[edge] /= tied


def follow_mixes(node: int, can_stall: int) -> None:
    """Where play can stall, every row that is as good by itself is mixed in."""
    rows = mix_at(node, 0)
    columns = widths[node]
    value = least_for_rows(rows, columns)
    for row in range(rows * can_stall):
        worst = value
        for column in range(columns):
            worst = min(worst, payoffs[row * columns + column])
        mixes[row] = 1.0 if worst >= value - TIE else mixes[row]
    for at in range(rows + columns):
        mixes[at] = mixes[at] if mixes[at] > NEGLIGIBLE else 0.0
    normalise(0, rows)
    normalise(rows, rows + columns)
    for at in range(rows * columns):
        chances[row_starts[node] + at] = mixes[at // columns] * mixes[rows + at % columns]


def drop_unused() -> None:
    """Leave each choice only the edges that `follow_best` gave a chance."""
    for node in range(Graph.nodes):
        if is_chosen(node):
            first = Graph.edges
            for edge in range(row_starts[node], row_ends[node]):
                if chances[edge] > 0.0:
                    new_edge(targets[edge], chances[edge])
            row_starts[node] = first
            row_ends[node] = Graph.edges


def fix_replies() -> None:
    """Hold the side that lowers to what the lower bounds advise, so that only one side is left.

    The most that the other can then get is an upper bound, however good the advice was.
    """
    for node in range(Graph.nodes):
        first = row_starts[node]
        if kinds[node] == REPLY:
            best = first
            for edge in range(first, row_ends[node]):
                best = edge if lows[targets[edge]] < lows[targets[best]] else best
            row_starts[node] = best
            row_ends[node] = best + 1
        elif kinds[node] == MATRIX:
            rows = mix_at(node, 0)
            columns = widths[node]
            for at in range(rows, rows + columns):
                mixes[at] = mixes[at] if mixes[at] > NEGLIGIBLE else 0.0
            normalise(rows, rows + columns)
            Solver.slack = max(Solver.slack, float(columns + 1))
            for row in range(rows):
                mixed = new_node(ROLL)
                row_starts[mixed] = Graph.edges
                for column in range(columns):
                    if mixes[rows + column] > 0.0:
                        new_edge(targets[first + row * columns + column], mixes[rows + column])
                row_ends[mixed] = Graph.edges
            kinds[node] = CHOICE
            row_starts[node] = Graph.edges
            for row in range(rows):
                new_edge(Graph.nodes - rows + row, 0.0)
            row_ends[node] = Graph.edges
