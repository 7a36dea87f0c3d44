"""Modularity with another null model or another scale."""

import math
from collections.abc import Hashable, Iterable

import numpy as np

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..inputs.node_lists import read_nodes
from ..inputs.placement import require_nodes
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.errors import UndefinedScore, non_negative
from ..model.numerics import clamp, divide
from .domain import Domain
from .modularity import expected_shares, modularity_of
from .tally import Tally


@Domain(scaling="other")
def cpm_of(tally: Tally, resolution: float) -> float:
    """Return the constant Potts model's score."""
    gamma = non_negative("resolution", resolution)
    return tally.total_inner - gamma * tally.inner_pairs


def cpm(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float,
    missing: Missing = "raise",
) -> float:
    r"""Constant Potts model: the weight inside communities, less a price for each pair.

    .. math:: \sum_c \left[ m_c - \gamma \binom{n_c}{2} \right]

    Here :math:`m_c` is the weight inside community :math:`c` and :math:`n_c` its size. A
    directed graph has :math:`n_c (n_c - 1)` pairs.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    resolution : float
        :math:`\gamma`, the density that a community must exceed. No value suits every graph.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        Unbounded, in the unit of the weights; higher is better.

    See Also
    --------
    erdos_renyi_modularity : The same at the graph's own density.
    modularity : With a null model that keeps the degrees.

    Notes
    -----
    leidenalg returns twice this on undirected graphs. NetworkX's ``constant_potts_model``
    counts :math:`n_c^2 / 2` pairs, so it is lower by :math:`\gamma n / 2`.

    References
    ----------
    Traag, Van Dooren and Nesterov, "Narrow scope for resolution-limit-free community detection",
    Phys. Rev. E 84, 016114, 2011. https://doi.org/10.1103/PhysRevE.84.016114

    Examples
    --------
    >>> cq.cpm(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}], resolution=0.5)
    3.0
    """
    return cpm_of(Tally.of_partition(G, communities, weight, missing), resolution)


@Domain()
def erdos_renyi_modularity_of(tally: Tally) -> float:
    """Return the share of weight inside, less the share of pairs inside."""
    return tally.total_inner / tally.m - tally.inner_pairs / tally.all_pairs


def erdos_renyi_modularity(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""Modularity against a random graph in which every pair is equally likely to be linked.

    .. math:: \sum_c \left[ \frac{m_c}{m} - \binom{n_c}{2} \Big/ \binom{n}{2} \right]

    Here :math:`m_c` of the total weight :math:`m` lies inside community :math:`c`, which holds
    :math:`n_c` of the :math:`n` nodes.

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
        From -1 to 1; higher is better.

    See Also
    --------
    modularity : With a null model that keeps the degrees.
    cpm : With a density of your choice.

    References
    ----------
    Reichardt and Bornholdt, "Statistical mechanics of community detection", Phys. Rev. E 74,
    016110, 2006. https://doi.org/10.1103/PhysRevE.74.016110

    Examples
    --------
    >>> round(cq.erdos_renyi_modularity(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.4571
    """
    return erdos_renyi_modularity_of(Tally.of_partition(G, communities, weight, missing))


@Domain(directed=False, scaling="proportional")
def modularity_density_of(tally: Tally) -> float:
    """Return Li's D."""
    return float(divide(2 * tally.inner - tally.cut, tally.size, 0).sum())


def modularity_density(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""Li's modularity density D: each community's mean inner degree less its mean outer degree.

    .. math:: D = \sum_c \frac{2 m_c - b_c}{n_c}

    Community :math:`c` has :math:`n_c` nodes, weight :math:`m_c` inside and a cut of :math:`b_c`.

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
        Unbounded, in the unit of the weights; higher is better.

    See Also
    --------
    modularity : Divides by the total weight, not by each size.

    Notes
    -----
    Chen, Nguyen and Szymanski's :math:`Q_{ds}` has the same name and is another measure.

    References
    ----------
    Li, Zhang, Wang, Zhang and Chen, "Quantitative function for community detection", Phys. Rev. E
    77, 036109, 2008. https://doi.org/10.1103/PhysRevE.77.036109

    Examples
    --------
    >>> round(cq.modularity_density(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    3.3333
    """
    return modularity_density_of(Tally.of_partition(G, communities, weight, missing))


@Domain(directed=False)
def z_modularity_of(tally: Tally) -> float:
    """Return Q in standard deviations of its null model."""
    p = float(expected_shares(tally).sum())
    if not (0 < p < 1 and tally.rest_volume.all()):
        raise UndefinedScore(
            "z_modularity is 0/0 when one community holds all the edges, or none holds any."
        )
    return modularity_of(tally) / math.sqrt(p * (1 - p))


def z_modularity(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""Z-modularity: Q divided by the spread that chance gives it.

    .. math:: Z = \frac{Q}{\sqrt{p (1 - p)}}, \qquad
              p = \sum_c \left( \frac{\mathrm{vol}_c}{2m} \right)^2

    Here :math:`Q` is the `modularity`, :math:`m` the total edge weight, and :math:`\mathrm{vol}_c`
    the sum of the degrees in community :math:`c`.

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
        Unbounded; higher is better. It is undefined for a single community.

    See Also
    --------
    modularity_test : Compares Q with that of rewired graphs.

    References
    ----------
    Miyauchi and Kawase, "Z-score-based modularity for community detection in networks", PLoS ONE
    11, e0147805, 2016. https://doi.org/10.1371/journal.pone.0147805

    Examples
    --------
    >>> round(cq.z_modularity(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.7143
    """
    return z_modularity_of(Tally.of_partition(G, communities, weight, missing))


@Domain(weights="signed")
def signed_modularity_of(tally: Tally) -> float:
    """Return the positive edges' Q less the negative edges' Q, each by its weight."""
    positive, negative = (Tally(layer, tally.cover) for layer in tally.graph.signed_layers)
    if not negative.graph.total:
        return modularity_of(positive)
    if not positive.graph.total:
        return clamp(-modularity_of(negative), -1)
    m_plus, m_minus = positive.m, negative.m
    q = (m_plus * modularity_of(positive) - m_minus * modularity_of(negative)) / (m_plus + m_minus)
    return clamp(q, -1)


def signed_modularity(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> float:
    r"""Modularity for graphs with negative weights, such as correlations or distrust.

    .. math:: \frac{m^+ Q^+ - m^- Q^-}{m^+ + m^-}

    :math:`Q^+` is the modularity of the positive edges alone and :math:`m^+` their weight;
    :math:`Q^-` and :math:`m^-` are those of the negative edges, with their signs dropped.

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
        From -1 to 1; higher is better. Without negative weights it equals Q.

    See Also
    --------
    modularity : For weights of 0 or more.

    Notes
    -----
    This is bctpy's ``qtype="gja"``; its ``"sta"`` weighs the two signs differently.

    References
    ----------
    Gómez, Jensen and Arenas, "Analysis of community structure in networks of correlated data",
    Phys. Rev. E 80, 016114, 2009. https://doi.org/10.1103/PhysRevE.80.016114

    Examples
    --------
    >>> G = nx.barbell_graph(3, 0)
    >>> G[2][3]["weight"] = -1
    >>> round(cq.signed_modularity(G, [{0, 1, 2}, {3, 4, 5}]), 4)
    0.5
    """
    return signed_modularity_of(Tally.of_partition(G, communities, weight, missing))


@Domain(directed=False)
def bipartite_modularity_of(
    tally: Tally, top_nodes: Iterable[Hashable], resolution: float = 1
) -> float:
    """Return Barber's modularity."""
    graph = tally.graph
    is_top = np.zeros(tally.n, bool)
    is_top[require_nodes(graph.nodes, read_nodes(top_nodes, "top_nodes="), "top_nodes")] = True
    if (within := is_top[graph.edges.tail] == is_top[graph.edges.head]).any():
        raise UndefinedScore(
            "Every edge must join a top node to another kind of node, which is not so of "
            f"{graph.describe(within)}.",
            "Check top_nodes, or use cq.modularity.",
        )
    top, bottom = (tally.weighted_sum(graph.out_degree * side) for side in (is_top, ~is_top))
    gamma, m = non_negative("resolution", resolution), tally.m
    q = tally.total_inner / m - gamma * (top * bottom).sum() / m**2
    return clamp(q, -0.5 if gamma <= 1 else -math.inf)


def bipartite_modularity(
    G: GraphLike,
    communities: Communities,
    *,
    top_nodes: Iterable[Hashable],
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float = 1,
    missing: Missing = "raise",
) -> float:
    r"""Barber's modularity, whose null model links only top nodes to bottom nodes.

    .. math:: \sum_c \left[ \frac{m_c}{m}
              - \gamma \frac{\mathrm{vol}_c^{top} \, \mathrm{vol}_c^{bottom}}{m^2} \right]

    Of the total edge weight :math:`m`, :math:`m_c` lies inside community :math:`c`. The two
    volumes are the sums of the degrees of its top nodes and of its bottom nodes.

    Parameters
    ----------
    G : graph
        Undirected and bipartite.
    communities : list of sets, dict, flat labels or attribute name
        A partition of both sides together, in any form of :doc:`/input`.
    top_nodes : collection
        The nodes of one side.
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
    modularity : For a graph with one kind of node.

    References
    ----------
    Barber, "Modularity and community detection in bipartite networks", Phys. Rev. E 76, 066102,
    2007. https://doi.org/10.1103/PhysRevE.76.066102

    Examples
    --------
    >>> round(cq.bipartite_modularity(nx.path_graph(4), [{0, 1}, {2, 3}], top_nodes={0, 2}), 4)
    0.2222
    """
    tally = Tally.of_partition(G, communities, weight, missing)
    return bipartite_modularity_of(tally, top_nodes, resolution)
