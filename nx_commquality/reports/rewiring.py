"""Random graphs with the degrees of a given one, by edge swaps."""

from __future__ import annotations

from typing import Any

import networkx as nx
import numpy as np

from ..model.arrays import Ints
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
        position = {node: i for i, node in enumerate(G)}
        self.loops = list(nx.selfloop_edges(G, data=True))
        edges = [(u, v, data) for u, v, data in G.edges(data=True) if u != v]
        self.data = [data for *_, data in edges]
        # Edge e has the ends 2e and 2e + 1.
        self.ends = [position[end] for u, v, _ in edges for end in (u, v)]
        self.has_parallel = len(set(self._codes(np.array(self.ends, np.int64)))) < len(edges)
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
        names = [self.nodes[end][0] for end in ends]
        data = map(self.data.__getitem__, rng.permutation(len(self.data)).tolist())
        H.add_edges_from(zip(names[::2], names[1::2], data, strict=True))
        H.add_edges_from(self.loops)
        return H

    def _codes(self, ends: Ints) -> list[int]:
        pairs = ends.reshape(-1, 2) if self.directed else np.sort(ends.reshape(-1, 2))
        codes: list[int] = (pairs[:, 0] * len(self.nodes) + pairs[:, 1]).tolist()
        return codes

    def _swap(self, ends: list[int], tries: int, rng: np.random.Generator) -> int:
        """Try so many swaps in place, one after another, and count those that changed an edge.

        Swapping many at once would be quicker, but would bias the edges between hubs.
        """
        n, directed, simple, swaps = len(self.nodes), self.directed, not self.has_parallel, 0
        codes = self._codes(np.array(ends))
        taken = set(range(0, n * n, n + 1)).union(codes if simple else ())  # loops are never free
        for start in range(0, tries, BATCH):
            picks = rng.integers(len(ends), size=(2, min(BATCH, tries - start)))
            for i, j in zip(*(picks & ~1 if directed else picks).tolist(), strict=True):
                a, d = ends[i], ends[j ^ 1]
                first = a * n + d if directed or a < d else d * n + a
                if first in taken:
                    continue
                c, b = ends[j], ends[i ^ 1]
                second = c * n + b if directed or c < b else b * n + c
                if second in taken:
                    continue
                if simple:
                    e, f = i >> 1, j >> 1
                    taken.remove(codes[e])
                    taken.remove(codes[f])
                    taken.add(first)
                    taken.add(second)
                    codes[e], codes[f] = first, second
                elif a == c or b == d:
                    continue
                ends[i ^ 1], ends[j ^ 1] = d, b
                swaps += 1
        return swaps
