"""Comparisons that ask, of each pair of nodes, whether the two partitions agree."""

import math
from typing import NamedTuple

from ..inputs.communities import Communities
from .overlap import Overlap, PairCounts
from .scope import Missing


class Wallace(NamedTuple):
    """Wallace's two indices."""

    W_I: float
    """The share of the reference's pairs that the candidate keeps together."""
    W_II: float
    """The share of the candidate's pairs that are together in the reference."""


def pair_counts(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> PairCounts:
    """Count the pairs of nodes that are together in both partitions, in one, or in neither.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    PairCounts
        A named tuple of integers: ``a11`` pairs are together in both, ``a10`` in the reference
        only, ``a01`` in the candidate only and ``a00`` in neither.

    See Also
    --------
    ari, rand_index, jaccard_index, wallace : Made of these counts.

    Notes
    -----
    scikit-learn's ``pair_confusion_matrix`` counts ordered pairs, so twice as many.

    Examples
    --------
    >>> cq.pair_counts([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}])
    PairCounts(a11=2, a10=4, a01=1, a00=8)
    """
    return Overlap.of_partitions(reference, candidate, missing).pair_counts


def wallace_of(overlap: Overlap) -> Wallace:
    """Return Wallace's two indices."""
    a11, a10, a01, _ = overlap.pair_counts
    return Wallace(overlap.ratio(a11, a11 + a10), overlap.ratio(a11, a11 + a01))


def wallace(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> Wallace:
    r"""Wallace's two indices: the recall and the precision of pairs.

    .. math:: W_I = \frac{a_{11}}{a_{11} + a_{10}}, \qquad W_{II} = \frac{a_{11}}{a_{11} + a_{01}}

    Of the pairs of nodes, :math:`a_{11}` are together in both partitions, :math:`a_{10}` in the
    reference only, :math:`a_{01}` in the candidate only: the `pair_counts`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    Wallace
        A named pair ``W_I, W_II``, each from 0 to 1; higher is better. Swapping the
        arguments swaps them.

    See Also
    --------
    mean_wallace, fowlkes_mallows : Its two means.

    References
    ----------
    Wallace, "A method for comparing two hierarchical clusterings: comment", JASA 78, 569-576,
    1983.

    Examples
    --------
    >>> cq.wallace([{0, 1, 2, 3}], [{0, 1, 2}, {3}])
    Wallace(W_I=0.5, W_II=1.0)
    """
    return wallace_of(Overlap.of_partitions(reference, candidate, missing))


def mean_wallace_of(overlap: Overlap) -> float:
    """Return the arithmetic mean of Wallace's indices."""
    return sum(wallace_of(overlap)) / 2


def mean_wallace(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The arithmetic mean of the two `wallace` indices, also known as Kulczynski's index.

    .. math:: \frac{W_I + W_{II}}{2}

    :math:`W_I` is the share of the reference's pairs that the candidate keeps together, and
    :math:`W_{II}` the share of the candidate's pairs that are together in the reference.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric, and not corrected for chance.

    See Also
    --------
    fowlkes_mallows : The geometric mean.

    References
    ----------
    Wallace, "A method for comparing two hierarchical clusterings: comment", JASA 78, 569-576,
    1983.

    Examples
    --------
    >>> cq.mean_wallace([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}])
    0.5
    """
    return mean_wallace_of(Overlap.of_partitions(reference, candidate, missing))


def fowlkes_mallows_of(overlap: Overlap) -> float:
    """Return the geometric mean of Wallace's indices."""
    return math.sqrt(math.prod(wallace_of(overlap)))


def fowlkes_mallows(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The Fowlkes-Mallows index: the geometric mean of the two `wallace` indices.

    .. math:: \sqrt{W_I W_{II}}

    :math:`W_I` is the share of the reference's pairs that the candidate keeps together, and
    :math:`W_{II}` the share of the candidate's pairs that are together in the reference.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric, and not corrected for chance.

    See Also
    --------
    mean_wallace : The arithmetic mean.

    Notes
    -----
    Two equal partitions into singletons score 1 here, and 0 in scikit-learn.

    References
    ----------
    Fowlkes and Mallows, "A method for comparing two hierarchical clusterings", JASA 78, 553-569,
    1983. https://doi.org/10.1080/01621459.1983.10478008

    Examples
    --------
    >>> round(cq.fowlkes_mallows([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.4714
    """
    return fowlkes_mallows_of(Overlap.of_partitions(reference, candidate, missing))


def rand_index_of(overlap: Overlap) -> float:
    """Return the share of pairs on which the partitions agree."""
    a11, a10, a01, a00 = overlap.pair_counts
    return overlap.ratio(a11 + a00, a11 + a10 + a01 + a00)


def rand_index(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The Rand index: the share of node pairs on which the two partitions agree.

    .. math:: \frac{a_{11} + a_{00}}{a_{11} + a_{10} + a_{01} + a_{00}}

    Of the pairs of nodes, :math:`a_{11}` are together in both partitions, :math:`a_{10}` in the
    reference only, :math:`a_{01}` in the candidate only and :math:`a_{00}` in neither: the
    `pair_counts`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric. With many communities even random
        partitions score near 1, which `ari` corrects.

    See Also
    --------
    ari : Corrected for chance.
    jaccard_index : Without the pairs that are apart in both.

    References
    ----------
    Rand, "Objective criteria for the evaluation of clustering methods", JASA 66, 846-850, 1971.
    https://doi.org/10.1080/01621459.1971.10482356

    Examples
    --------
    >>> round(cq.rand_index([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.6667
    """
    return rand_index_of(Overlap.of_partitions(reference, candidate, missing))


def ari_of(overlap: Overlap) -> float:
    """Return the adjusted Rand index, with top and bottom times 2N to stay in integers."""
    a11, a10, a01, a00 = overlap.pair_counts
    N, reference, candidate = a11 + a10 + a01 + a00, a11 + a10, a11 + a01
    chance = 2 * reference * candidate
    return overlap.ratio(2 * N * a11 - chance, N * (reference + candidate) - chance)


def ari(reference: Communities, candidate: Communities, *, missing: Missing = "raise") -> float:
    r"""The adjusted Rand index: agreement on pairs, corrected for chance.

    .. math:: \frac{a_{11} - E}{\frac{1}{2} (2 a_{11} + a_{10} + a_{01}) - E}, \qquad
              E = \frac{(a_{11} + a_{10}) (a_{11} + a_{01})}{N}

    Of the :math:`N` pairs of nodes, :math:`a_{11}` are together in both partitions, :math:`a_{10}`
    in the reference only, :math:`a_{01}` in the candidate only: the `pair_counts`. :math:`E` is
    the :math:`a_{11}` that chance would give.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From -1/2 to 1; higher is better. Symmetric. Random partitions score about 0.

    See Also
    --------
    omega : For communities that overlap.
    ami : Weighs nodes, not pairs.

    References
    ----------
    Hubert and Arabie, "Comparing partitions", J. Classification 2, 193-218, 1985.
    https://doi.org/10.1007/BF01908075

    Examples
    --------
    >>> round(cq.ari([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.2424
    >>> cq.ari([0, 0, 1, 1], ["x", "x", "y", "y"])
    1.0
    """
    return ari_of(Overlap.of_partitions(reference, candidate, missing))


def jaccard_index_of(overlap: Overlap) -> float:
    """Return the Jaccard index of the two sets of pairs."""
    a11, a10, a01, _ = overlap.pair_counts
    return overlap.ratio(a11, a11 + a10 + a01)


def jaccard_index(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""The Jaccard index: of the pairs together in either partition, the share together in both.

    .. math:: \frac{a_{11}}{a_{11} + a_{10} + a_{01}}

    Of the pairs of nodes, :math:`a_{11}` are together in both partitions, :math:`a_{10}` in the
    reference only, :math:`a_{01}` in the candidate only: the `pair_counts`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric, and not corrected for chance.

    See Also
    --------
    rand_index : Also counts the pairs that are apart in both.
    average_jaccard : Compares communities, not pairs.

    Notes
    -----
    scikit-learn's ``jaccard_score`` compares the labels themselves, and is another measure.

    References
    ----------
    Ben-Hur, Elisseeff and Guyon, "A stability based method for discovering structure in clustered
    data", Pac. Symp. Biocomput. 7, 6-17, 2002. https://doi.org/10.1142/9789812799623_0002

    Examples
    --------
    >>> round(cq.jaccard_index([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.2857
    """
    return jaccard_index_of(Overlap.of_partitions(reference, candidate, missing))
