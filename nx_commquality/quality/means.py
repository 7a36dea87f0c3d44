"""Scores that are a mean over communities."""

from collections.abc import Hashable
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike, no_weight
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.arrays import Floats
from ..model.errors import UndefinedScore, check_choice
from ..model.numerics import clamp
from . import per_community
from .domain import Domain
from .tally import Tally

Weighting: TypeAlias = Literal["uniform", "size"]


def _mean(tally: Tally, values: Floats, average: Weighting, worst: float) -> float:
    """Average over the communities that have members. One with no value counts as the worst."""
    check_choice("average=", average, get_args(Weighting))
    if tally.cover.is_empty:
        raise UndefinedScore("This score is a mean over communities, and there are none.")
    weights = tally.size if average == "size" else tally.size > 0
    return float((np.where(np.isnan(values), worst, values) * weights).sum() / weights.sum())


@Domain()
def conductance_of(tally: Tally, average: Weighting = "uniform") -> float:
    """Return the mean conductance."""
    mean = _mean(tally, per_community.conductance_of(tally), average, worst=1)
    return mean if tally.graph.directed else clamp(mean)


def conductance(
    G: GraphLike,
    communities: Communities,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    average: Weighting = "uniform",
    missing: Missing = "ignore",
) -> float:
    r"""Mean conductance: how much of a community's edge weight leaves it.

    .. math:: \operatorname{mean}_c \frac{b_c}{\min(\mathrm{vol}_c, 2m - \mathrm{vol}_c)}

    Community :math:`c` has the cut :math:`b_c` and the sum of degrees :math:`\mathrm{vol}_c`,
    and :math:`m` is the total edge weight. Where the divisor is 0, the community counts as 1.

    Parameters
    ----------
    G : graph
        On a directed graph, cuts and volumes follow outgoing edges.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`. Each community is taken as a plain set.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    average : {"uniform", "size"}
        Whether each community counts once, or once for each of its nodes.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From 0 to 1; **lower** is better. It can pass 1 on a directed graph, where a community
        may send out more than all other nodes do.

    See Also
    --------
    community_table : The value of each community.
    internal_density : Looks inside only.

    Notes
    -----
    cdlib takes the uniform mean and NOCD the mean by size. Both divide by
    :math:`\mathrm{vol}_c`, so they differ where a community holds over half the volume.

    References
    ----------
    Yang and Leskovec, "Defining and evaluating network communities based on ground-truth", Knowl.
    Inf. Syst. 42, 181-213, 2015. https://doi.org/10.1007/s10115-013-0693-z

    Examples
    --------
    >>> round(cq.conductance(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 4)
    0.1429
    """
    return conductance_of(Tally.of_cover(G, communities, weight, missing), average)


@Domain(weights="ignored")
def internal_density_of(tally: Tally, average: Weighting = "uniform") -> float:
    """Return the mean density."""
    return _mean(tally, per_community.internal_density_of(tally), average, worst=0)


def internal_density(
    G: GraphLike,
    communities: Communities,
    *,
    average: Weighting = "uniform",
    missing: Missing = "ignore",
) -> float:
    r"""Mean internal density: the share of the pairs inside a community that are linked.

    .. math:: \operatorname{mean}_c \; m_c \Big/ \binom{n_c}{2}

    Community :math:`c` has :math:`n_c` nodes and :math:`m_c` linked pairs; a directed graph has
    :math:`n_c (n_c - 1)` pairs. A community of one node counts as 0.

    Parameters
    ----------
    G : graph
        Directed or not. Loops and weights are ignored; parallel edges count once.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`. Each community is taken as a plain set.
    average : {"uniform", "size"}
        Whether each community counts once, or once for each of its nodes.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "ignore" gives them no term.

    Returns
    -------
    float
        From 0 to 1; higher is better, but any linked pair scores 1.

    See Also
    --------
    community_table : The value of each community.
    conductance : Looks at the boundary.

    Notes
    -----
    cdlib takes the uniform mean and NOCD the mean by size.

    References
    ----------
    Yang and Leskovec, "Defining and evaluating network communities based on ground-truth", Knowl.
    Inf. Syst. 42, 181-213, 2015. https://doi.org/10.1007/s10115-013-0693-z

    Examples
    --------
    >>> round(cq.internal_density(nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {4, 5}]), 4)
    0.8333
    """
    return internal_density_of(Tally.of_cover(G, communities, no_weight(G), missing), average)
