"""Comparisons of partitions that are read off the cells of their contingency table."""

import math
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

    See Also
    --------
    plot_contingency : Draws it.
    match_communities : The best cell of each row.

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


def matched_nodes(overlap: Overlap) -> int:
    """Count the nodes that the best one-to-one matching keeps."""
    return int(overlap.counts[best_matching(overlap, break_ties=False)].sum())


def accuracy_of(overlap: Overlap) -> float:
    """Return the share of nodes inside the best matching."""
    return matched_nodes(overlap) / overlap.n


def accuracy(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Clustering accuracy (ACC): the share of nodes that the best one-to-one matching gets right.

    .. math:: \frac{1}{n} \max_{\sigma} \sum_i n_{i, \sigma(i)}

    Of the :math:`n` nodes, :math:`n_{ij}` are in reference community :math:`i` and candidate
    community :math:`j`. The matching :math:`\sigma` gives each community at most one partner.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric. It is 1 - `classification_error`.

    See Also
    --------
    matched_f1 : Weighs each community alike.
    purity : Lets communities share a partner.
    node_table : Names the misplaced nodes.

    Notes
    -----
    The two sides may have different numbers of communities. The nodes of those that are left
    without a partner count as wrong.

    References
    ----------
    Meilă and Heckerman, "An experimental comparison of model-based clustering methods", Machine
    Learning 42, 9-29, 2001. https://doi.org/10.1023/A:1007648401407

    Examples
    --------
    >>> round(cq.accuracy([0, 0, 0, 1, 1, 1], ["b", "b", "c", "c", "a", "a"]), 4)
    0.6667
    """
    return accuracy_of(Overlap.of_partitions(reference, candidate, missing))


def matched_f1_of(overlap: Overlap) -> float:
    """Return the mean F1 of the reference's communities with their partners."""
    f1 = overlap.f1(*overlap.whole)[best_matching(overlap)]
    return math.fsum(f1.tolist()) / int(np.count_nonzero(overlap.row_sizes))


def matched_f1(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Macro-F1 after the best one-to-one matching, as graph-learning papers report it.

    .. math:: \operatorname{mean}_i \frac{2 n_{i, \sigma(i)}}{a_i + b_{\sigma(i)}}

    Reference community :math:`i` has :math:`a_i` nodes, candidate community :math:`j` has
    :math:`b_j`, and they share :math:`n_{ij}`. The matching :math:`\sigma` is that of `accuracy`.
    A reference community with no partner scores 0.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Not symmetric.

    See Also
    --------
    accuracy : Weighs each node alike.
    average_f1 : Lets communities share a partner.

    Notes
    -----
    Several matchings often reach the same accuracy, and the one with the largest F1 counts.
    Where the ties join over about 2,000 communities a side into one sparse tangle, as those of
    unrelated partitions do, that search is skipped and one of them is taken. Either way the
    order of the nodes and the communities changes nothing.

    References
    ----------
    Meilă and Heckerman, "An experimental comparison of model-based clustering methods", Machine
    Learning 42, 9-29, 2001. https://doi.org/10.1023/A:1007648401407

    Examples
    --------
    >>> cq.matched_f1([0, 0, 0, 1, 1, 1], ["b", "b", "c", "c", "a", "a"])
    0.8
    """
    return matched_f1_of(Overlap.of_partitions(reference, candidate, missing))


def classification_error_of(overlap: Overlap) -> float:
    """Return the share of nodes outside the best matching."""
    return (overlap.n - matched_nodes(overlap)) / overlap.n


def classification_error(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The share of nodes that are misplaced under the best one-to-one matching of communities.

    .. math:: 1 - \frac{1}{n} \max_{\sigma} \sum_i n_{i, \sigma(i)}

    Of the :math:`n` nodes, :math:`n_{ij}` are in reference community :math:`i` and candidate
    community :math:`j`. The matching :math:`\sigma` maps the side with fewer communities into the
    other.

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

    See Also
    --------
    accuracy : 1 less this.
    node_table : Names the misplaced nodes.

    Notes
    -----
    clusim's and cdlib's ``classification_error`` is 1 - `purity`, with no matching: 1/6 in the
    example.

    References
    ----------
    Meilă and Heckerman, "An experimental comparison of model-based clustering methods", Machine
    Learning 42, 9-29, 2001. https://doi.org/10.1023/A:1007648401407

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

    Of the :math:`n` nodes, :math:`n_{ij}` are in reference community :math:`i` and candidate
    community :math:`j`.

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

    See Also
    --------
    classification_error : With a one-to-one matching.
    purity : One of its two halves.

    Notes
    -----
    igraph's ``split-join`` distance is the raw count, :math:`2n` times this.

    References
    ----------
    van Dongen, "Performance criteria for graph clustering and Markov cluster experiments", CWI
    report INS-R0012, 2000.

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

    Of the :math:`n` nodes, :math:`n_{ij}` are in reference community :math:`i` and candidate
    community :math:`j`. Swap the arguments for inverse purity.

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

    See Also
    --------
    accuracy : With a one-to-one matching.
    van_dongen : Both directions.

    Notes
    -----
    clusim's ``purity_index`` picks its direction from the numbers of communities.

    References
    ----------
    Zhao and Karypis, "Criterion functions for document clustering", Univ. of Minnesota TR 01-40,
    2001.

    Examples
    --------
    >>> round(cq.purity([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.8333
    """
    return purity_of(Overlap.of_partitions(reference, candidate, missing))


def element_centric_of(overlap: Overlap) -> float:
    """Return the element-centric similarity of two partitions."""
    return clamp(
        (overlap.counts * overlap.agreement(overlap.rows, overlap.columns)).sum() / overlap.n
    )


def element_centric(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Element-centric similarity: how alike each node's two communities are, on average.

    .. math:: \frac{1}{n} \sum_{ij} \frac{n_{ij}^2}{\max(a_i, b_j)}

    Here :math:`n_{ij}` is the `contingency_table` of the :math:`n` nodes, with row sums
    :math:`a_i` and column sums :math:`b_j`. On partitions the paper's random walks come to this,
    whatever their damping.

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

    See Also
    --------
    node_table : With ``runs=``, each node's own term.

    References
    ----------
    Gates, Wood, Hetrick and Ahn, "Element-centric clustering comparison unifies overlaps and
    hierarchy", Sci. Rep. 9, 8574, 2019. https://doi.org/10.1038/s41598-019-44892-y

    Examples
    --------
    >>> round(cq.element_centric([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.5556
    """
    return element_centric_of(Overlap.of_partitions(reference, candidate, missing))
