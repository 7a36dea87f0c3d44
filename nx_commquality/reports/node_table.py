"""`node_table`: each node's place among the communities."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..comparison.assignment import misplaced_nodes
from ..comparison.scope import Missing, Scope
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.arrays import Floats, number_integers, sums
from ..model.conversion import as_list
from ..model.cover import Cover
from ..model.numerics import divide
from ..quality.columns import member_mean
from ..quality.domain import Domain
from ..quality.tally import Tally
from .frames import frame, labelled_index, notes, pandas

if TYPE_CHECKING:
    import pandas as pd

NAN = np.nan


def node_table(
    G: GraphLike,
    communities: Communities,
    truth: Communities | None = None,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing = "raise",
) -> pd.DataFrame:
    r"""Describe each node's place in a partition, to find hubs, bridges and misplaced nodes.

    Parameters
    ----------
    G : graph
        On a directed graph, degrees follow outgoing edges.
    communities : list of sets, dict, flat labels or attribute name
        A partition, in any form of :doc:`/input`.
    truth : same forms, optional
        The partition to compare with.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that a side leaves out. With "ignore" their cells are NaN.

    Returns
    -------
    pandas.DataFrame
        A row for each node, in the graph's order, with these columns:

        ``community``, ``degree``
            The community's own label, and the degree :math:`k_v`.
        ``inside_share``
            The share of the degree that stays in the node's community.
        ``participation``
            :math:`1 - \sum_c (k_v^c / k_v)^2`: 0 if all edges go to one community.
        ``z_score``
            The degree inside the community, in (population) standard deviations from its mean.
        ``truth``, ``misplaced``
            With a truth: its label, and whether the node lies outside the matching of
            `classification_error`, which is this column's mean.
        ``note``
            Why any cell is NaN.

    References
    ----------
    Guimerà and Amaral, "Functional cartography of complex metabolic networks", 2005.

    Examples
    --------
    >>> G = nx.karate_club_graph()
    >>> found = next(nx.community.girvan_newman(G))
    >>> table = cq.node_table(G, found, truth="club")
    >>> table.index[table["misplaced"]].tolist()
    [2, 8]
    """
    pandas()
    given = Tally.of_partition(G, communities, weight, missing).in_given_order()
    tally = Domain().check(given, "node_table")
    cover, degree = tally.cover, tally.graph.out_degree

    def per_node(per_membership: Floats) -> Floats:
        values = np.full(tally.n, NAN)
        values[cover.member] = per_membership
        return values

    z_score = per_node(_z_scores(tally))
    columns = {
        "community": _labels(cover),
        "degree": given.graph.out_degree,
        "inside_share": per_node(divide(tally.inner_degree, tally.per_membership(degree), NAN)),
        "participation": _participation(tally),
        "z_score": z_score,
    }
    reasons = [
        ("The node is in no community.", ~cover.covered),
        ("inside_share, participation: The node has no degree.", degree == 0),
        ("z_score: All members have the same inner degree.", np.isnan(z_score) & cover.covered),
    ]
    if truth is not None:
        scope = Scope.read(missing)
        reference = scope.place_truth(read_memberships(truth, G), tally.graph)
        reference = scope.completed(reference, "The truth leaves", disjoint=True).in_given_order()
        reference.require_disjoint("cq.score_table")
        misplaced, judged = misplaced_nodes(reference, cover), reference.covered & cover.covered
        columns["truth"] = _labels(reference)
        columns["misplaced"] = (
            misplaced if judged.all() else pandas().arrays.BooleanArray(misplaced, ~judged)
        )
        reasons.append(("The truth leaves the node out.", ~reference.covered))
    columns["note"] = notes(reasons, tally.n)
    return frame(columns, as_list(cover.nodes.nodes), "node")


def _labels(cover: Cover) -> Any:
    """Return each node's own label, or None."""
    names = cover.community_names()
    numbers = np.full(cover.nodes.size, len(names))
    numbers[cover.member] = cover.community
    return labelled_index(names if cover.is_partition else [*names, None]).take(numbers).array


def _z_scores(tally: Tally) -> Floats:
    community, inner = tally.cover.community, tally.inner_degree
    mean = member_mean(tally, inner).take(community)
    spread = np.sqrt(member_mean(tally, (inner - mean) ** 2)).take(community)
    # Equal degrees can differ in the last digit, which is no spread.
    return divide(inner - mean, np.where(spread > 1e-9 * mean, spread, 0), NAN)


def _participation(tally: Tally) -> Floats:
    """A neighbour in no community counts as a community of its own."""
    cover, graph = tally.cover.with_singletons, tally.graph
    node, neighbour, weights = graph.arcs()
    numbers, codes = number_integers(node * cover.count + cover.community.take(neighbour))
    node = codes // cover.count
    shares = divide(sums(numbers, weights, codes.size), graph.out_degree.take(node), 0)
    return np.where(graph.out_degree > 0, np.maximum(1 - sums(node, shares**2, tally.n), 0), NAN)
