"""Scores that measure a partition in nats or bits."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike, no_weight
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.arrays import Floats
from ..model.errors import UndefinedScore
from ..model.numerics import clamp, divide, surprisal
from .domain import Domain
from .tally import Tally


def signed_divergence(x: Any, y: float) -> Floats:
    """Return the Kullback-Leibler divergence of coin x from coin y, negated where x < y."""
    from scipy.special import kl_div, xlog1py

    # The second outcome goes through log1p, as x and y are tiny on large graphs.
    with np.errstate(divide="ignore", invalid="ignore"):
        divergence = kl_div(x, y) + xlog1py(1 - x, np.divide(y - x, 1 - y)) + (x - y)
    signed: Floats = np.where(x == y, 0.0, np.copysign(divergence, x - y))
    return signed


@Domain(scaling="proportional")
def surprise_of(tally: Tally) -> float:
    """Return the asymptotic surprise."""
    q, r = tally.total_inner / tally.m, tally.inner_pairs / tally.all_pairs
    if q and not r:
        raise UndefinedScore(
            "surprise is infinite when every community is a single node and one has a loop."
        )
    return tally.m * float(signed_divergence(q, r))


def surprise(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""Asymptotic surprise: how unlikely so much weight inside communities is by chance.

    .. math:: m \, D(q \,\|\, r), \qquad
              D(x \,\|\, y) = x \ln \frac{x}{y} + (1 - x) \ln \frac{1 - x}{1 - y}

    Of the total weight :math:`m`, the share :math:`q` lies inside communities, as does the
    share :math:`r` of all node pairs. :math:`D` is negated where :math:`q < r`.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        Unbounded, and it grows with the weights; higher is better. Below 0 is worse than chance.

    See Also
    --------
    significance : Judges each community by itself.

    Notes
    -----
    The sign follows leidenalg. cdlib has no sign, so it rewards partitions that are worse than
    chance, and it gives NaN when no edge is cut.

    References
    ----------
    Traag, Aldecoa and Delvenne, "Detecting communities using asymptotical surprise", Phys. Rev. E
    92, 022816, 2015. https://doi.org/10.1103/PhysRevE.92.022816

    Examples
    --------
    >>> round(cq.surprise(nx.barbell_graph(3, 0), [{0, 3}, {1, 4}, {2, 5}]), 4)
    -1.562
    """
    return surprise_of(Tally.of_partition(G, communities, weight, missing))


@Domain(weights="ignored")
def significance_of(tally: Tally) -> float:
    """Return the sum of each community's significance."""
    pairs = tally.pairs(tally.size)
    density = tally.graph.total / tally.all_pairs
    inner_density = divide(tally.inner, pairs, density)
    return float((pairs * signed_divergence(inner_density, density)).sum())


def significance(G: GraphLike, communities: Communities, *, missing: Missing = "raise") -> float:
    r"""Significance: how unlikely communities this dense are in a random graph.

    .. math:: \sum_c \binom{n_c}{2} D(p_c \,\|\, p)

    Community :math:`c` has :math:`n_c` nodes and the density :math:`p_c`; :math:`p` is that of the
    graph, and :math:`D` the signed divergence of `surprise`.

    Parameters
    ----------
    G : graph
        Directed or not. Loops and weights are ignored; parallel edges count once.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        Unbounded; higher is better. A community sparser than the graph counts against it.

    See Also
    --------
    surprise : Judges all communities together.
    modularity_test : A test with a p-value.

    Notes
    -----
    The sign follows leidenalg. cdlib computes :math:`p` from the number of edges in place of
    the number of nodes, and gives NaN if a community is a clique.

    References
    ----------
    Traag, Krings and Van Dooren, "Significant scales in community structure", Sci. Rep. 3, 2930,
    2013. https://doi.org/10.1038/srep02930

    Examples
    --------
    >>> round(cq.significance(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    4.5728
    """
    return significance_of(Tally.of_partition(G, communities, no_weight(G), missing))


@Domain(directed=False)
def map_equation_of(tally: Tally) -> float:
    """Return the two-level code length, in bits."""
    exits, stays = tally.cut / tally.W, tally.volume / tally.W
    visits = tally.per_membership(tally.graph.out_degree) / tally.W
    between = surprisal(exits).sum() - surprisal(exits.sum())
    within = surprisal(exits).sum() + surprisal(visits).sum() - surprisal(exits + stays).sum()
    return clamp((between + within) / math.log(2), 0, math.inf)


def map_equation(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""The two-level map equation: bits per step to describe a random walk.

    .. math:: L = g\Big(\sum_c q_c\Big) - 2 \sum_c g(q_c) - \sum_v g(p_v) + \sum_c g(q_c + p_c)

    Here :math:`g(x) = x \log_2 x`, and :math:`p_v`, :math:`p_c` and :math:`q_c` are a node's
    degree, a community's volume and its cut, each over :math:`2m`, twice the total edge weight.

    Parameters
    ----------
    G : graph
        Undirected.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        0 or more; **lower** is better.

    See Also
    --------
    modularity : Counts edges, where this follows a walk.

    Notes
    -----
    A loop counts twice in its node's degree, as everywhere here; Infomap counts it once.
    With ``missing="ignore"`` the nodes left out cost no bits, so compare only results that
    cover the same nodes.

    References
    ----------
    Rosvall and Bergstrom, "Maps of random walks on complex networks reveal community structure",
    PNAS 105, 1118-1123, 2008. https://doi.org/10.1073/pnas.0706851105

    Examples
    --------
    >>> round(cq.map_equation(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    2.3207
    """
    return map_equation_of(Tally.of_partition(G, communities, weight, missing))
