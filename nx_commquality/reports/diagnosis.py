"""Which communities are weak, and which nodes are misplaced: a row for each."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..comparison.assignment import misplaced_nodes
from ..inputs.communities import Communities, read_memberships
from ..inputs.network import DEFAULT_WEIGHT
from ..model.arrays import Floats, Numbers, maxima, number_integers, sums
from ..model.conversion import as_list
from ..model.cover import Cover, Missing
from ..model.errors import check_choice, non_negative
from ..model.numerics import divide
from ..quality.modularity import modularity_terms
from ..quality.tally import Tally
from ..quality.triangles import in_inner_triangle
from .frames import frame, labelled_index, notes, pandas
from .scoring import Measures

if TYPE_CHECKING:
    import pandas as pd

    from ..inputs.network import GraphLike

NAN = np.nan
EMPTY = "The community is empty."
NO_VOLUME = "The community, or the rest of the graph, has no volume."
NO_DEGREE = "No member has any degree."


class Column(NamedTuple):
    """A column's formula over a tally of plain sets, and the reason for a NaN in it."""

    formula: Callable[[Tally], Any]
    why_undefined: str = EMPTY
    has_unit: bool = False


def _mean(t: Tally, per_membership: Numbers) -> Floats:
    return divide(t.per_community(per_membership), t.size, NAN)


def _odf(t: Tally) -> Floats:
    """Return each member's out-degree fraction: the share of its degree that leaves."""
    return divide(t.outer_degree, t.per_membership(t.network.out_degree), 0)


def _if_linked(t: Tally, values: Floats) -> Floats:
    return np.where(t.volume > 0, values, NAN)


COLUMNS = {
    "size": Column(lambda t: t.size),
    "internal_weight": Column(lambda t: t.inner, has_unit=True),
    "cut": Column(lambda t: t.cut, has_unit=True),
    "volume": Column(lambda t: t.volume, has_unit=True),
    "modularity": Column(lambda t: np.full(t.size.size, NAN), "The graph has no edge weight."),
    "conductance": Column(
        lambda t: divide(t.cut, np.minimum(t.volume, t.rest_volume), NAN), NO_VOLUME
    ),
    "internal_density": Column(
        lambda t: divide(t.links.inner, t.pairs(t.size), NAN),
        "The community holds no pair of nodes.",
    ),
    "average_degree": Column(lambda t: _mean(t, t.inner_degree), has_unit=True),
    "expansion": Column(lambda t: _mean(t, t.outer_degree), has_unit=True),
    "cut_ratio": Column(
        lambda t: divide(t.cut, t.size * (t.n - t.size), NAN),
        "The community holds no node, or all of them.",
        has_unit=True,
    ),
    "normalized_cut": Column(
        lambda t: divide(t.cut, t.volume, NAN) + divide(t.cut, t.rest_volume, NAN), NO_VOLUME
    ),
    "max_odf": Column(
        lambda t: _if_linked(t, maxima(t.cover.community, _odf(t), t.cover.count)), NO_DEGREE
    ),
    "avg_odf": Column(lambda t: _if_linked(t, _mean(t, _odf(t))), NO_DEGREE),
    "flake_odf": Column(lambda t: _mean(t, _odf(t) > 0.5 + 1e-12)),
    "fomd": Column(
        lambda t: _mean(t, t.links.inner_degree > np.median(t.links.network.out_degree))
    ),
    "tpr": Column(lambda t: _mean(t, in_inner_triangle(t.links))),
}


def community_table(
    G: GraphLike,
    communities: Communities,
    *,
    measures: Measures = None,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float = 1,
    missing: Missing = "ignore",
) -> pd.DataFrame:
    """Describe each community, to see which are strong and which are weak.

    Parameters
    ----------
    G : networkx graph or Network
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    measures : list of names, optional
        The columns to compute; by default all. :ref:`community-columns` defines them.
    resolution : float
        For the ``modularity`` column.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "singletons" adds a row for each.

    Returns
    -------
    pandas.DataFrame
        A row for each community, in the order given and under its own label. The
        ``modularity`` column sums to Q or EQ; all others take a community as a plain set.
        A ``note`` says why any cell is NaN.

    Notes
    -----
    ``conductance`` and ``normalized_cut`` are NetworkX's on undirected graphs; on directed ones
    the cut counts outgoing edges only, where NetworkX adds both directions. cdlib's have other
    denominators.
    cdlib's ODF columns omit the division by the degree, its ``fomd`` takes the median inside
    the community, and it turns 0/0 into 0.

    References
    ----------
    Yang and Leskovec, "Defining and evaluating network communities based on ground-truth", 2015.

    Examples
    --------
    >>> table = cq.community_table(nx.karate_club_graph(), "club", weight=None)
    >>> table[["size", "cut", "modularity", "conductance"]].round(3)
               size   cut  modularity  conductance
    community
    Mr. Hi       17  11.0       0.179        0.147
    Officer      17  11.0       0.179        0.147
    """
    pandas()
    non_negative("resolution", resolution)
    if isinstance(measures, str):
        measures = None if measures == "all" else [measures]
    names = list(COLUMNS if measures is None else measures)
    for name in names:
        check_choice("column", name, COLUMNS)
    tally = Tally.of_cover(G, communities, weight, missing, in_order=True)
    as_sets, unit = tally.as_sets(), tally.signed_network.unit
    columns: dict[str, Any] = {}
    undefined: dict[str, dict[str, Any]] = {}
    for name in names:
        column = COLUMNS[name]
        if name == "modularity" and tally.network.total:
            values = modularity_terms(tally, resolution)
        else:
            values = column.formula(as_sets)
        columns[name] = values * unit if column.has_unit else values
        undefined.setdefault(column.why_undefined, {})[name] = np.isnan(values)
    reasons = [
        (f"{', '.join(masks)}: {why}", np.any([*masks.values()], 0) & (tally.size > 0))
        for why, masks in undefined.items()
    ]
    columns["note"] = notes([(EMPTY, tally.size == 0), *reasons], tally.cover.count)
    return frame(columns, tally.cover.community_names(), "community")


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
    G : networkx graph or Network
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
    tally = Tally.of_cover(G, communities, weight, missing, in_order=True, disjoint=True)
    cover, degree = tally.cover, tally.network.out_degree

    def per_node(per_membership: Floats) -> Floats:
        values = np.full(tally.n, NAN)
        values[cover.member] = per_membership
        return values

    z_score = per_node(_z_scores(tally))
    columns = {
        "community": _labels(cover),
        "degree": degree * tally.network.unit,
        "inside_share": per_node(np.where(tally.per_membership(degree) > 0, 1 - _odf(tally), NAN)),
        "participation": _participation(tally),
        "z_score": z_score,
    }
    reasons = [
        ("The node is in no community.", ~cover.covered),
        ("inside_share, participation: The node has no degree.", degree == 0),
        ("z_score: All members have the same inner degree.", np.isnan(z_score) & cover.covered),
    ]
    if truth is not None:
        reference = Cover.on_graph(read_memberships(truth, G, in_order=True), cover.nodes)
        reference = reference.completed(missing, "The truth leaves")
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
    mean = _mean(tally, inner).take(community)
    spread = np.sqrt(_mean(tally, (inner - mean) ** 2)).take(community)
    # Equal degrees can differ in the last digit, which is no spread.
    return divide(inner - mean, np.where(spread > 1e-9 * mean, spread, 0), NAN)


def _participation(tally: Tally) -> Floats:
    """A neighbour in no community counts as a community of its own."""
    cover, network = tally.cover.with_singletons, tally.network
    node, neighbour, weights = network.arcs()
    numbers, codes = number_integers(node * cover.count + cover.community.take(neighbour))
    node = codes // cover.count
    shares = divide(sums(numbers, weights, codes.size), network.out_degree.take(node), 0)
    return np.where(network.out_degree > 0, np.maximum(1 - sums(node, shares**2, tally.n), 0), NAN)
