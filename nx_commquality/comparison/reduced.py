"""Reduced mutual information, which pays for describing the contingency table."""

import math
from typing import Any

import numpy as np

from ..inputs.communities import Communities
from ..model.arrays import Floats, Ints
from ..model.numerics import clamp
from .overlap import Overlap, distinct_sizes
from .scope import Missing


def reduced_mutual_information_of(overlap: Overlap) -> float:
    """Return the nats that the candidate saves, over those that the reference itself saves."""
    q = int(np.count_nonzero(overlap.row_sizes))
    if overlap.identical or q in (1, overlap.n):
        return float(overlap.identical)
    alone = code_length(np.array([overlap.n]), overlap.row_sizes, q)
    given_candidate = code_length(overlap.column_sizes, overlap.counts, q)
    given_itself = q * math.log(q)
    return clamp((alone - given_candidate) / (alone - given_itself), -math.inf)


def reduced_mutual_information(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Reduced mutual information, in its Dirichlet-multinomial form, normalised.

    .. math:: \frac{L(X) - L(X \mid Y)}{L(X) - L(X \mid X)}

    :math:`L(X \mid Y)` is the length of the shortest Dirichlet-multinomial code for the reference
    :math:`X` that draws on the candidate :math:`Y`, over all concentrations :math:`\alpha`.
    :math:`L(X)` draws on nothing. The length includes the cost of the contingency table, which
    plain mutual information leaves out, so splitting communities earns nothing.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        At most 1; higher is better. Not symmetric. Unrelated partitions score about 0, and it
        can be negative.

    See Also
    --------
    ami : Subtracts the chance level instead.

    Notes
    -----
    The authors' package, clustering-mi, takes ``(candidate, reference)``. It confines
    :math:`\alpha` to :math:`[10^{-4}, 10^4]`, while here the limits 0 and :math:`\infty` count
    too, so the two can differ from the fourth digit.

    References
    ----------
    Jerdee, Kirkley and Newman, "Mutual information and the encoding of contingency tables",
    arXiv:2405.05393, 2024.

    Examples
    --------
    >>> cq.reduced_mutual_information([{0, 1, 2}, {3, 4, 5}], [{0}, {1}, {2}, {3}, {4}, {5}])
    0.0
    """
    return reduced_mutual_information_of(Overlap.of_partitions(reference, candidate, missing))


def code_length(group_sizes: Ints, cell_sizes: Ints, q: int) -> float:
    """Return the fewest nats for labels of q kinds, coded group by group, over all alpha."""
    groups, cells = distinct_sizes(group_sizes), distinct_sizes(cell_sizes)
    uniform = int(group_sizes.sum()) * math.log(q)  # the limit of a huge alpha
    if cells[1].sum() == groups[1].sum():
        return int(groups[1].sum()) * math.log(q)  # pure groups: the limit of a tiny alpha wins
    # The length need not be convex in ln(alpha), so scan widely and then zoom in.
    best, grid = 0.0, np.linspace(-45, 35, 161)
    for _ in range(8):
        alpha = np.exp(grid)
        excess = _log_rising(*groups, q * alpha) - _log_rising(*cells, alpha)
        best, centre, step = min(best, excess.min()), grid[excess.argmin()], grid[1] - grid[0]
        grid = np.linspace(centre - step, centre + step, 17)
    return uniform + float(best)


def _log_rising(sizes: Ints, times: Ints, alphas: Floats) -> Floats:
    """Sum ln(alpha (alpha + 1) ... (alpha + t - 1) / alpha^t) over the sizes t, per alpha."""
    from scipy.special import gammaln

    def stirling_rest(x: Floats) -> Any:
        return (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x

    t, alpha = sizes.astype(float), alphas[:, None]
    direct = gammaln(alpha + t) - gammaln(alpha) - t * np.log(alpha)
    # For a large alpha that difference cancels, so Stirling's series takes over.
    series = (alpha + t - 0.5) * np.log1p(t / alpha) - t
    series += stirling_rest(alpha + t) - stirling_rest(alpha)
    result: Floats = np.where(alpha < 100, direct, series) @ times
    return result
