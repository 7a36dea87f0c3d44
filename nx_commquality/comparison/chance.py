"""The mutual information that two partitions have by chance, given their community sizes."""

import numpy as np

from ..model.arrays import Floats
from .overlap import Overlap, distinct_sizes

TAIL = 45.0  # each neglected tail holds less than exp(-45) = 3e-20 of the probability
BATCH = 1 << 15


def expected_mutual_information(overlap: Overlap) -> float:
    """Return E[I] over all ways to deal the nodes into communities of these sizes.

    Each cell is then hypergeometric, and depends only on the sizes of its row and its column.
    So the sum runs over pairs of distinct sizes.
    """
    n = overlap.n
    (a, a_times), (b, b_times) = map(distinct_sizes, (overlap.row_sizes, overlap.column_sizes))
    total = 0.0
    step = max(BATCH // b.size, 1)
    for start in range(0, a.size, step):
        rows = slice(start, start + step)
        times = np.outer(a_times[rows], b_times).ravel()
        pairs = a[rows].repeat(b.size).astype(float), np.tile(b, a[rows].size).astype(float)
        total += float((times * expected_cells(*pairs, n)).sum())
    return total / n


def expected_cells(a: Floats, b: Floats, n: int) -> Floats:
    """Return E[k ln(k / mean)] for the cell k of each row size a and column size b."""
    mean = a * b / n
    reach = _reach(mean * (n - a) / n * (n - b) / max(n - 1, 1))
    fewest, most = np.maximum(a + b - n, 0), np.minimum(a, b)
    below, above = np.ceil(mean - reach), np.floor(mean + reach)
    low = np.maximum(below, fewest)
    width = np.minimum(above, most) - low + 1
    result = np.empty(a.size)
    # Cells of like width go together. Past its own width a cell only gains true terms.
    order = np.argsort(-width)
    while order.size:
        steps = int(width[order[0]])
        cells, order = np.split(order, [max(BATCH // steps, 1)])
        k = low[cells] + np.arange(steps)[:, None]
        # P(k) / P(k - 1) is a ratio of small products, so no factorial is needed.
        odds = (a[cells] + 1 - k) * (b[cells] + 1 - k)
        odds[1:] /= k[1:] * (k[1:] + (n - a[cells] - b[cells]))
        odds[0] = 1
        odds = odds.cumprod(0)
        terms = k * np.log(np.maximum(k, 1) / mean[cells])
        result[cells] = (odds * terms).sum(0) / odds.sum(0)
    return result


def _reach(variance: Floats) -> Floats:
    """Return how far from its mean a hypergeometric must be followed.

    It is a sum of independent coin flips (Vatutin and Mikhailov, 1982), so Bennett's inequality
    bounds its tails. Newton's steps from Bernstein's looser bound never fall below Bennett's.
    """
    variance = np.maximum(variance, 1e-30)
    reach: Floats = TAIL / 3 + np.sqrt(TAIL**2 / 9 + 2 * TAIL * variance)
    for _ in range(2):
        reach = (TAIL + reach) / np.log1p(reach / variance) - variance
    return reach
