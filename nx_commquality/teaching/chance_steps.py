"""Worked steps for E[I], the mutual information that AMI expects by chance."""

from fractions import Fraction
from itertools import islice, product
from math import comb, exp, lgamma, log

import numpy as np

from ..comparison.chance import expected_cells, expected_mutual_information
from ..comparison.information import mutual_information_of
from ..comparison.overlap import Overlap, distinct_sizes
from .blocks import Math
from .document import Working
from .notation import MAX_DENOMINATOR, MORE, added, decimal, label, over, rows_shown, terms_shown
from .rational import LogSum
from .units import Unit

MAX_EXACT_TERMS = 1000


def show_expectation(work: Working, overlap: Overlap, unit: Unit) -> float:
    """Add the formula of E[I], one cell in full and the sum over all. Return it in nats."""
    work.step(
        "Deal the nodes at random into communities of the same sizes. Of the `C(n, b_j)` ways to "
        "fill column `j`, count those that take `k` nodes from row `i` and the rest from other "
        "rows. So the cell holds `k` nodes with the hypergeometric probability `P_ij(k)`, and on "
        "average it adds `E_ij` to `I`. The term for `k = 0` is 0."
    )
    work.equation("P_ij(k)", "{C(a_i, k) * C(n - a_i, b_j - k)}/{C(n, b_j)}")
    work.equation("E_ij", f"sum_k P_ij(k) * k/n * {unit.log}({{n * k}}/{{a_i * b_j}})")
    a, b = (sizes[sizes > 0].tolist() for sizes in (overlap.row_sizes, overlap.column_sizes))
    count = len(a) * len(b)
    sizes = np.array(list(islice(product(a, b), terms_shown(count))), float)
    cells = np.maximum(expected_cells(sizes[:, 0], sizes[:, 1], overlap.n), 0) / overlap.n
    row, column = (
        label(side.community_names()[np.flatnonzero(side.sizes)[0]])
        for side in (overlap.reference, overlap.candidate)
    )
    work.caption(f"Take the first cell, in row {row} and column {column}.")
    _one_cell(work, unit, a[0], b[0], overlap.n, cells[0])

    nats = (mutual_information_of if overlap.trivial else expected_mutual_information)(overlap)
    work.terms["E[I]"] = unit.amount(nats)
    work.step("Work each cell alike, the empty ones too, and add them row by row.")
    work.equation("E[I]", "sum_ij E_ij", added(map(unit.written, cells), count), unit.written(nats))
    return nats


def exact_expectation(overlap: Overlap) -> LogSum | None:
    """Return E[I] exactly, unless its fractions would take too long."""
    n = overlap.n
    rows, columns = (
        list(zip(*(part.tolist() for part in distinct_sizes(sizes)), strict=True))
        for sizes in (overlap.row_sizes, overlap.column_sizes)
    )
    if sum(min(a, b) for (a, _), (b, _) in product(rows, columns)) > MAX_EXACT_TERMS:
        return None
    terms = []
    for (a, a_times), (b, b_times) in product(rows, columns):
        for k in _possible(a, b, n):
            share = _probability(k, a, b, n) * Fraction(a_times * b_times * k, n)
            terms += [(n, share), (k, share), (a, -share), (b, -share)] if k else []
    return LogSum(terms)


def _one_cell(work: Working, unit: Unit, a: int, b: int, n: int, nats: float) -> None:
    possible = _possible(a, b, n)
    # Of many values, those around the mean hold the probability.
    count = rows_shown(len(possible))
    start = min(max(a * b // n - possible.start - count // 2 + 1, 0), len(possible) - count)
    shown = possible[start : start + count]
    ways = comb(n, b) if _log_comb(n, b) < log(MAX_DENOMINATOR) else None
    gain = f"k/{n} * {unit.log}({n}k/{a * b})"
    rows: list[list[str]] = [[Math("k"), "ways", Math("P_ij(k)"), Math(gain), "product"]]
    products = []
    for k in shown:
        P = _probability(k, a, b, n) if ways else _rough_probability(k, a, b, n)
        information = k / n * log(n * k / (a * b)) if k else 0
        products.append(unit.written(P * information))
        choices = Math(f"C({a}, {k}) * C({n - a}, {b - k})")
        rows.append([decimal(k), choices, over(P, ways), unit.written(information), products[-1]])
    work.say(
        f"It has `a_i = {a}` and `b_j = {b}`, so `k` runs from {possible[0]} to {possible[-1]}, "
        f"and there are `C({n}, {b}){f' = {ways}' if ways else ''}` ways in all."
        + " These are the likeliest values of `k`."
        * (count < len(possible))
    )
    work.table(rows, 2)
    terms = [MORE] * (start > 0) + products + [MORE] * (shown.stop < possible.stop)
    work.equation("E_ij", added(terms, len(terms)), unit.written(nats))


def _possible(a: int, b: int, n: int) -> range:
    return range(max(a + b - n, 0), min(a, b) + 1)


def _probability(k: int, a: int, b: int, n: int) -> Fraction:
    small, large = sorted((a, b))  # the law is symmetric, and this way the numbers are smaller
    return Fraction(comb(large, k) * comb(n - large, small - k), comb(n, small))


def _rough_probability(k: int, a: int, b: int, n: int) -> float:
    return exp(_log_comb(a, k) + _log_comb(n - a, b - k) - _log_comb(n, b))


def _log_comb(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
