"""Comparisons that match each community with its counterpart."""

from typing import Any

import numpy as np

from ..inputs.communities import Communities
from ..model.arrays import Ints, maxima
from ..model.numerics import clamp
from .assignment import best_matching
from .overlap import Overlap
from .scope import Missing


def contingency_table(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> Any:
    """Count the nodes that each reference community shares with each candidate community.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    scipy.sparse.csr_array
        Integers, with a row for each reference community and a column for each candidate
        community, in the order given; labels come in the order in which they first appear.

    Examples
    --------
    >>> cq.contingency_table([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]).toarray()
    array([[2, 1, 0],
           [0, 1, 2]])
    """
    return Overlap.of_partitions(reference, candidate, missing).in_given_order().table()


def row_maxima(overlap: Overlap) -> Ints:
    """Return each reference community's largest intersection."""
    return maxima(overlap.rows, overlap.counts, overlap.reference.count)


def column_maxima(overlap: Overlap) -> Ints:
    """Return each candidate community's largest intersection."""
    return maxima(overlap.columns, overlap.counts, overlap.candidate.count)


def classification_error_of(overlap: Overlap) -> float:
    """Return the share of nodes outside the best matching."""
    return (overlap.n - int(overlap.counts[best_matching(overlap)].sum())) / overlap.n


def classification_error(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The share of nodes that are misplaced under the best one-to-one matching of communities.

    .. math:: 1 - \frac{1}{n} \max_{\sigma} \sum_i n_{i, \sigma(i)}

    Here :math:`n_{ij}` is the `contingency_table`, and :math:`\sigma` maps the side with fewer
    communities into the other.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; **lower** is better. Symmetric.

    Notes
    -----
    clusim's and cdlib's ``classification_error`` is 1 - `purity`, with no matching: 1/6 in the
    example.

    References
    ----------
    Meilă and Heckerman, "An experimental comparison of model-based clustering methods", 2001.

    Examples
    --------
    >>> round(cq.classification_error([{0, 1, 2, 3, 4}, {5}], [{0, 1, 2}, {3, 4, 5}]), 4)
    0.3333
    """
    return classification_error_of(Overlap.of_partitions(reference, candidate, missing))


def van_dongen_of(overlap: Overlap) -> float:
    """Return the split-join distance over 2n."""
    kept = int(row_maxima(overlap).sum() + column_maxima(overlap).sum())
    return (2 * overlap.n - kept) / (2 * overlap.n)


def van_dongen(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The normalised van Dongen distance: the nodes outside each community's best match.

    .. math:: 1 - \frac{1}{2n} \Big( \sum_i \max_j n_{ij} + \sum_j \max_i n_{ij} \Big)

    Here :math:`n_{ij}` is the `contingency_table`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; **lower** is better. Symmetric, and at most the `classification_error`.

    Notes
    -----
    igraph's ``split-join`` distance is the raw count, :math:`2n` times this.

    References
    ----------
    van Dongen, "Performance criteria for graph clustering and Markov cluster experiments", 2000.

    Examples
    --------
    >>> cq.van_dongen([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}])
    0.25
    """
    return van_dongen_of(Overlap.of_partitions(reference, candidate, missing))


def purity_of(overlap: Overlap) -> float:
    """Return the share of nodes in their candidate community's majority."""
    return int(column_maxima(overlap).sum()) / overlap.n


def purity(reference: Communities, candidate: Communities, *, missing: Missing = "raise") -> float:
    r"""Purity: the share of nodes that agree with the majority of their candidate community.

    .. math:: \frac{1}{n} \sum_j \max_i n_{ij}

    Here :math:`n_{ij}` is the `contingency_table`. Swap the arguments for inverse purity.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better, but singletons always score 1. Not symmetric.

    Notes
    -----
    clusim's ``purity_index`` picks its direction from the numbers of communities.

    References
    ----------
    Zhao and Karypis, "Criterion functions for document clustering", 2001.

    Examples
    --------
    >>> round(cq.purity([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.8333
    """
    return purity_of(Overlap.of_partitions(reference, candidate, missing))


def element_centric_of(overlap: Overlap) -> float:
    """Return the element-centric similarity of two partitions."""
    larger = np.maximum(overlap.row_sizes[overlap.rows], overlap.column_sizes[overlap.columns])
    return clamp((overlap.counts * (overlap.counts / larger)).sum() / overlap.n)


def element_centric(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Element-centric similarity: how alike each node's two communities are, on average.

    .. math:: \frac{1}{n} \sum_{ij} \frac{n_{ij}^2}{\max(a_i, b_j)}

    Here :math:`n_{ij}` is the `contingency_table`, with row sums :math:`a_i` and column sums
    :math:`b_j`. On partitions the paper's random walks come to this, whatever their damping.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric.

    References
    ----------
    Gates, Wood, Hetrick and Ahn, "Element-centric clustering comparison unifies overlaps and
    hierarchy", 2019.

    Examples
    --------
    >>> round(cq.element_centric([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.5556
    """
    return element_centric_of(Overlap.of_partitions(reference, candidate, missing))
