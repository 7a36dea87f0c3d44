"""Read a NetworkX graph's edges into arrays.

This is nearly the whole cost of one score, and the cost is cache misses. So rows are read in
blocks that stay in cache, by loops that run in C, and an undirected edge's data is read once.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from itertools import compress, repeat
from operator import contains, itemgetter
from typing import Any

import networkx as nx
import numpy as np
from networkx.classes.coreviews import FilterAtlas

from ..model.arrays import Floats, Ints
from ..model.conversion import flatten, group_numbers, int_array
from ..model.errors import InvalidWeight
from ..model.graph import Edges, IndexedGraph
from ..model.nodes import NodeIndex
from .weights import all_finite, as_weights, unknown_weight, unusable_weights

ROWS_PER_BLOCK = 256


def read_networkx(G: nx.Graph[Any], weight: Hashable) -> IndexedGraph:
    """Read any of the four graph classes, a subclass or a view."""
    return read_adjacency(G, weight)[0]


def read_adjacency(G: nx.Graph[Any], weight: Hashable) -> tuple[IndexedGraph, set[type]]:
    """Return the graph, and the types of the weights that were found."""
    adjacency = dict(G.adjacency())
    nodes = NodeIndex(order := list(G))
    in_step = order == list(adjacency)
    rows: list[Any] = list(adjacency.values() if in_step else map(adjacency.get, order))
    del adjacency
    is_view = bool(rows) and not isinstance(rows[0], dict)
    # A view can show an edge differently from its two ends, so it is read from both.
    both_ends = is_view or G.is_directed()
    weight_types: set[type] = set()
    blocks = []
    for start in range(0, max(nodes.size, 1), ROWS_PER_BLOCK):
        block = rows[start : start + ROWS_PER_BLOCK]
        if set(map(type, block)) != {dict}:
            block = list(map(_as_dict, block))
        tail = group_numbers(list(map(len, block)), start)
        head = nodes.locate(flatten(block), known=True)
        if not both_ends:
            keep = head >= tail
            tail, head = tail[keep], head[keep]
        weights = None
        if weight is not None or G.is_multigraph():
            data = flatten(map(dict.values, block))
            if not both_ends:
                data = list(compress(data, keep.tobytes()))
            if G.is_multigraph():
                if set(map(type, data)) != {dict}:
                    data = list(map(_as_dict, data))
                parallel = int_array(list(map(len, data)))
                tail, head = tail.repeat(parallel), head.repeat(parallel)
                if weight is not None:
                    data = flatten(map(dict.values, data))
            if weight is not None and (values := _weight_values(G, data, weight)):
                weights = as_weights(values, weight_types)
        blocks.append(Edges(tail, head, weights))
    edges = _join(blocks)
    if weight is not None and weight != "weight" and edges.tail.size and not weight_types:
        raise unknown_weight(weight, (name for *_, data in G.edges(data=True) for name in data))
    if not all_finite(edges.weights):
        raise unusable_weights(G.edges(data=weight, default=1))  # type: ignore[call-overload]
    if is_view and not G.is_directed():
        edges = _one_way(edges)
    return IndexedGraph(nodes, edges, G.is_directed()), weight_types


def _as_dict(row: Mapping[Any, Any]) -> dict[Any, Any]:
    """Copy any other mapping: only a plain dict's keys and `dict.values` share one order."""
    # A view's filter is slow, so it is not asked again about what it let through.
    unfiltered = getattr(row, "_atlas", row) if type(row) is FilterAtlas else row
    return {neighbour: unfiltered[neighbour] for neighbour in row}


def _weight_values(G: nx.Graph[Any], data: list[Any], weight: Hashable) -> Sequence[Any]:
    """Return each edge's weight, 1 where it has none; nothing if no edge has one."""
    # Any other mapping, such as a defaultdict, might grow under itemgetter.
    if getattr(G, "edge_attr_dict_factory", None) is dict:
        try:
            return list(map(itemgetter(weight), data))
        except KeyError:
            pass
    if any(data) and any(map(contains, data, repeat(weight))):
        return [attributes.get(weight, 1) for attributes in data]
    return ()


def _join(blocks: list[Edges]) -> Edges:
    if len(blocks) == 1:
        return blocks[0]
    tails, heads, weights = zip(*blocks, strict=True)
    joined = None
    if any(part is not None for part in weights):
        joined = np.concatenate([np.ones(t.size) if w is None else w for t, _, w in blocks])
    return Edges(np.concatenate(tails), np.concatenate(heads), joined)


def _one_way(arcs: Edges) -> Edges:
    """Keep each edge of an undirected view once, if its two ends agree about it."""
    forward, backward = arcs.where(arcs.head >= arcs.tail), arcs.where(arcs.head <= arcs.tail)

    def ordered(low: Ints, high: Ints, weights: Floats | None) -> Floats:
        keys = np.array([low, high] if weights is None else [weights, low, high])
        return keys[:, np.lexsort(keys)]

    mirrored = ordered(backward.head, backward.tail, backward.weights)
    if not np.array_equal(ordered(*forward), mirrored):
        raise InvalidWeight(
            "This undirected view shows some edges differently from their two ends, as a view "
            "of a directed graph does where opposite weights differ.",
            "Score the directed graph, or a real copy such as G.to_undirected().",
        )
    return forward
