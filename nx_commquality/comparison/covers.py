"""Comparisons of communities that may overlap or leave nodes out."""

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..inputs.communities import Communities
from ..model.arrays import Floats, Ints, maxima
from ..model.errors import check_choice
from ..model.numerics import clamp, divide, surprisal
from .cooccurrence import count_cooccurrence
from .overlap import Overlap
from .pairs import ari_of

Variant: TypeAlias = Literal["max", "sum", "lfk"]
VARIANTS = get_args(Variant)
ROUNDING = 2e-15  # h(1/2) equals h(1/4), so the admissibility test has true ties


def onmi_of(overlap: Overlap, variant: Variant = "max") -> float:
    """Return the overlapping NMI."""
    check_choice("variant=", variant, VARIANTS)
    if overlap.identical:
        return 1.0

    def h(count: Ints) -> Floats:
        return surprisal(count / overlap.n)

    n, a, b = overlap.n, overlap.row_sizes, overlap.column_sizes
    H_x, H_y = h(a) + h(n - a), h(b) + h(n - b)
    x, y, both = _possible_matches(overlap)
    agree = h(both) + h(n - a[x] - b[y] + both)
    disagree = h(a[x] - both) + h(b[y] - both)
    admissible = agree > disagree + ROUNDING
    x, y, joint = x[admissible], y[admissible], (agree + disagree)[admissible]
    # H(x) - H(x|y) is the information that the two share; each keeps its best match.
    shared = H_x[x] + H_y[y] - joint
    I_x, I_y = maxima(x, shared, a.size), maxima(y, shared, b.size)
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


def _possible_matches(overlap: Overlap) -> tuple[Ints, Ints, Ints]:
    """Return the pairs that could be admissible, with the sizes of their intersections.

    A disjoint pair can be so only if one of the two holds over half the nodes.
    """
    rows, columns, counts = overlap.rows, overlap.columns, overlap.counts
    a, b = overlap.row_sizes, overlap.column_sizes
    found = [(rows, columns, counts)]
    if (pairs := _disjoint_from_giants(rows, columns, a, b, overlap.n)) is not None:
        found.append((pairs[0], pairs[1], np.zeros_like(pairs[0])))
    if (pairs := _disjoint_from_giants(columns, rows, b, a, overlap.n)) is not None:
        found.append((pairs[1], pairs[0], np.zeros_like(pairs[0])))
    x, y, both = map(np.concatenate, zip(*found, strict=True))
    return x, y, both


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
    nodes: Iterable[Hashable] | None = None,
) -> float:
    r"""Overlapping normalised mutual information.

    Each community :math:`x` is a yes-or-no variable over the nodes, with entropy :math:`H(x)`.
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

    Notes
    -----
    McDaid's program and networkit skip disjoint pairs, although one can be the best match of a
    community that holds over half the nodes. networkit also admits ties. clusim's ``onmi`` is
    another quantity, which can be negative.

    References
    ----------
    Lancichinetti, Fortunato and Kertész, "Detecting the overlapping and hierarchical community
    structure in complex networks", 2009. McDaid, Greene and Hurley, "Normalized mutual
    information to evaluate overlapping community finding algorithms", 2011.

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


def omega(
    reference: Communities, candidate: Communities, *, nodes: Iterable[Hashable] | None = None
) -> float:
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

    Notes
    -----
    The result is exact, and the time is linear in the nodes while each is in a few
    communities, however large those are. cdlib demands that both covers hold the same nodes.

    References
    ----------
    Collins and Dent, "Omega: a general formulation of the Rand index of cluster recovery
    suitable for non-disjoint solutions", 1988.

    Examples
    --------
    >>> round(cq.omega([{0, 1, 2, 3}, {3, 4, 5}, {6, 7}], [{0, 1, 2}, {2, 3, 4, 5, 6}, {6, 7}]), 4)
    0.4286
    """
    return omega_of(Overlap.of_covers(reference, candidate, nodes))


def average_f1_of(overlap: Overlap) -> float:
    """Return the mean, over both directions, of each community's best F1."""
    if not overlap.counts.size:
        return 0.0
    a, b = overlap.row_sizes, overlap.column_sizes
    f1 = 2 * overlap.counts / (a[overlap.rows] + b[overlap.columns])
    forward = maxima(overlap.rows, f1, a.size)[a > 0].mean()
    backward = maxima(overlap.columns, f1, b.size)[b > 0].mean()
    return clamp((forward + backward) / 2)


def average_f1(
    reference: Communities, candidate: Communities, *, nodes: Iterable[Hashable] | None = None
) -> float:
    r"""Average F1: how well each community is matched by its best counterpart, both ways.

    .. math:: \tfrac{1}{2} \Big( \operatorname{mean}_x \max_y F_1(x, y)
              + \operatorname{mean}_y \max_x F_1(x, y) \Big),
              \qquad F_1(x, y) = \frac{2 |x \cap y|}{|x| + |y|}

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

    Notes
    -----
    cdlib's ``f1`` goes one way only and rounds: it gives 1 in the example. networkit's
    ``CoverF1Similarity`` is one of the two directions.

    References
    ----------
    Yang and Leskovec, "Overlapping community detection at scale: a nonnegative matrix
    factorization approach", 2013.

    Examples
    --------
    >>> cq.average_f1([{0, 1, 2}, {3, 4, 5}], [{0, 1, 2}])
    0.75
    """
    return average_f1_of(Overlap.of_covers(reference, candidate, nodes))
