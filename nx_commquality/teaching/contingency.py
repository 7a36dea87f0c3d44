"""The contingency table: the first step of every comparison, and what `table=` gives."""

from typing import Any

import numpy as np

from ..comparison.overlap import Overlap
from ..inputs.kinds import SPARSE, is_a
from ..model.arrays import Ints
from ..model.cover import Cover, Names
from ..model.errors import InvalidCommunities, brief
from ..model.nodes import NodeIndex
from .blocks import Math
from .document import Working
from .notation import MORE, decimal, label, rows_shown, with_rest

MAX_NODES = 10**7
SHAPE = "Give rows of one length, with whole numbers of 0 or more, as in [[2, 1, 0], [0, 1, 2]]."


def show_table(work: Working, overlap: Overlap) -> None:
    """Add the step that shows the table with its sums."""
    X, Y = overlap.reference.community_names(), overlap.candidate.community_names()
    a, b = overlap.row_sizes, overlap.column_sizes
    all_rows, all_columns = np.flatnonzero(a), np.flatnonzero(b)
    rows, columns = (found[: rows_shown(found.size)] for found in (all_rows, all_columns))
    more = [MORE] * (all_columns.size > columns.size)
    table = [[Math("n_ij"), *(label(Y[j]) for j in columns), *more, Math("a_i")]]
    for i, counts in zip(rows, overlap.table()[rows][:, columns].toarray(), strict=True):
        table.append([label(X[i]), *map(decimal, counts), *more, decimal(a[i])])
    sums = [Math("b_j"), *map(decimal, b[columns]), *more, decimal(overlap.n)]
    work.step(
        f"The contingency table of the `n = {overlap.n}` nodes. `n_ij` of them are in community "
        "`i` of the reference (a row) and in community `j` of the candidate (a column)."
    )
    work.table([*with_rest(table, all_rows.size), sums])
    cells = zip(overlap.rows.tolist(), overlap.columns.tolist(), strict=True)
    n_ij = dict(zip(cells, overlap.counts.tolist(), strict=True))
    work.terms |= {"n": overlap.n, "n_ij": n_ij, "a_i": a.tolist(), "b_j": b.tolist()}


def read_table(table: Any) -> Overlap:
    """Return two partitions that have this table. A DataFrame's labels name their communities."""
    if is_a(table, "pandas.DataFrame") and any(
        str(name).lower() in ("all", "total") for axis in table.axes for name in axis[-1:]
    ):
        raise InvalidCommunities("table= ends in its totals.", "Leave them out, or rename them.")
    cells = _cells(table)
    counts = cells.data
    if (is_bad := ~(counts >= 0) | (counts != np.floor(counts))).any():
        raise InvalidCommunities(f"table= holds {brief(counts[is_bad][0])}.", SHAPE)
    if not 0 < (n := counts.sum()) <= MAX_NODES:
        raise InvalidCommunities(f"table= must count 1 to {MAX_NODES:,} nodes, not {n:,.0f}.")
    names = table.axes if is_a(table, "pandas.DataFrame") else map(range, cells.shape)
    nodes = NodeIndex(np.arange(int(n)))

    def side(positions: Ints, names: Any) -> Cover:
        labels = positions.astype(np.int64).repeat(counts.astype(np.int64))
        return Cover(nodes, None, labels, Names(list(names)))

    return Overlap(*map(side, (cells.row, cells.col), names))


def _cells(table: Any) -> Any:
    from scipy.sparse import coo_array

    try:
        if is_a(table, *SPARSE):
            numbers = table.astype(float)
        else:
            numbers = np.ma.asarray(table, float).filled(np.nan)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(0)
    if numbers.ndim != 2:
        raise InvalidCommunities("table= is not a table of numbers.", SHAPE)
    return coo_array(numbers)
