"""Matchings in a large sparse table of small whole numbers. A cell is an edge, row to column."""

from typing import Any

import numpy as np

from ..model.arrays import Ints, Mask, number_integers, sums


def heaviest_matching(
    rows: Ints, columns: Ints, counts: Ints, height: int, width: int
) -> tuple[Ints, Mask]:
    """Return the cells of a heaviest matching, and mark those that any heaviest one may use.

    This is the Hungarian method, with one unweighted matching for each level of count (Kao, Lam,
    Sung and Ting, 2001). Prices on rows and columns rise until they pay for every cell. An optimum
    then uses exactly paid cells, and leaves out no row or column that has a price.
    """
    if counts.min() == counts.max():
        return _largest_matching(rows, columns), np.ones(counts.size, bool)
    row_price, column_price = np.zeros(height, np.int64), np.zeros(width, np.int64)
    heaviest = np.argsort(-counts, kind="stable")
    falling = np.append(counts[heaviest], 0)
    level = int(falling[0])
    while level:
        cells = heaviest[: falling.size - falling[::-1].searchsorted(level)]
        r, c = rows[cells], columns[cells]
        unpaid = counts[cells] - row_price[r] - column_price[c]
        in_rows, in_columns = np.zeros(height, bool), np.zeros(width, bool)
        if (top := np.flatnonzero(unpaid == level)).size:
            by_row = _vertex_cover(r[top], c[top])
            in_rows[r.take(top[by_row])] = in_columns[c.take(top[~by_row])] = True
        untouched = ~(in_rows.take(r) | in_columns.take(c))
        step = level - int(unpaid[untouched].max(initial=falling[cells.size]))
        row_price[in_rows] += step
        column_price[in_columns] += step
        level -= step
    is_paid = counts == row_price[rows] + column_price[columns]
    choices = [
        np.flatnonzero(is_paid & (price > 0)) for price in (row_price[rows], column_price[columns])
    ]
    first, second = (cells[_largest_matching(rows[cells], columns[cells])] for cells in choices)
    # One matching holds the priced rows and the other the priced columns. Keeping the heavier on
    # each path or cycle that they form holds both (Mendelsohn and Dulmage, 1958).
    both = np.append(first, second)
    parts, part, _ = components(rows[both], columns[both], height, width)
    in_first, in_second = part.take(rows[first]), part.take(rows[second])
    first_wins = sums(in_first, counts[first], parts) >= sums(in_second, counts[second], parts)
    return np.append(first[first_wins[in_first]], second[~first_wins[in_second]]), is_paid


def components(rows: Ints, columns: Ints, height: int, width: int) -> tuple[int, Ints, Ints]:
    """Return the number of connected groups, the group of each row, and that of each column."""
    from scipy.sparse.csgraph import connected_components

    count, group = connected_components(_graph(rows, height + columns, height + width), False)
    group = group.astype(np.int64)
    return count, group[:height], group[height:]


def _largest_matching(rows: Ints, columns: Ints) -> Ints:
    """Return a matching of as many cells as possible, as a maximum flow.

    SciPy's `maximum_bipartite_matching` can take minutes on a shuffled grid, and Dinic's method
    on shuffled cycles. Numbered so that neighbours are near each other, neither shape is slow.
    """
    from scipy.sparse.csgraph import maximum_flow, reverse_cuthill_mckee

    if not rows.size:
        return rows
    rows, columns, height, width = renumbered(rows, columns)
    size = height + width
    ends = np.append(rows, height + columns)
    order = reverse_cuthill_mckee(_graph(ends, np.roll(ends, rows.size), size), symmetric_mode=True)
    number = np.empty(size, np.int32)
    number[order] = np.arange(size, dtype=np.int32)
    u, v, source, sink = number.take(rows), number.take(height + columns), size, size + 1
    tails = np.concatenate([u, np.full(height, source), number[height:]])
    heads = np.concatenate([v, number[:height], np.full(width, sink)])
    flow = maximum_flow(_graph(tails, heads, size + 2), source, sink, method="dinic").flow.tocoo()
    used = flow.data > 0
    partner = np.full(size + 2, -1)
    partner[flow.row[used]] = flow.col[used]
    return np.flatnonzero(partner.take(u) == v)


def _vertex_cover(rows: Ints, columns: Ints) -> Mask:
    """Cover the cells with the fewest lines (König): mark those covered by row, not by column."""
    from scipy.sparse.csgraph import breadth_first_order

    rows, columns, height, width = renumbered(rows, columns)
    matched = _largest_matching(rows, columns)
    # Walk alternating paths from the free rows, which one extra row leads to.
    owner, is_free = np.full(width, height), np.ones(height, bool)
    owner[columns[matched]], is_free[rows[matched]] = rows[matched], False
    free = np.flatnonzero(is_free)
    steps = np.append(rows, np.full(free.size, height)), np.append(owner[columns], free)
    reached = np.zeros(height + 1, bool)
    reached[breadth_first_order(_graph(*steps, height + 1), height)[0]] = True
    by_row: Mask = ~reached[rows]
    return by_row


def renumbered(rows: Ints, columns: Ints) -> tuple[Ints, Ints, int, int]:
    """Drop the empty rows and columns; return the height and the width too."""
    (rows, row_ids), (columns, column_ids) = number_integers(rows), number_integers(columns)
    return rows, columns, row_ids.size, column_ids.size


def _graph(tails: Ints, heads: Ints, size: int) -> Any:
    from scipy.sparse import csr_array

    ends = tails.astype(np.int32), heads.astype(np.int32)
    return csr_array((np.ones(tails.size, np.int32), ends), (size, size))
