"""Worked steps for the Omega index."""

from fractions import Fraction
from itertools import combinations

import numpy as np

from ..comparison.cooccurrence import count_cooccurrence
from ..comparison.overlap import Overlap
from .blocks import Math
from .document import Working
from .notation import added, common_denominator, decimal, label, over, rows_shown, with_rest

GRID_NODES = 12


def omega(work: Working, overlap: Overlap) -> None:
    """Explain the Omega index."""
    n = overlap.n
    X_t, Y_t, agreeing = count_cooccurrence(overlap.reference, overlap.candidate)
    N = sum(X_t)
    used = [t for t, counts in enumerate(zip(X_t, Y_t, strict=True)) if any(counts)]
    X_t, Y_t = (counts[: max(used, default=0) + 1] for counts in (X_t, Y_t))
    work.step(
        f"The `n = {n}` nodes make `N = {N}` pairs. For each, count the communities that hold "
        "both nodes: first in the reference, then in the candidate."
        + f" Here are the pairs of the first {GRID_NODES} nodes."
        * (n > GRID_NODES)
    )
    work.table(_grid(overlap))

    work.step(
        "`X_t` pairs share `t` communities in the reference, and `Y_t` in the candidate. "
        "A pair agrees if its two counts are equal."
    )
    rows: list[list[str]] = [[Math("t"), Math("X_t"), Math("Y_t")]]
    rows += [[*map(decimal, (t, X_t[t], Y_t[t]))] for t in used[: rows_shown(len(used))]]
    work.table(with_rest(rows, len(used)))
    work.equation("agreeing", str(agreeing))

    observed = Fraction(agreeing, N) if N else Fraction(1)
    chance = Fraction(sum(X_t[t] * Y_t[t] for t in used), N * N) if N else Fraction(1)
    o, e = over(observed, common_denominator([], N)), over(chance, common_denominator([], N * N))
    products = added((f"{X_t[t]} * {Y_t[t]}" for t in used), len(used))
    work.step("The share `o` of the pairs that agree, and the share `e` that would by chance.")
    work.equation("o", f"{{agreeing}}/{{N}} = {o}")
    work.equation("e", "sum_t {X_t * Y_t}/{N^2}", f"({products})/{N}^2 = {e}")
    work.step("How far `o` has come from `e` towards 1.")
    work.equation("Omega", "{o - e}/{1 - e}", f"{{{o} - {e}}}/{{1 - {e}}}")
    work.terms |= {"n": n, "N": N, "X_t": X_t, "Y_t": Y_t, "agreeing": agreeing}
    work.terms |= {"o": observed, "e": chance}
    work.conclude_ratio("Omega", observed - chance, 1 - chance)


def _grid(overlap: Overlap) -> list[list[str]]:
    """Set each pair's two counts above the diagonal."""
    first = np.arange(min(overlap.n, GRID_NODES))
    names = list(map(label, overlap.reference.nodes.at(first)))
    homes = (side.matrix()[first] for side in (overlap.reference, overlap.candidate))
    X, Y = ((matrix @ matrix.T).toarray() for matrix in homes)
    rows = [[name, *[""] * (len(names) - 1)] for name in names[:-1]]
    for u, v in combinations(first.tolist(), 2):
        rows[u][v] = f"{X[u, v]},{Y[u, v]}"
    return [["pair", *names[1:]], *rows]
