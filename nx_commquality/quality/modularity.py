"""Modularity Q and its overlapping form EQ: one formula."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.arrays import Floats
from ..model.errors import non_negative
from ..model.numerics import clamp
from .domain import Domain
from .tally import Tally


def expected_shares(tally: Tally) -> Floats:
    """Return the share of the weight that chance puts inside each community."""
    shares: Floats = tally.volume * tally.in_volume / tally.W**2
    return shares


def _above_chance(observed: Any, expected: Any, resolution: float) -> Any:
    return observed - non_negative("resolution", resolution) * expected


@Domain()
def modularity_terms(tally: Tally, resolution: float = 1) -> Floats:
    """Return each community's part of Q."""
    terms: Floats = _above_chance(tally.inner / tally.m, expected_shares(tally), resolution)
    return terms


@Domain()
def modularity_of(tally: Tally, resolution: float = 1) -> float:
    """Return Q: the share of the weight inside communities, less the share expected."""
    expected = float(np.add.reduce(expected_shares(tally)))
    q = _above_chance(tally.total_inner / tally.m, expected, resolution)
    return clamp(q, -0.5 if resolution <= 1 else -math.inf, 1.0)


def shared_equally(tally: Tally) -> Tally:
    """Count a node that is in O_v communities as 1/O_v of a node in each."""
    if not tally.cover.overlaps:
        return tally
    O_v = tally.per_membership(tally.cover.multiplicity)
    return tally.with_shares(1 / O_v)


@Domain()
def eq_of(tally: Tally, resolution: float = 1) -> float:
    """Return EQ: Q, with each edge u-v counted as 1/(O_u O_v) and each degree as k_v/O_v."""
    return modularity_of(shared_equally(tally), resolution)


def modularity(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float = 1,
    missing: Missing = "raise",
) -> float:
    r"""Modularity Q: the share of edges inside communities, less the share expected by chance.

    .. math:: Q = \sum_c \left[ \frac{m_c}{m}
              - \gamma \left( \frac{\mathrm{vol}_c}{2m} \right)^2 \right]

    Here :math:`m` is the total edge weight, :math:`m_c` the weight inside community :math:`c`
    and :math:`\mathrm{vol}_c` the sum of its degrees. On a directed graph the expected share is
    :math:`\mathrm{vol}_c^{out} \mathrm{vol}_c^{in} / m^2`.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    resolution : float
        :math:`\gamma`. Above 1 it favours smaller communities, below 1 larger ones.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From -1/2 to 1 at resolution 1; higher is better. One community scores 0.

    See Also
    --------
    eq : For communities that overlap.
    modularity_test : Whether this Q is more than chance.
    community_table : Each community's term.

    Notes
    -----
    Sparse random graphs reach 0.4, so a high Q alone proves little: see `modularity_test`.
    On a graph with no edge weight this raises, where NetworkX 3.7 returns 0.

    References
    ----------
    Newman and Girvan, "Finding and evaluating community structure in networks", Phys. Rev. E 69,
    026113, 2004. https://doi.org/10.1103/PhysRevE.69.026113

    Leicht and Newman, "Community structure in directed networks", Phys. Rev. Lett. 100, 118703,
    2008. https://doi.org/10.1103/PhysRevLett.100.118703

    Examples
    --------
    >>> round(cq.modularity(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.3571
    >>> round(cq.modularity(nx.karate_club_graph(), "club", weight=None), 4)
    0.3582
    """
    return modularity_of(Tally.of_partition(G, communities, weight, missing), resolution)


def eq(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float = 1,
    missing: Missing = "ignore",
) -> float:
    r"""Shen's extended modularity EQ, for communities that may overlap.

    .. math:: EQ = \frac{1}{2m} \sum_c \sum_{u, v \in c} \frac{1}{O_u O_v}
              \left[ A_{uv} - \gamma \frac{k_u k_v}{2m} \right]

    The sum runs over each community :math:`c` and each ordered pair of its nodes. :math:`O_v` is
    the number of communities that hold node :math:`v`, :math:`k_v` its degree, :math:`A_{uv}` the
    weight between two nodes, and :math:`m` the total edge weight. On a partition EQ equals Q.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    resolution : float
        :math:`\gamma`. Above 1 it favours smaller communities, below 1 larger ones.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From -1/2 to 1 at resolution 1; higher is better.

    See Also
    --------
    modularity : The same on a partition.
    fuzzy_modularity : With shares of your own.
    nicosia_modularity, lazar_modularity : Other "overlapping modularities".

    Notes
    -----
    The edges of a node in no community still count in :math:`m` and in the degrees. A
    community that is listed twice counts twice. Directed graphs, which the paper does not
    treat, get the null model of directed Q.

    NetworkX's ``overlapping_modularity`` is the same measure, but refuses directed graphs and
    uncovered nodes. cdlib's ``newman_girvan_modularity`` keeps only a node's last community.

    References
    ----------
    Shen, Cheng, Cai and Hu, "Detect overlapping and hierarchical community structure in networks",
    Physica A 388, 1706-1712, 2009. https://doi.org/10.1016/j.physa.2008.12.021

    Examples
    --------
    >>> round(cq.eq(nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {2, 3, 4, 5}]), 4)
    0.1429
    """
    return eq_of(Tally.of_cover(G, communities, weight, missing), resolution)
