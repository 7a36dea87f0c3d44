"""Comparisons that give each community its best match, which others may have too."""

import numpy as np

from ..inputs.communities import Communities
from ..model.arrays import Floats, Ints, inverse, maxima
from ..model.numerics import clamp
from .overlap import Overlap
from .scope import Nodes


def best_f1(overlap: Overlap) -> tuple[Floats, Floats]:
    """Return the best F1 of each reference community, and of each candidate community."""
    forward, backward = np.zeros(overlap.reference.count), np.zeros(overlap.candidate.count)
    for _, piece in overlap.pieces():
        f1 = overlap.f1(*piece)
        np.maximum.at(forward, piece.rows, f1)
        np.maximum.at(backward, piece.columns, f1)
    return forward, backward


def best_matches(overlap: Overlap) -> tuple[Ints, Ints]:
    """Return the candidate community with each row's best F1, or -1, and the nodes they share."""
    best, height, width = best_f1(overlap)[0], overlap.reference.count, overlap.candidate.count
    ranks, keys = overlap.candidate.content_ranks, np.zeros(height, np.int64)
    for _, piece in overlap.pieces():
        rows, columns, counts = piece
        top = np.flatnonzero(overlap.f1(*piece) == best.take(rows))
        # A tie goes to the most shared nodes, and then to the first by content.
        keys += maxima(rows[top], (counts[top] + 1) * width - 1 - ranks[columns[top]], height)
    shared, from_last = np.divmod(keys, max(width, 1))
    return np.where(shared > 0, np.append(-1, inverse(ranks))[width - from_last], -1), shared


def as_jaccard(f1: Floats) -> Floats:
    """Turn the F1 of two sets into their Jaccard index. Both pick the same best match."""
    return f1 / (2 - f1)


def _mean_both_ways(overlap: Overlap, forward: Floats, backward: Floats) -> float:
    if overlap.reference.is_empty or overlap.candidate.is_empty:
        return 0.0
    means = forward[overlap.row_sizes > 0].mean(), backward[overlap.column_sizes > 0].mean()
    return clamp(sum(means) / 2)


def average_f1_of(overlap: Overlap) -> float:
    """Return the mean, over both directions, of each community's best F1."""
    return _mean_both_ways(overlap, *best_f1(overlap))


def average_f1(reference: Communities, candidate: Communities, *, nodes: Nodes = None) -> float:
    r"""Average F1: how well each community is matched by its best counterpart, both ways.

    .. math:: \tfrac{1}{2} \Big( \operatorname{mean}_x \max_y F_1(x, y)
              + \operatorname{mean}_y \max_x F_1(x, y) \Big),
              \qquad F_1(x, y) = \frac{2 |x \cap y|}{|x| + |y|}

    Here :math:`x` runs over the reference's communities, and :math:`y` over the candidate's.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two covers, in any form of :doc:`/input`.
    nodes : collection, optional
        Exactly the nodes to range over. By default, the union of both covers.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric, and not corrected for chance.

    See Also
    --------
    average_jaccard : The same matches, on another scale.
    match_communities : Each community's match.

    Notes
    -----
    cdlib's ``f1`` goes one way only and rounds: it gives 1 in the example. networkit's
    ``CoverF1Similarity`` is one of the two directions.

    References
    ----------
    Yang and Leskovec, "Overlapping community detection at scale: a nonnegative matrix
    factorization approach", WSDM '13, 587-596, 2013. https://doi.org/10.1145/2433396.2433471

    Examples
    --------
    >>> cq.average_f1([{0, 1, 2}, {3, 4, 5}], [{0, 1, 2}])
    0.75
    """
    return average_f1_of(Overlap.of_covers(reference, candidate, nodes))


def average_jaccard_of(overlap: Overlap) -> float:
    """Return the mean, over both directions, of each community's best Jaccard index."""
    return _mean_both_ways(overlap, *map(as_jaccard, best_f1(overlap)))


def average_jaccard(
    reference: Communities, candidate: Communities, *, nodes: Nodes = None
) -> float:
    r"""Average Jaccard: how much each community shares with its best counterpart, both ways.

    .. math:: \tfrac{1}{2} \Big( \operatorname{mean}_x \max_y J(x, y)
              + \operatorname{mean}_y \max_x J(x, y) \Big),
              \qquad J(x, y) = \frac{|x \cap y|}{|x \cup y|}

    Here :math:`x` runs over the reference's communities, and :math:`y` over the candidate's.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two covers, in any form of :doc:`/input`.
    nodes : collection, optional
        Exactly the nodes to range over. By default, the union of both covers.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric, and not corrected for chance.

    See Also
    --------
    average_f1 : The same matches, on another scale.
    match_communities : Each community's match.

    Notes
    -----
    This is the "symmetric Jaccard" of NOCD and CLARE. `jaccard_index` counts pairs of nodes, and
    is another measure.

    References
    ----------
    Yang and Leskovec, "Overlapping community detection at scale: a nonnegative matrix
    factorization approach", WSDM '13, 587-596, 2013. https://doi.org/10.1145/2433396.2433471

    Examples
    --------
    >>> round(cq.average_jaccard([{0, 1, 2, 3}, {3, 4, 5}], [{0, 1, 2}, {2, 3, 4}, {4, 5}]), 4)
    0.6736
    """
    return average_jaccard_of(Overlap.of_covers(reference, candidate, nodes))
