"""Random graphs with the degrees of a given one, by edge swaps."""

from __future__ import annotations

from collections.abc import Hashable
from operator import add
from typing import Any

import networkx as nx
import numpy as np

from ..model.errors import UndefinedScore

SWAPS_PER_EDGE = 10
MOST_TRIES_PER_EDGE = 200
TRIAL = 20_000  # tries that measure how often a swap is possible
LEAST_RATE = 1e-3
BATCH = 1 << 16


class Rewiring:
    """Turns edges a-b and c-d into a-d and c-b, unless that makes a loop or repeats an edge.

    Loops stay where they are. Only a graph that has parallel edges may get them.
    """

    def __init__(self, G: nx.Graph[Any]) -> None:
        self.nodes, self.graph_data = list(G.nodes(data=True)), G.graph
        self.directed, self.multigraph = G.is_directed(), G.is_multigraph()
        tail, head = _end_keys(G)
        self.node_of = {key: node for keys in (tail, head) for node, key in keys.items()}
        self.loop_codes = set(map(add, tail.values(), head.values()))
        self.loops = list(nx.selfloop_edges(G, data=True))
        edges = [(u, v, data) for u, v, data in G.edges(data=True) if u != v]
        self.data = [data for *_, data in edges]
        # Edge e has the ends 2e and 2e + 1.
        self.ends = [key for u, v, _ in edges for key in (tail[u], head[v])]
        self.has_parallel = len(_codes(self.ends)) < len(edges)
        swaps = self._swap(self.ends.copy(), TRIAL, np.random.default_rng(0)) if edges else 0
        if swaps < LEAST_RATE * TRIAL:
            raise UndefinedScore(
                "The graph cannot be rewired: almost no other graph has its degrees, as with a "
                "star or a complete graph. If it is dense and weighted, keep its strongest edges."
            )
        # A fixed number of tries, not of successes, makes all graphs equally likely.
        self.tries = round(len(edges) * min(SWAPS_PER_EDGE * TRIAL / swaps, MOST_TRIES_PER_EDGE))

    def sample(self, seed: int) -> nx.Graph[Any]:
        """Return a rewired graph, with the edges' weights and other data dealt out at random."""
        rng, ends = np.random.default_rng(seed), self.ends.copy()
        self._swap(ends, self.tries, rng)
        classes: Any = [[nx.Graph, nx.DiGraph], [nx.MultiGraph, nx.MultiDiGraph]]
        H: nx.Graph[Any] = classes[self.multigraph][self.directed]()
        H.graph.update(self.graph_data)
        H.add_nodes_from(self.nodes)
        names = list(map(self.node_of.__getitem__, ends))
        data = map(self.data.__getitem__, rng.permutation(len(self.data)).tolist())
        H.add_edges_from(zip(names[::2], names[1::2], data, strict=True))
        H.add_edges_from(self.loops)
        return H

    def _swap(self, ends: list[int], tries: int, rng: np.random.Generator) -> int:
        """Try so many swaps in place, one after another, and count those that changed an edge.

        Swapping many at once would be quicker, but would bias the edges between hubs.
        """
        simple, swaps = not self.has_parallel, 0
        taken = self.loop_codes.union(_codes(ends) if simple else ())
        for start in range(0, tries, BATCH):
            picks = rng.integers(len(ends), size=(2, min(BATCH, tries - start)))
            if self.directed:
                picks &= ~1
            for at_a, at_c, at_b, at_d in zip(*picks.tolist(), *(picks ^ 1).tolist(), strict=True):
                a, d = ends[at_a], ends[at_d]
                if (first := a + d) in taken:
                    continue
                c, b = ends[at_c], ends[at_b]
                if (second := c + b) in taken:
                    continue
                if simple:
                    taken.remove(a + b)
                    taken.remove(c + d)
                    taken.add(first)
                    taken.add(second)
                elif a == c or b == d:
                    continue
                ends[at_b], ends[at_d] = d, b
                swaps += 1
        return swaps


def _end_keys(G: nx.Graph[Any]) -> tuple[dict[Hashable, int], dict[Hashable, int]]:
    """Number the nodes as tails and as heads, so that the sum of two ends names their edge."""
    n = len(G)
    if G.is_directed():
        return {v: (i + 1) * n for i, v in enumerate(G)}, {v: i for i, v in enumerate(G)}
    # The sum holds i + j and i² + j², which fix the pair whatever its order.
    keys = {v: (2 * n + 1) * i * i + i for i, v in enumerate(G)}
    return keys, keys


def _codes(ends: list[int]) -> set[int]:
    return set(map(add, ends[::2], ends[1::2]))
