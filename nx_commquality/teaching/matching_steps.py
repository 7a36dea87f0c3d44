"""Worked steps for the comparisons that match communities."""

import numpy as np

from ..comparison.assignment import best_matching
from ..comparison.matching import column_maxima, row_maxima
from ..comparison.overlap import Overlap
from ..model.arrays import Ints
from .blocks import Math
from .contingency import show_table
from .document import Working
from .notation import decimal, label, rows_shown, summed, with_rest


def accuracy(work: Working, overlap: Overlap) -> None:
    """Explain the accuracy."""
    kept = _matching(work, overlap)
    work.step("The share of the nodes that the matching keeps.")
    work.equation("accuracy", "{kept}/{n}", f"{{{kept}}}/{{{overlap.n}}}")
    work.conclude_ratio("accuracy", kept, overlap.n)


def classification_error(work: Working, overlap: Overlap) -> None:
    """Explain the classification error."""
    kept = _matching(work, overlap)
    work.step("All other nodes are misplaced.")
    work.equation("error", "1 - {kept}/{n}", f"1 - {{{kept}}}/{{{overlap.n}}}")
    work.conclude_ratio("error", overlap.n - kept, overlap.n)


def van_dongen(work: Working, overlap: Overlap) -> None:
    """Explain the van Dongen distance."""
    show_table(work, overlap)
    work.step("Add the largest cell of each row, and the largest of each column.")
    R = _add(work, "R", "sum_i max_j n_ij = ", row_maxima(overlap))
    C = _add(work, "C", "sum_j max_i n_ij = ", column_maxima(overlap))
    work.step("The share of the nodes that lie outside those cells.")
    work.equation("D", "1 - {R + C}/{2 * n}", f"1 - {{{R} + {C}}}/{{2 * {overlap.n}}}")
    work.conclude_ratio("D", 2 * overlap.n - R - C, 2 * overlap.n)


def purity(work: Working, overlap: Overlap) -> None:
    """Explain the purity."""
    show_table(work, overlap)
    work.step("Add the largest cell of each column: the majority of that candidate community.")
    C = _add(work, "C", "sum_j max_i n_ij = ", column_maxima(overlap))
    work.step("The share of the nodes that lie in those cells.")
    work.equation("purity", "{C}/{n}", f"{{{C}}}/{{{overlap.n}}}")
    work.conclude_ratio("purity", C, overlap.n)


def _add(work: Working, name: str, formula: str, counts: Ints) -> int:
    work.terms[name] = total = int(counts.sum())
    work.equation(name, formula + summed(counts[counts > 0].tolist(), total))
    return total


def _matching(work: Working, overlap: Overlap) -> int:
    cells = np.sort(best_matching(overlap))
    X, Y = overlap.reference.community_names(), overlap.candidate.community_names()
    rows: list[list[str]] = [["reference", "candidate", Math("n_ij")]]
    for cell in cells[: rows_shown(cells.size)]:
        names = X[overlap.rows[cell]], Y[overlap.columns[cell]]
        rows.append([*map(label, names), decimal(overlap.counts[cell])])
    show_table(work, overlap)
    work.step("Match the communities one to one, so as to keep as many nodes as possible.")
    work.table(with_rest(rows, cells.size), 2)
    return _add(work, "kept", "", overlap.counts[cells])
