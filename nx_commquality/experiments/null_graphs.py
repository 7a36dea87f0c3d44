"""Rewired graphs of the type that the user gave, with its attributes."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np

from ..inputs.edge_columns import oriented
from ..inputs.graphs import GraphLike
from ..inputs.kinds import is_a
from ..inputs.weights import as_weights
from ..model.arrays import Mask
from ..model.graph import Edges, IndexedGraph
from .copies import own_copy, with_networkx_edges
from .rewiring import Rewiring


class NullGraphs:
    """The null model of a graph `G`, whose reading with `weight` is `graph`."""

    def __init__(self, G: GraphLike, graph: IndexedGraph, weight: Hashable, seed: int = 0) -> None:
        self.G, self.graph, self.weight = G, graph, weight
        edges = graph.edges
        if isinstance(G, nx.Graph):  # list the edges in step with their attributes
            listed = list(G.edges(data=True))
            self._edge_data = [data for *_, data in listed]
            tail, head = (graph.nodes.locate([edge[end] for edge in listed]) for end in (0, 1))
            weights = None
            if edges.weights is not None:
                weights = as_weights([data.get(weight, 1) for data in self._edge_data], set())
            edges = Edges(tail, head, weights)
        self._rewiring = Rewiring(edges, graph.nodes.size, graph.directed, _side(G, edges), seed)

    def sample(self, number: int) -> tuple[GraphLike, IndexedGraph]:
        """Return a rewired graph for the detector, and the same as arrays to score on."""
        edges = self._rewiring.sample(number)
        return self._build(edges), self.graph.with_edges(oriented(*edges, self.graph.directed))

    def _build(self, edges: Edges) -> GraphLike:
        G, (tail, head, weights) = self.G, edges
        if isinstance(G, nx.Graph):
            at = self.graph.nodes.at
            named = zip(at(tail), at(head), self._edge_data, strict=True)
            return with_networkx_edges(G, named, weighted=self.weight is not None)
        if is_a(G, "igraph.Graph"):
            H = own_copy(G, self.weight)
            attributes = {name: H.es[name] for name in H.edge_attributes()}
            H.delete_edges(range(H.ecount()))
            H.add_edges(zip(tail.tolist(), head.tolist(), strict=True), attributes)
            return H
        from scipy import sparse

        mirrored = tail != head
        values = np.ones(tail.size) if weights is None else weights
        # Compiled detectors tend to need the index type that they get from the user's matrix.
        index = G.tocsr().indices.dtype
        cells = np.array([np.append(tail, head[mirrored]), np.append(head, tail[mirrored])], index)
        values = np.append(values, values[mirrored]).astype(G.dtype)
        return type(G)(sparse.coo_array((values, tuple(cells)), shape=G.shape))


def _side(G: GraphLike, edges: Edges) -> Mask | None:
    """Mark one side, if a node attribute declares two and every edge joins them."""
    columns: list[Any] = []
    if isinstance(G, nx.Graph):
        columns = [[data.get("bipartite") for _, data in G.nodes(data=True)]]
    elif is_a(G, "igraph.Graph"):
        columns = [G.vs[name] for name in ("bipartite", "type") if name in G.vertex_attributes()]
    tail, head, _ = edges.where(edges.tail != edges.head)
    for values in columns if tail.size else ():
        one = values[tail[0]]
        side = np.array([np.isscalar(value) and value == one for value in values])
        if one is None:
            side = np.array([value is None for value in values])
        if (side[tail] != side[head]).all():
            return side
    return None
