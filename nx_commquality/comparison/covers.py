"""ONMI, Omega and the F1 of shared nodes, for communities that overlap or leave nodes out."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..inputs.communities import Communities
from ..model.arrays import Floats, Ints
from ..model.errors import check_choice
from ..model.numerics import clamp, divide, surprisal
from .cooccurrence import count_cooccurrence
from .overlap import Overlap, Piece
from .pairs import ari_of
from .scope import Nodes

Variant: TypeAlias = Literal["max", "sum", "lfk"]
VARIANTS = get_args(Variant)
ROUNDING = 2e-15  # h(1/2) equals h(1/4), so the admissibility test has true ties


def membership_entropy(sizes: Ints, n: int) -> Floats:
    """Return H(x): the entropy of whether a node is in a community of each size."""
    return surprisal(sizes / n) + surprisal((n - sizes) / n)


def admissible_pairs(overlap: Overlap) -> Iterator[tuple[Ints, Ints, Ints, Floats]]:
    """Yield, in pieces, pairs x, y that may match, with the nodes and information they share."""
    n, a, b = overlap.n, overlap.row_sizes, overlap.column_sizes
    h = surprisal(np.arange(n + 1) / n).take  # of a count of nodes
    H_x, H_y = membership_entropy(a, n), membership_entropy(b, n)
    for x, y, both in _possible_matches(overlap):
        only_x, only_y = a.take(x) - both, b.take(y) - both
        agree = h(both) + h(n - both - only_x - only_y)
        disagree = h(only_x) + h(only_y)
        kept = np.flatnonzero(agree > disagree + ROUNDING)
        x, y = x[kept], y[kept]
        yield x, y, both[kept], H_x[x] + H_y[y] - (agree[kept] + disagree[kept])


def onmi_of(overlap: Overlap, variant: Variant = "max") -> float:
    """Return the overlapping NMI."""
    check_choice("variant=", variant, VARIANTS)
    if overlap.identical:
        return 1.0
    n, a, b = overlap.n, overlap.row_sizes, overlap.column_sizes
    H_x, H_y = membership_entropy(a, n), membership_entropy(b, n)
    # H(x) - H(x|y) is the information that the two share; each keeps its best match.
    I_x, I_y = np.zeros(a.size), np.zeros(b.size)
    for x, y, _, shared in admissible_pairs(overlap):
        np.maximum.at(I_x, x, shared)
        np.maximum.at(I_y, y, shared)
    if not (H_x.any() and H_y.any()):
        return 0.0
    if variant == "lfk":
        return clamp((_mean_share(I_x, H_x, a) + _mean_share(I_y, H_y, b)) / 2)
    entropies = H_x.sum(), H_y.sum()
    scale = 2 * max(entropies) if variant == "max" else sum(entropies)
    return clamp((I_x.sum() + I_y.sum()) / scale)


def _mean_share(information: Floats, entropy: Floats, sizes: Ints) -> float:
    """A community of all nodes has no entropy, and counts as unmatched."""
    return float(divide(information, entropy, 0)[sizes > 0].mean())


def _possible_matches(overlap: Overlap) -> Iterator[Piece]:
    """Yield the pairs that could be admissible, with the sizes of their intersections.

    A disjoint pair can be so only if one of the two holds over half the nodes.
    """
    n, b = overlap.n, overlap.column_sizes
    for part, piece in overlap.pieces():
        yield piece
        rows, a = piece.rows - part.start, overlap.row_sizes[part]
        if (pairs := _disjoint_from_giants(rows, piece.columns, a, b, n)) is not None:
            yield Piece(pairs[0] + part.start, pairs[1], np.zeros_like(pairs[0]))
        if (pairs := _disjoint_from_giants(piece.columns, rows, b, a, n)) is not None:
            yield Piece(pairs[1] + part.start, pairs[0], np.zeros_like(pairs[0]))


def _disjoint_from_giants(
    ours: Ints, theirs: Ints, our_sizes: Ints, their_sizes: Ints, n: int
) -> tuple[Ints, Ints] | None:
    is_giant = 2 * our_sizes > n
    if not is_giant.any():
        return None
    giants, cells = np.flatnonzero(is_giant), is_giant[ours]
    disjoint = np.tile(their_sizes > 0, (giants.size, 1))
    disjoint[giants.searchsorted(ours[cells]), theirs[cells]] = False
    which, other = disjoint.nonzero()
    return giants[which], other


def onmi(
    reference: Communities,
    candidate: Communities,
    *,
    variant: Variant = "max",
    nodes: Nodes = None,
) -> float:
    r"""Overlapping normalised mutual information.

    Each community :math:`x` of the reference :math:`X`, like each :math:`y` of the candidate
    :math:`Y`, is a yes-or-no variable over the nodes, with entropy :math:`H(x)`.
    :math:`H(x \mid Y)` is what is left of that given its best match in the other cover. A match
    must resemble :math:`x` more than it does its complement; a tie does not count.

    .. math:: I = \tfrac{1}{2} \Big( \sum_x [H(x) - H(x \mid Y)] + \sum_y [H(y) - H(y \mid X)] \Big)

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two covers, in any form of :doc:`/input`.
    nodes : collection, optional
        Exactly the nodes to range over. By default, the union of both covers.
    variant : {"max", "sum", "lfk"}
        "max" divides :math:`I` by the larger of :math:`\sum H(x)` and :math:`\sum H(y)`, and
        "sum" by their mean. "lfk" is 1 less the mean of :math:`H(x \mid Y) / H(x)`, averaged
        over both directions. As in its authors' programs, that ratio is 1 for a community of all
        nodes; but equal covers always score 1.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric. On partitions it is **not** `nmi`.

    See Also
    --------
    omega, average_f1 : Other comparisons of covers.
    nmi : For partitions.

    Notes
    -----
    McDaid's program and networkit skip disjoint pairs, although one can be the best match of a
    community that holds over half the nodes. networkit also admits ties. clusim's ``onmi`` is
    another quantity, which can be negative.

    References
    ----------
    Lancichinetti, Fortunato and Kertész, "Detecting the overlapping and hierarchical community
    structure in complex networks", New J. Phys. 11, 033015, 2009.
    https://doi.org/10.1088/1367-2630/11/3/033015

    McDaid, Greene and Hurley, "Normalized mutual information to evaluate overlapping community
    finding algorithms", arXiv:1110.2515, 2011.

    Examples
    --------
    >>> round(cq.onmi([{0, 1, 2, 3}, {2, 3, 4, 5}], [{0, 1, 2}, {3, 4, 5}]), 4)
    0.4591
    """
    return onmi_of(Overlap.of_covers(reference, candidate, nodes), variant)


def omega_of(overlap: Overlap) -> float:
    """Return the Omega index, with top and bottom times N^2 to stay in integers."""
    if overlap.reference.is_partition and overlap.candidate.is_partition:
        return ari_of(overlap)
    if overlap.identical:
        return 1.0
    in_reference, in_candidate, agreeing = count_cooccurrence(overlap.reference, overlap.candidate)
    N = sum(in_reference)
    chance = sum(x * y for x, y in zip(in_reference, in_candidate, strict=False))
    return overlap.ratio(N * agreeing - chance, N * N - chance)


def omega(reference: Communities, candidate: Communities, *, nodes: Nodes = None) -> float:
    r"""The Omega index: agreement on how many communities each pair of nodes shares.

    .. math:: \Omega = \frac{o - e}{1 - e}

    Here :math:`o` is the share of pairs that share as many communities in one cover as in the
    other, and :math:`e` is the share expected by chance. On partitions it equals `ari`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two covers, in any form of :doc:`/input`.
    nodes : collection, optional
        Exactly the nodes to range over. By default, the union of both covers.

    Returns
    -------
    float
        At most 1; higher is better. Symmetric. Unrelated covers score about 0, and it can be
        negative.

    Raises
    ------
    UndefinedScore
        At once, if the count would take over :math:`10^{10}` steps. That needs tens of
        thousands of nodes that are each in many huge communities.

    See Also
    --------
    ari : The same on partitions.
    onmi : By information, not by pairs.

    Notes
    -----
    The result is exact, and the time is linear in the nodes while each is in a few
    communities, however large those are. cdlib demands that both covers hold the same nodes.

    References
    ----------
    Collins and Dent, "Omega: a general formulation of the Rand index of cluster recovery suitable
    for non-disjoint solutions", Multivar. Behav. Res. 23, 231-242, 1988.
    https://doi.org/10.1207/s15327906mbr2302_6

    Examples
    --------
    >>> round(cq.omega([{0, 1, 2, 3}, {3, 4, 5}, {6, 7}], [{0, 1, 2}, {2, 3, 4, 5, 6}, {6, 7}]), 4)
    0.4286
    """
    return omega_of(Overlap.of_covers(reference, candidate, nodes))


def overlap_f1_of(overlap: Overlap) -> float:
    """Return the F1 of the two sets of shared nodes."""
    x, y = overlap.reference.multiplicity > 1, overlap.candidate.multiplicity > 1
    return overlap.ratio(2 * int((x & y).sum()), int(x.sum() + y.sum()))


def overlap_f1(reference: Communities, candidate: Communities, *, nodes: Nodes = None) -> float:
    r"""Overlap F1: how well the nodes that are in several communities were found.

    .. math:: \frac{2 |S_X \cap S_Y|}{|S_X| + |S_Y|}

    :math:`S_X` holds the nodes that are in two or more of the reference's communities, and
    :math:`S_Y` those of the candidate.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two covers, in any form of :doc:`/input`.
    nodes : collection, optional
        Exactly the nodes to range over. By default, the union of both covers.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric. It does not ask which communities share a node.
        If neither side shares any, it is 1 for equal covers and 0 for others.

    See Also
    --------
    onmi, omega : Compare the communities themselves.

    References
    ----------
    Xie, Kelley and Szymanski, "Overlapping community detection in networks: the state-of-the-art
    and comparative study", 2013.

    Examples
    --------
    >>> cq.overlap_f1([{0, 1, 2, 3}, {2, 3, 4, 5}], [{0, 1, 2}, {2, 3, 4}, {4, 5}])
    0.5
    """
    return overlap_f1_of(Overlap.of_covers(reference, candidate, nodes))
