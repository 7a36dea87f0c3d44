"""Scores for overlapping communities, other than EQ."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike, no_weight
from ..inputs.shares import read_shares
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.errors import UndefinedScore, non_negative
from ..model.numerics import clamp, divide
from .domain import Domain
from .modularity import modularity_of
from .tally import Tally


@Domain()
def nicosia_modularity_of(tally: Tally, p: float = 30) -> float:
    """Return Q_ov."""
    p, cover, W = non_negative("p", p), tally.cover, tally.W

    def logistic(alpha: Any) -> Any:
        return 0.5 + 0.5 * np.tanh(p * (alpha - 0.5))

    # Even a non-member belongs a little. Only the excess over that floor is sparse.
    floor = logistic(0)
    excess = tally.with_shares(logistic(1 / cover.multiplicity[cover.member]) - floor)
    leaving, arriving = excess.volume / W, excess.in_volume / W
    observed = excess.inner / tally.m + floor * (leaving + arriving) + floor**2
    mean_belonging = floor + excess.per_community(excess.share) / tally.n
    expected = mean_belonging**2 * (floor + leaving) * (floor + arriving)
    return float((observed - expected)[tally.size > 0].sum())


def nicosia_modularity(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    p: float = 30,
    missing: Missing = "ignore",
) -> float:
    r"""Nicosia's overlapping modularity :math:`Q_{ov}`, which shares out edges, not nodes.

    .. math:: Q_{ov} = \frac{1}{W} \sum_c \sum_{u, v} \sigma_{uc} \sigma_{vc}
              \left[ A_{uv} - s_c^2 \frac{k_u^{out} k_v^{in}}{W} \right]

    Here :math:`A_{uv}` is the weight from node :math:`u` to :math:`v`, :math:`W` the sum of
    :math:`A`, :math:`k` a degree, and :math:`O_v` the number of communities that hold :math:`v`.
    Then :math:`\sigma_{vc} = 1 / (1 + e^{p - 2 p \alpha})` with :math:`\alpha = 1 / O_v` in
    community :math:`c` and 0 outside it, and :math:`s_c` is the mean of :math:`\sigma_{vc}` over
    all :math:`n` nodes.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    p : float
        The steepness of the logistic. At 30, a node in three or more communities all but vanishes.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From -1 to 1 at ``p=30``, give or take the :math:`e^{-p}` by which non-members belong;
        higher is better. On a partition it is **not** Q, and is usually far above it.

    See Also
    --------
    eq : Shares out nodes, and equals Q on a partition.

    Notes
    -----
    COPRA takes the mean over the :math:`n - 1` other nodes, and gives 0.7771 in the example.
    cdlib's ``link_modularity`` is another quantity, and gives 0.1232.

    References
    ----------
    Nicosia, Mangioni, Carchiolo and Malgeri, "Extending the definition of modularity to directed
    graphs with overlapping communities", J. Stat. Mech. P03024, 2009.
    https://doi.org/10.1088/1742-5468/2009/03/P03024

    Examples
    --------
    >>> round(cq.nicosia_modularity(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.7321
    """
    return nicosia_modularity_of(Tally.of_cover(G, communities, weight, missing), p)


@Domain(directed=False, weights="ignored")
def lazar_modularity_of(tally: Tally) -> float:
    """Return M_ov."""
    size = tally.size
    if not size.any():
        raise UndefinedScore("lazar_modularity is a mean over communities, and there are none.")
    degree_times_overlap = tally.per_membership(tally.graph.out_degree * tally.cover.multiplicity)
    inwardness = divide(tally.inner_degree - tally.outer_degree, degree_times_overlap, 0)
    density = divide(tally.inner, tally.pairs(size), 0)
    terms = divide(tally.per_community(inwardness), size, 0) * density
    return clamp(terms[size > 0].mean(), -1)


def lazar_modularity(
    G: GraphLike, communities: Communities, *, missing: Missing = "ignore"
) -> float:
    r"""Lázár's overlapping modularity :math:`M_{ov}`: inward-facing members times density.

    .. math:: M_{ov} = \operatorname{mean}_c \; \frac{m_c}{\binom{n_c}{2}} \cdot \frac{1}{n_c}
              \sum_{v \in c} \frac{k_v^{inside} - k_v^{outside}}{k_v O_v}

    Community :math:`c` has :math:`n_c` nodes and :math:`m_c` edges. Node :math:`v` is in
    :math:`O_v` communities, and has :math:`k_v` neighbours, each inside or outside :math:`c`. A
    community of one node scores 0 and counts in the mean. An isolated node adds 0.

    Parameters
    ----------
    G : graph
        Undirected. Loops and weights are ignored; parallel edges count once.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From -1 to 1; higher is better.

    See Also
    --------
    eq : Equals Q on a partition.

    Notes
    -----
    cdlib calls it ``modularity_overlap``.

    References
    ----------
    Lázár, Ábel and Vicsek, "Modularity measure of networks with overlapping communities", EPL 90,
    18001, 2010. https://doi.org/10.1209/0295-5075/90/18001

    Examples
    --------
    >>> round(cq.lazar_modularity(nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {2, 3, 4, 5}]), 4)
    0.3889
    """
    return lazar_modularity_of(Tally.of_cover(G, communities, no_weight(G), missing))


@Domain()
def fuzzy_modularity_of(tally: Tally) -> float:
    """Return Q, with each membership counted by its given share."""
    return modularity_of(tally.with_shares(tally.cover.shares))


def fuzzy_modularity(
    G: GraphLike,
    communities: Iterable[Mapping[Any, float]],
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "ignore",
) -> float:
    r"""Modularity for nodes that belong to communities by degrees.

    .. math:: \frac{1}{2m} \sum_c \sum_{u, v} s_{uc} s_{vc}
              \left[ A_{uv} - \frac{k_u k_v}{2m} \right]

    Here :math:`s_{vc}` is node :math:`v`'s share in community :math:`c`, :math:`k_v` its degree,
    :math:`A_{uv}` the weight between two nodes, and :math:`m` the total edge weight. EQ is the
    case of equal shares.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of dicts
        One ``{node: share}`` for each community. A node's shares add up to 1, or to 0.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From -1/2 to 1; higher is better.

    See Also
    --------
    eq : For plain sets.

    Notes
    -----
    Nepusz's ``fuzzyclust`` skips the terms with :math:`u = v`, so it does not reduce to Q.

    References
    ----------
    Nepusz, Petróczi, Négyessy and Bazsó, "Fuzzy communities and the concept of bridgeness in
    complex networks", Phys. Rev. E 77, 016107, 2008. https://doi.org/10.1103/PhysRevE.77.016107

    Examples
    --------
    >>> shares = [{0: 1, 1: 1, 2: 0.75}, {2: 0.25, 3: 1, 4: 1, 5: 1}]
    >>> round(cq.fuzzy_modularity(nx.barbell_graph(3, 0), shares), 4)
    0.3157
    """
    return fuzzy_modularity_of(Tally.of_cover(G, read_shares(communities), weight, missing))
