"""`node_table`: each node's place among the communities."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..comparison.assignment import placed_memberships
from ..comparison.scope import Missing, Scope
from ..comparison.stability import membership_stability
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike, read_graph
from ..inputs.placement import on_graph
from ..inputs.result_lists import Runs, read_runs
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.arrays import Floats, Numbers, batches, sums
from ..model.cover import Cover
from ..model.graph import IndexedGraph
from ..model.numerics import divide
from ..quality.domain import Domain
from ..quality.per_community import member_mean
from ..quality.tally import Tally
from .frames import frame, notes, pandas, take_labels

if TYPE_CHECKING:
    import pandas as pd

NAN = np.nan
BATCH = 1 << 20


def node_table(
    G: GraphLike,
    communities: Communities,
    truth: Communities | None = None,
    *,
    weight: Hashable = DEFAULT_WEIGHT,
    missing: Missing | None = None,
    runs: Runs | None = None,
) -> pd.DataFrame:
    r"""Describe each node's place, to find hubs, bridges, and misplaced or doubtful nodes.

    Parameters
    ----------
    G : graph
        On a directed graph, degrees follow outgoing edges.
    communities : list of sets, dict, flat labels or attribute name
        A partition or a cover, in any form of :doc:`/input`.
    truth : same forms, optional
        The communities to compare with.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. With "ignore", the default for a result
        that overlaps, their cells are NaN.
    runs : list or dict of communities, optional
        Other results on the graph, for the column ``stability``.

    Returns
    -------
    pandas.DataFrame
        A row for each node, in the graph's order; a shared node has one for each of its
        communities. The columns are:

        ``community``, ``degree``
            The community's own label, and the degree :math:`k_v`.
        ``inside_share``
            The share of the degree that stays in the node's community.
        ``participation``
            :math:`1 - \sum_c (k_v^c / k_v)^2`: 0 if all edges go to one community.
            :math:`k_v^c` is the degree towards community :math:`c`, and an edge to a shared
            node is split evenly.
        ``z_score``
            The degree inside the community, in (population) standard deviations from its mean.
        ``truth``, ``misplaced``
            With a truth: its label, or a tuple of them, and whether the node lies outside the
            matching of `matched_f1`. On partitions the mean is the `classification_error`.
        ``stability``
            With runs: the nodes that its community shares with its community in a run, over
            the size of the larger, as a mean over the runs. 1 means always the same company.
        ``note``
            Why any cell is NaN.

    See Also
    --------
    community_table : A row for each community.
    draw_communities : Rings the misplaced nodes.

    References
    ----------
    Guimerà and Amaral, "Functional cartography of complex metabolic networks", Nature 433,
    895-900, 2005. https://doi.org/10.1038/nature03288

    Examples
    --------
    >>> G = nx.karate_club_graph()
    >>> found = next(nx.community.girvan_newman(G))
    >>> table = cq.node_table(G, found, truth="club")
    >>> table.index[table["misplaced"]].tolist()
    [2, 8]
    """
    pandas()
    scope, graph = Scope.read(missing), read_graph(G, weight)
    cover = on_graph(read_memberships(communities, G), graph)
    disjoint = not cover.overlaps
    cover = scope.on_graph(cover, disjoint=disjoint).in_given_order()
    tally = Domain().check(Tally(graph, cover), "node_table")
    # A node that is left out gets a row too, as if it were in a community of its own.
    rows = cover.with_singletons if cover.left_out.size else cover
    node, is_member = rows.member, rows.community < cover.count

    def per_row(per_membership: Numbers, otherwise: float = NAN) -> Numbers:
        values = np.full(node.size, otherwise)
        values[is_member] = per_membership
        return values

    degree, z_score = tally.graph.out_degree, per_row(_z_scores(tally))
    columns = {
        "community": take_labels(cover.community_names(), np.where(is_member, rows.community, -1)),
        "degree": graph.out_degree.take(node),
        "inside_share": per_row(divide(tally.inner_degree, tally.per_membership(degree), NAN)),
        "participation": _participation(tally.graph, rows).take(node),
        "z_score": z_score,
    }
    reasons = [
        ("The node is in no community.", ~is_member),
        ("inside_share, participation: The node has no degree.", degree.take(node) == 0),
        ("z_score: All members have the same inner degree.", np.isnan(z_score) & is_member),
    ]
    if truth is not None:
        reference = scope.place_truth(read_memberships(truth, G), graph)
        reference = scope.completed(reference, "The truth leaves", disjoint=True).in_given_order()
        misplaced = per_row(~placed_memberships(reference, cover), False)
        is_known = reference.covered.take(node)
        judged = is_known & is_member
        columns["truth"] = _node_labels(reference).take(node)
        columns["misplaced"] = (
            misplaced if judged.all() else pandas().arrays.BooleanArray(misplaced, ~judged)
        )
        reasons.append(("The truth leaves the node out.", ~is_known))
    if runs is not None:
        others = scope.place_runs(read_runs(runs, G), graph, disjoint=disjoint)
        columns["stability"] = per_row(membership_stability(cover, others))
    columns["note"] = notes(reasons, node.size)
    return frame(columns, cover.nodes.at(node), "node")


def _node_labels(cover: Cover) -> Any:
    """Return each node's label: None if it has none, and a tuple if it has several."""
    names, numbers = cover.community_names(), np.full(cover.nodes.size, -1)
    numbers[cover.member] = cover.community
    for v in np.flatnonzero(cover.multiplicity > 1).tolist():
        homes = cover.community[cover.first[v] :][: cover.multiplicity[v]]
        numbers[v] = len(names)
        names.append(tuple(names[c] for c in homes))
    return take_labels(names, numbers)


def _z_scores(tally: Tally) -> Floats:
    community, inner = tally.cover.community, tally.inner_degree
    mean = member_mean(tally, inner).take(community)
    spread = np.sqrt(member_mean(tally, (inner - mean) ** 2)).take(community)
    # Equal degrees can differ in the last digit, which is no spread.
    return divide(inner - mean, np.where(spread > 1e-9 * mean, spread, 0), NAN)


def _participation(graph: IndexedGraph, cover: Cover) -> Floats:
    """Take a cover that holds every node."""
    from scipy.sparse import csr_array

    n, degree = cover.nodes.size, graph.out_degree
    node, neighbour, weights = graph.arcs()
    shares = divide(np.ones(node.size) if weights is None else weights, degree.take(node), 0)
    adjacency = csr_array((shares, (node, neighbour)), (n, n))
    memberships = cover.matrix(1 / cover.multiplicity.take(cover.member))
    squares = np.empty(n)
    # A hub that is in every community would make the whole product dense.
    work = sums(node, cover.multiplicity.take(neighbour), n).astype(np.int64)
    for part in batches(work, BATCH + cover.count):
        squares[part] = (adjacency[part] @ memberships).power(2).sum(1)
    return np.where(degree > 0, np.maximum(1 - squares, 0), NAN)
