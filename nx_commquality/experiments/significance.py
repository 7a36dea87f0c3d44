"""`modularity_test`: is this Q more than chance?"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..comparison.overlap import Overlap
from ..comparison.scope import MISSING, Missing, Scope
from ..inputs.graphs import GraphLike, read_graph
from ..inputs.kinds import is_a
from ..inputs.node_lists import vertex_nodes
from ..inputs.placement import on_graph
from ..model.arrays import Floats
from ..model.cover import Cover
from ..model.errors import UndefinedScore, check_choice, non_negative
from ..model.graph import IndexedGraph
from ..quality.modularity import eq, eq_of
from ..quality.tally import Tally
from .copies import offered_weight, own_copy, runnable
from .null_graphs import NullGraphs
from .runs import Detector, Seed, check_detector, detect_once, draw_seeds, seeded_globally
from .trials import by_position
from .workers import INTERRUPTED, Absent, Runner

TIE = 1e-12  # equal optima can differ in the last digits


@dataclass(frozen=True)
class ModularityTest:
    """The result of `modularity_test`."""

    statistic: float
    """The Q that the detector reached on the graph."""
    pvalue: float
    """(1 + the rewired graphs on which it did as well) / (1 + all the rewired graphs)."""
    zscore: float
    """The statistic, in standard deviations above the null mean; NaN if there is no spread."""
    null_distribution: Floats = field(repr=False)
    """The Q that the detector reached on each rewired graph."""


def modularity_test(
    G: GraphLike,
    detect: Detector | None = None,
    *,
    n_resamples: int = 99,
    seed: Seed = None,
    n_jobs: int | None = None,
    weight: Hashable = "weight",
    resolution: float | None = None,
    missing: Missing = "ignore",
) -> ModularityTest:
    """Test whether a graph has more modularity than random graphs with its degrees.

    The detector runs on the graph and again on each rewired graph, and the optima are compared.
    Scoring one fixed partition on the rewired graphs would be a mistake: that calls even a
    random graph significant.

    Parameters
    ----------
    G : graph
        A NetworkX graph, an igraph graph or a sparse matrix. The rewired graphs are of its type.
    detect : function, optional
        Takes a graph and returns communities; a cover is scored by EQ. It also gets those of
        `seed`, `weight` and `resolution` that it declares; see :doc:`/runs`. By default it is
        NetworkX's Louvain, or igraph's on an igraph graph.
    n_resamples : int
        The number of rewired graphs. The smallest possible p is 1 / (`n_resamples` + 1).
    seed, n_jobs
        As in `benchmark`.
    weight, resolution, missing
        As in `eq`.

    Returns
    -------
    ModularityTest
        With ``statistic``, ``pvalue``, ``zscore`` and ``null_distribution``.

    Raises
    ------
    UndefinedScore
        If almost no other graph has these degrees; or if the detector returns, on every rewired
        graph, the communities that it gave for `G`.

    Warns
    -----
    RuntimeWarning
        After Ctrl-C, the death of a worker or ``sys.exit`` in a run. The result then rests on
        the runs that finished. Any other error of the detector is raised.

    See Also
    --------
    plot_null : Draws the result.

    Notes
    -----
    A rewired graph keeps each node's number of neighbours (mutual, outgoing and incoming ones
    apart), the loops, and the two sides that the node attribute ``bipartite`` declares. Parallel
    edges move as one. The weights are handed over by the rank of :math:`k_u k_v`, the product of
    the two ends' numbers of neighbours, so weighted degrees change but still go with degree.

    References
    ----------
    Guimerà, Sales-Pardo and Amaral, "Modularity from fluctuations in random graphs and complex
    networks", Phys. Rev. E 70, 025101(R), 2004. https://doi.org/10.1103/PhysRevE.70.025101

    Examples
    --------
    >>> cq.modularity_test(nx.ring_of_cliques(5, 5), n_resamples=19, seed=0).pvalue
    0.05
    """
    G = runnable(G)
    detect = _louvain if detect is None else detect
    check_detector(detect)
    check_choice("missing=", missing, MISSING)
    offers: dict[str, Any] = {"weight": offered_weight(G, weight)}
    if resolution is not None:
        offers["resolution"] = non_negative("resolution", resolution)
    seeds = draw_seeds(seed, n_resamples, "n_resamples", spare=1)
    graph = read_graph(G, weight)
    eq(graph, [])  # refuse bad weights before a detector trips over them
    search = _Search(NullGraphs(G, graph, weight, seeds[0]), detect, offers, Scope(missing))
    with Runner(n_jobs, len(seeds), tolerant=False) as runner:
        runner.run({0: partial(search.on_original, seeds[0])})
        if not isinstance(observed := runner.result(0), Absent):
            again = partial(search.on_rewired, observed[1])
            runner.run({run: partial(again, run, seeds[run]) for run in range(1, len(seeds))})
    outcomes = [runner.result(run) for run in range(len(seeds))]
    finished = [outcome for outcome in outcomes[1:] if not isinstance(outcome, Absent)]
    if not finished:
        first = next(outcome for outcome in outcomes if isinstance(outcome, Absent))
        if first.status == INTERRUPTED:
            raise KeyboardInterrupt
        raise UndefinedScore(f"The detector gave no result to compare. {first.note}")
    if all(is_same for _, is_same in finished):
        raise UndefinedScore(
            "On every rewired graph, the detector returned the same communities as on the graph "
            "itself: it ignores its argument, or finds only singletons, one community or none.",
            "Pass a function that detects communities in the graph that it gets.",
        )
    statistic, null = outcomes[0][0], np.array([q for q, _ in finished])
    pvalue = (1 + int((null >= statistic - TIE).sum())) / (1 + null.size)
    zscore = (statistic - null.mean()) / null.std(ddof=1) if np.ptp(null) > TIE else np.nan
    runner.warn(f"The p-value rests on {null.size:,} of the {n_resamples:,} rewired graphs.")
    return ModularityTest(statistic, pvalue, float(zscore), null)


class _Search(NamedTuple):
    """The detector's search for the largest Q."""

    null: NullGraphs
    detect: Detector
    offers: dict[str, Any]
    scope: Scope

    def on_original(self, seed: int) -> tuple[float, Cover]:
        """Return the Q that is reached on the user's graph, and the communities."""
        return self._optimum(own_copy(self.null.G, self.null.weight), self.null.graph, seed)

    def on_rewired(self, observed: Cover, number: int, seed: int) -> tuple[float, bool]:
        """Return the Q that is reached on a rewired graph, and whether by the same communities."""
        q, cover = self._optimum(*self.null.sample(number), seed)
        return q, Overlap(observed, cover).identical

    def _optimum(self, H: GraphLike, graph: IndexedGraph, seed: int) -> tuple[float, Cover]:
        cover = on_graph(detect_once(self.detect, H, seed, self.offers)[0], graph)
        tally = Tally(graph, self.scope.on_graph(cover, disjoint=False))
        return eq_of(tally, self.offers.get("resolution", 1)), by_position(cover)


def _louvain(G: GraphLike, seed: int, weight: Any, resolution: float = 1) -> Any:
    """Run the Louvain method on any type of graph."""
    if is_a(G, "igraph.Graph"):
        if not G.is_directed():
            with seeded_globally(seed, {}):
                return G.community_multilevel(weights=weight, resolution=resolution)
        names = vertex_nodes(G).nodes  # igraph's own method refuses direction
        weights = [1] * G.ecount() if weight is None else G.es[weight]
        arcs = zip(G.get_edgelist(), weights, strict=True)
        G, weight = nx.empty_graph(names, nx.MultiDiGraph), "weight"
        G.add_weighted_edges_from((names[u], names[v], w) for (u, v), w in arcs)
    elif not isinstance(G, nx.Graph):
        G = nx.from_scipy_sparse_array(G)
    return nx.community.louvain_communities(G, weight, resolution, seed=seed)
