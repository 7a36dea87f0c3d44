"""The one-to-one matching of communities that keeps the most nodes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..model.arrays import Floats, Ints, Mask, batches, maxima
from ..model.cover import Cover
from .bipartite import components, heaviest_matching, renumbered
from .overlap import Overlap

DENSE_CELLS = 1 << 16  # any table up to this size is solved densely,
MOST_SPARSE = 8  # and any with at most so many cells for each that is not 0
TIED_CELLS = 1 << 22  # the largest table of tied communities whose ties are broken by F1
BLOCK = 128  # small groups of tied communities are solved together, about so many at a time


class Cells(NamedTuple):
    """Some cells of the table. `worth` is the count, plus a fraction that breaks ties."""

    number: Ints
    rows: Ints
    columns: Ints
    worth: Floats

    def only(self, chosen: Ints | Mask | slice) -> Cells:
        """Select some of the cells."""
        return Cells._make(field[chosen] for field in self)

    def renumbered(self) -> tuple[Cells, int, int]:
        """Drop the empty rows and columns; return the height and the width too."""
        rows, columns, height, width = renumbered(self.rows, self.columns)
        return self._replace(rows=rows, columns=columns), height, width


def best_matching(overlap: Overlap, *, break_ties: bool = True) -> Ints:
    """Return the cells of the table that an optimal matching takes.

    Of the matchings that keep equally many nodes, `break_ties` takes the one with the largest sum
    of F1, and of those one that does not depend on the order of the communities.
    """
    counts = overlap.counts
    cells = Cells(np.arange(counts.size), overlap.rows, overlap.columns, counts.astype(float))
    matched: list[Ints] = []
    if break_ties:
        # No sum of these fractions reaches 1, so one node outweighs them all.
        most = min(np.count_nonzero(overlap.row_sizes), np.count_nonzero(overlap.column_sizes))
        cells = cells._replace(worth=counts + overlap.f1(*overlap.whole) / (most + 1))
        cells = _settle(cells, matched, np.greater)
        if cells.number.size:
            rows = overlap.reference.content_ranks.take(cells.rows)
            columns = overlap.candidate.content_ranks.take(cells.columns)
            order = (rows * overlap.candidate.count + columns).argsort()
            cells = cells._replace(rows=rows, columns=columns).only(order)
    cells = _settle(cells, matched, np.greater_equal)
    if cells.number.size:
        matched.append(_solve(cells, counts.take(cells.number), break_ties))
    return np.concatenate(matched) if matched else cells.number


def judged_overlap(reference: Cover, candidate: Cover) -> Overlap:
    """Return the table to match on, without the nodes that the reference leaves out."""
    judged = np.where(reference.covered, np.arange(reference.nodes.size), -1)
    return Overlap(reference, candidate.moved(candidate.nodes, judged))


def placed_memberships(reference: Cover, candidate: Cover) -> Mask:
    """Mark the candidate's memberships whose node is in the matched reference community too."""
    overlap = judged_overlap(reference, candidate)
    cells = best_matching(overlap)
    # A community with no partner gets a number of its own, so that no code below repeats.
    partner = candidate.count + np.arange(reference.count)
    partner[overlap.rows[cells]] = overlap.columns[cells]
    width = candidate.count + reference.count
    expected = reference.member * width + partner.take(reference.community)
    return np.isin(candidate.member * width + candidate.community, expected, assume_unique=True)


def misplaced_nodes(reference: Cover, candidate: Cover) -> Mask:
    """Mark the nodes that both sides hold, but not in a matched pair of communities."""
    misplaced: Mask = reference.covered & candidate.covered
    misplaced[candidate.member[placed_memberships(reference, candidate)]] = False
    return misplaced


def _settle(cells: Cells, matched: list[Ints], beats: np.ufunc) -> Cells:
    """Match each cell that beats the next best of its row plus the next best of its column.

    Swapping it in for those two loses nothing, so an optimum takes it. This settles nearly all
    communities of similar partitions. Return the cells that are still open.
    """
    while size := cells.number.size:
        number, rows, columns, worth = cells
        height, width = int(rows.max()) + 1, int(columns.max()) + 1
        best = np.flatnonzero(worth == maxima(rows, worth, height).take(rows))
        best = best[worth[best] == maxima(columns, worth, width).take(columns[best])]
        for lines, length in ((rows, height), (columns, width)):  # of equals, keep the last
            best = best[best == maxima(lines[best], best, length).take(lines[best])]
        others = worth.copy()
        others[best] = 0
        next_best = maxima(rows, others, height)[rows[best]]
        next_best += maxima(columns, others, width)[columns[best]]
        settled = best[beats(worth[best], next_best)]
        if not settled.size:
            break
        matched.append(number[settled])
        is_open_row, is_open_column = np.ones(height, bool), np.ones(width, bool)
        is_open_row[rows[settled]] = is_open_column[columns[settled]] = False
        cells = cells.only(np.flatnonzero(is_open_row.take(rows) & is_open_column.take(columns)))
        if cells.number.size > 0.9 * size:  # further rounds would cost more than they settle
            break
    return cells


def _solve(cells: Cells, counts: Ints, break_ties: bool) -> Ints:
    """Solve the open cells in general."""
    cells, height, width = cells.renumbered()
    if height * width <= max(DENSE_CELLS, MOST_SPARSE * counts.size):
        return _solve_densely(cells)
    taken, is_usable = heaviest_matching(cells.rows, cells.columns, counts, height, width)
    if not break_ties:
        return cells.number[taken]
    # Every optimum lies in the usable cells, and those fall into groups that can be solved apart.
    usable = cells.only(is_usable)
    groups, row_group, column_group = components(usable.rows, usable.columns, height, width)
    heights, widths = (np.bincount(group, None, groups) for group in (row_group, column_group))
    is_small = heights * widths <= TIED_CELLS
    found = [cells.number[taken[~is_small[row_group[cells.rows[taken]]]]]]
    group = row_group.take(usable.rows)
    order = np.flatnonzero(is_small.take(group))
    order = order[group[order].argsort(kind="stable")]
    usable, starts = usable.only(order), group[order].searchsorted(np.arange(groups + 1))
    for block in batches(np.where(is_small, heights + widths, 0), BLOCK):
        if starts[block.start] < starts[block.stop]:
            found.append(
                _solve_densely(usable.only(slice(starts[block.start], starts[block.stop])))
            )
    return np.concatenate(found)


def _solve_densely(cells: Cells) -> Ints:
    from scipy.optimize import linear_sum_assignment

    cells, height, width = cells.renumbered()
    costs = np.zeros((height, width))
    costs[cells.rows, cells.columns] = -cells.worth
    rows, columns = linear_sum_assignment(costs)
    partner = np.full(height, -1)
    partner[rows] = columns
    taken: Ints = cells.number[partner.take(cells.rows) == cells.columns]
    return taken
