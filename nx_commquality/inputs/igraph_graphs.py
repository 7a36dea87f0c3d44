"""Read an igraph graph."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

import numpy as np

from ..model.graph import IndexedGraph
from .edge_columns import oriented
from .node_lists import vertex_nodes
from .weights import all_finite, as_weights, unknown_weight, unusable_weights


def read_igraph(g: Any, weight: Hashable) -> IndexedGraph:
    """Read the vertices, the edges and the edge attribute `weight`."""
    nodes, count = vertex_nodes(g), g.ecount()
    ends = np.fromiter(chain.from_iterable(g.get_edgelist()), np.int64, 2 * count)
    tail, head = ends[::2], ends[1::2]
    weights = None
    if weight in g.edge_attributes():
        values = g.es[str(weight)]
        types: set[type] = set()
        weights = as_weights(values, types)
        if type(None) in types:  # how igraph marks an edge that lacks the attribute
            values = [1 if value is None else value for value in values]
            weights = as_weights(values, types)
        if not all_finite(weights):
            raise unusable_weights(zip(nodes.at(tail), nodes.at(head), values, strict=True))
    elif weight not in (None, "weight") and count:
        raise unknown_weight(weight, g.edge_attributes())
    edges = oriented(tail, head, weights, g.is_directed())
    return IndexedGraph(nodes, edges, g.is_directed(), has_positions=True)
