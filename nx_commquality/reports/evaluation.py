"""`evaluate` and `compare`: many measures of one result."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..comparison.scope import Missing, Nodes
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.errors import UndefinedScore
from .request import Measures, Request
from .scoring import Result, Scorer, read_comparison


def evaluate(
    G: GraphLike,
    communities: Communities,
    truth: Communities | None = None,
    *,
    measures: Measures = None,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float | None = None,
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> dict[str, float]:
    """Score communities on a graph, and against a truth, from one reading of the input.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A partition or a cover, in any form of :doc:`/input`.
    truth : same forms, optional
        The communities to compare with.
    measures : list, dict or "all"
        Names, our functions, partials of them, or a `Measure`; a dict gives each its own name.
        By default a partition gets `modularity` and `coverage`, and `nmi`, `ami` and `ari`
        against a truth. Communities that overlap or leave nodes out get `eq`, and `onmi`,
        `omega` and `average_f1`; so does any comparison with an overlapping truth. "all" gives
        every measure that has a value here and needs no further argument.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    resolution : float, optional
        For the measures that take one.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. By default each measure's own rule holds,
        and a truth that leaves nodes out raises: see :ref:`partial-truth`.
    nodes : collection, optional
        Exactly the nodes that comparisons range over.
    **options
        Further options, such as `average_method` or `top_nodes`, for the measures that take them.

    Returns
    -------
    dict
        From each measure's name to its value.

    See Also
    --------
    score_table : Several results.
    compare : Without a graph.

    Examples
    --------
    >>> G = nx.karate_club_graph()
    >>> found = nx.community.greedy_modularity_communities(G)
    >>> scores = cq.evaluate(G, found, truth="club", weight=None)
    >>> {name: round(value, 3) for name, value in scores.items()}
    {'modularity': 0.381, 'coverage': 0.756, 'nmi': 0.565, 'ami': 0.454, 'ari': 0.568}
    """
    options["resolution"] = resolution
    request = Request(
        measures, missing, nodes, options, has_graph=True, has_truth=truth is not None
    )
    return _scores(Scorer(G, truth, weight, request).read(communities))


def compare(
    reference: Communities,
    candidate: Communities,
    *,
    measures: Measures = None,
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> dict[str, float]:
    """Compare two sets of communities by many measures, from one reading of the input.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        The truth and the result: partitions or covers, in any form of :doc:`/input`.
    measures : list, dict or "all"
        Names, our functions, partials of them, or a `Measure`; a dict gives each its own name.
        By default `nmi`, `ami` and `ari` for two partitions, and otherwise `onmi`, `omega` and
        `average_f1`. "all" gives every measure that has a value here.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. By default a reference that leaves nodes
        out raises: see :ref:`partial-truth`.
    nodes : collection, optional
        Exactly the nodes to range over.
    **options
        Further options, such as `average_method` or `variant`, for the measures that take them.

    Returns
    -------
    dict
        From each measure's name to its value.

    See Also
    --------
    evaluate : With a graph.
    similarity_matrix : Every run with every other.

    Examples
    --------
    >>> cq.compare([0, 0, 1, 1], [0, 1, 0, 1], measures=["ari", "van_dongen"])
    {'ari': -0.5, 'van_dongen': 0.5}
    """
    request = Request(measures, missing, nodes, options, has_graph=False, has_truth=True)
    return _scores(read_comparison(reference, candidate, request))


def _scores(result: Result) -> dict[Any, float]:
    """Raise the first error; but under "all", leave out the measures that have no value."""
    scores, undefined = {}, []
    for name, value in result.scores():
        if isinstance(value, UndefinedScore) and result.request.wants_all:
            undefined.append(value)
        elif isinstance(value, Exception):
            raise value
        else:
            scores[name] = value
    if not scores:
        raise undefined[0]
    return scores
