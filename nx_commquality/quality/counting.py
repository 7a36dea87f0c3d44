"""Scores that count what a partition gets right, with no null model."""

from collections.abc import Hashable

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike, no_weight
from ..inputs.weights import DEFAULT_WEIGHT
from .domain import Domain
from .tally import Tally


@Domain()
def coverage_of(tally: Tally) -> float:
    """Return the share of the weight whose two ends share a community."""
    return tally.covered_weight / tally.m


def coverage(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "ignore",
) -> float:
    r"""The share of the edge weight that lies inside communities.

    .. math:: \sum_c \frac{m_c}{m}

    Of the total edge weight :math:`m`, :math:`m_c` lies inside community :math:`c`. An edge that
    lies inside several communities counts once.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From 0 to 1; higher is better, but a single community always scores 1.

    See Also
    --------
    modularity : Coverage, less what chance would give.
    performance : Counts the unlinked pairs too.

    Notes
    -----
    NetworkX's ``partition_quality`` ignores weights; pass ``weight=None`` for its number.

    References
    ----------
    Fortunato, "Community detection in graphs", Phys. Rep. 486, 75-174, 2010.
    https://doi.org/10.1016/j.physrep.2009.11.002

    Examples
    --------
    >>> round(cq.coverage(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.8571
    """
    return coverage_of(Tally.of_cover(G, communities, weight, missing))


@Domain(weights="ignored")
def performance_of(tally: Tally) -> float:
    """Return the share of pairs that are linked inside or unlinked across."""
    linked_inside = tally.total_inner
    linked_across = tally.graph.total - linked_inside
    unlinked_across = tally.all_pairs - tally.inner_pairs - linked_across
    return (linked_inside + unlinked_across) / tally.all_pairs


def performance(G: GraphLike, communities: Communities, *, missing: Missing = "raise") -> float:
    r"""The share of node pairs that are linked inside a community or unlinked across two.

    .. math:: \frac{\text{linked pairs inside} + \text{unlinked pairs across}}{\text{all pairs}}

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
        From 0 to 1; higher is better. On a sparse graph even singletons score near 1.

    See Also
    --------
    coverage : Counts only the edges.

    Notes
    -----
    NetworkX's ``partition_quality`` gives -1 on a multigraph, and counts loops as pairs, which
    can take it past 1.

    References
    ----------
    Fortunato, "Community detection in graphs", Phys. Rep. 486, 75-174, 2010.
    https://doi.org/10.1016/j.physrep.2009.11.002

    Examples
    --------
    >>> round(cq.performance(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.9333
    """
    return performance_of(Tally.of_partition(G, communities, no_weight(G), missing))
