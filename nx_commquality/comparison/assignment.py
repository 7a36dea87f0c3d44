"""The one-to-one matching of communities that keeps the most nodes."""

from typing import Any

import numpy as np

from ..model.arrays import Ints, Mask, maxima, number_integers, sums
from ..model.cover import Cover
from .overlap import Overlap

QUADRATIC_LIMIT = 10**7
MOST_SPARSE = 8  # cells of a dense table for each that is not 0


def best_matching(overlap: Overlap) -> Ints:
    """Return the cells of the table that an optimal matching takes."""
    rows, columns, counts = overlap.rows, overlap.columns, overlap.counts
    height, width = overlap.reference.count, overlap.candidate.count
    cells = np.arange(counts.size)
    matched = [cells[:0]]
    while cells.size:
        settled = _dominant(rows, columns, counts, height, width)
        matched.append(cells[settled])
        free_row, free_column = np.ones(height, bool), np.ones(width, bool)
        free_row[rows[settled]] = free_column[columns[settled]] = False
        left = (free_row.take(rows) & free_column.take(columns)).nonzero()[0]
        stalled = left.size > 0.9 * cells.size
        cells, rows, columns, counts = cells[left], rows[left], columns[left], counts[left]
        if stalled:
            matched.append(cells[_solve(rows, columns, counts)])
            break
    return np.concatenate(matched)


def misplaced_nodes(reference: Cover, candidate: Cover) -> Mask:
    """Mark the nodes that both sides hold, but not in a matched pair of communities."""
    overlap = Overlap(reference, candidate)
    cells = best_matching(overlap)
    # A community with no partner gets a number of its own, so that no code below repeats.
    partner = candidate.count + np.arange(reference.count)
    partner[overlap.rows[cells]] = overlap.columns[cells]
    width = candidate.count + reference.count
    expected = reference.member * width + partner.take(reference.community)
    actual = candidate.member * width + candidate.community
    is_placed = np.isin(expected, actual, assume_unique=True)
    misplaced: Mask = reference.covered & candidate.covered
    misplaced[reference.member[is_placed]] = False
    return misplaced


def _dominant(rows: Ints, columns: Ints, counts: Ints, height: int, width: int) -> Ints:
    """Find cells that some optimum takes: those worth their two best rivals together."""
    # Ranks have no ties, so each row and each column has one best cell.
    rank = counts * counts.size + np.arange(counts.size)
    is_best = (maxima(rows, rank, height).take(rows) == rank) & (
        maxima(columns, rank, width).take(columns) == rank
    )
    others, best = np.where(is_best, 0, counts), is_best.nonzero()[0]
    rivals = (
        maxima(rows, others, height)[rows[best]] + maxima(columns, others, width)[columns[best]]
    )
    settled: Ints = best[counts[best] >= rivals]
    return settled


def _solve(rows: Ints, columns: Ints, counts: Ints) -> Ints:
    """Solve what is left in general, and return the cells taken."""
    rows, columns, height, width = _renumbered(rows, columns)
    if height > width:
        rows, columns, height, width = columns, rows, width, height
    if height * width <= MOST_SPARSE * counts.size:
        return _solve_dense(rows, columns, counts, height, width)
    # The sparse solver is quadratic in the communities. Where those are many, counts are small.
    if height * width > QUADRATIC_LIMIT:
        return _by_levels(rows, columns, counts, height, width)
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # Each row gets a spare column, worth nothing, so that a full matching exists.
    spare = np.arange(height)
    costs = counts.max() + 1.0 - np.append(counts, np.zeros(height))
    padded = _graph(np.append(rows, spare), np.append(columns, width + spare), None, costs)
    _, partner = min_weight_full_bipartite_matching(padded)
    return np.flatnonzero(partner[rows] == columns)


def _solve_dense(rows: Ints, columns: Ints, counts: Ints, height: int, width: int) -> Ints:
    from scipy.optimize import linear_sum_assignment

    costs = np.zeros((height, width))
    costs[rows, columns] = -counts
    _, partner = linear_sum_assignment(costs)
    return np.flatnonzero(partner.take(rows) == columns)


def _by_levels(rows: Ints, columns: Ints, counts: Ints, height: int, width: int) -> Ints:
    """The Hungarian method, with one unweighted matching for each level of count.

    Prices on rows and columns rise until they pay for every cell (Kao, Lam, Sung and Ting, 2001).
    An optimum then uses exactly paid cells, and leaves out no row or column that has a price.
    """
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
            by_row, by_column = _vertex_cover(r[top], c[top])
            in_rows[r.take(top[by_row])] = in_columns[c.take(top[by_column])] = True
        untouched = ~(in_rows.take(r) | in_columns.take(c))
        step = level - int(unpaid[untouched].max(initial=falling[cells.size]))
        row_price[in_rows] += step
        column_price[in_columns] += step
        level -= step
    paid = counts == row_price[rows] + column_price[columns]
    choices = [
        np.flatnonzero(paid & (price > 0)) for price in (row_price[rows], column_price[columns])
    ]
    first, second = (cells[_most_cells(rows[cells], columns[cells])] for cells in choices)
    return _better_of(first, second, rows, height + columns, counts, height + width)


def _better_of(first: Ints, second: Ints, u: Ints, v: Ints, counts: Ints, size: int) -> Ints:
    """Merge two matchings: on each path or cycle that they form, keep the heavier one.

    If one holds the priced rows and the other the priced columns, the result holds both
    (Mendelsohn and Dulmage, 1958).
    """
    from scipy.sparse.csgraph import connected_components

    both = np.append(first, second)
    parts, part = connected_components(_graph(u[both], v[both], (size, size)), directed=False)
    in_first, in_second = part.take(u[first]), part.take(u[second])
    first_wins = sums(in_first, counts[first], parts) >= sums(in_second, counts[second], parts)
    kept = first_wins.take(in_first), ~first_wins.take(in_second)
    return np.append(first[kept[0]], second[kept[1]])


def _most_cells(rows: Ints, columns: Ints) -> Ints:
    """Return a matching of as many cells as possible."""
    from scipy.sparse.csgraph import maximum_bipartite_matching

    if not rows.size:
        return rows
    rows, columns, height, width = _renumbered(rows, columns)
    partner = maximum_bipartite_matching(_graph(rows, columns, (height, width)), "column")
    return np.flatnonzero(partner[rows] == columns)


def _vertex_cover(rows: Ints, columns: Ints) -> tuple[Mask, Mask]:
    """Cover the cells with the fewest lines (König): which have their row in it, and column."""
    from scipy.sparse.csgraph import breadth_first_order

    rows, columns, height, width = _renumbered(rows, columns)
    matched = _most_cells(rows, columns)
    # Walk alternating paths from the free rows, which one extra row leads to.
    owner, is_free = np.full(width, height), np.ones(height, bool)
    owner[columns[matched]], is_free[rows[matched]] = rows[matched], False
    free = np.flatnonzero(is_free)
    steps = np.append(rows, np.full(free.size, height)), np.append(owner[columns], free)
    reached = np.zeros(height + 1, bool)
    reached[breadth_first_order(_graph(*steps, (height + 1, height + 1)), height)[0]] = True
    return ~reached[rows], reached[rows]


def _renumbered(rows: Ints, columns: Ints) -> tuple[Ints, Ints, int, int]:
    (rows, row_ids), (columns, column_ids) = number_integers(rows), number_integers(columns)
    return rows, columns, row_ids.size, column_ids.size


def _graph(rows: Ints, columns: Ints, shape: tuple[int, int] | None, values: Any = None) -> Any:
    from scipy.sparse import csr_array

    values = np.ones(rows.size) if values is None else values
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)
