"""Read a NetworkX graph's edges into arrays.

This is nearly the whole cost of one score, and the cost is cache misses. So rows are read in
blocks that stay in cache, by loops that run in C, and an undirected edge's data is read once.
"""

from __future__ import annotations

import struct
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from itertools import compress, repeat
from numbers import Real
from operator import contains, itemgetter
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from networkx.classes.coreviews import FilterAtlas

from ..model.arrays import Floats, Ints, Mask
from ..model.conversion import flatten, float_array, group_numbers, int_array
from ..model.errors import InvalidWeight, brief, counted, examples
from ..model.nodes import NodeIndex

ROWS_PER_BLOCK = 256
PLAIN_NUMBERS = frozenset({int, float, bool, np.float64, np.int64})


class Edges(NamedTuple):
    """Each edge once, by the positions of its ends. No weights means that all are 1."""

    tail: Ints
    head: Ints
    weights: Floats | None

    def where(self, keep: Mask | Ints) -> Edges:
        """Select some of the edges."""
        weights = None if self.weights is None else self.weights[keep]
        return Edges(self.tail[keep], self.head[keep], weights)


def read_adjacency(G: nx.Graph[Any], weight: Hashable) -> tuple[NodeIndex, Edges, set[type]]:
    """Return the nodes, the edges, and the types of the weights that were found."""
    adjacency = dict(G.adjacency())
    nodes = NodeIndex(list(adjacency))
    rows: list[Any] = list(adjacency.values())
    del adjacency
    is_view = bool(rows) and not isinstance(rows[0], dict)
    # A view can show an edge differently from its two ends, so it is read from both.
    both_ends = is_view or G.is_directed()
    weight_types: set[type] = set()
    blocks = []
    for start in range(0, max(nodes.size, 1), ROWS_PER_BLOCK):
        block = rows[start : start + ROWS_PER_BLOCK]
        if is_view:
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
                bundles: Any = [list(bundle.values()) for bundle in data] if is_view else data
                parallel = int_array(list(map(len, bundles)))
                tail, head = tail.repeat(parallel), head.repeat(parallel)
                if weight is not None:
                    data = flatten(bundles if is_view else map(dict.values, bundles))
            if weight is not None and (values := _weight_values(G, data, weight)):
                weights = _as_floats(values, weight_types)
        blocks.append(Edges(tail, head, weights))
    edges = _join(blocks)
    if weight is not None and weight != "weight" and edges.tail.size and not weight_types:
        _refuse_name(G, weight)
    if edges.weights is not None and np.count_nonzero(np.isfinite(edges.weights)) < edges.tail.size:
        _refuse_values(G, weight)
    if is_view and not G.is_directed():
        edges = _one_way(edges)
    return nodes, edges, weight_types


def _as_dict(row: Mapping[Any, Any]) -> dict[Any, Any]:
    """Copy a view's row. A filter is slow, so it is not asked again about what it let through."""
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


def _as_floats(values: Sequence[Any], types_seen: set[type]) -> Floats:
    """Convert weights. If any is not a number all become NaN, which the caller refuses."""
    types = set(map(type, values))
    types_seen |= types
    if types <= PLAIN_NUMBERS or all(issubclass(t, (Real, Decimal, np.bool_)) for t in types):
        try:
            return float_array(values)
        except struct.error:
            pass
    return np.full(len(values), np.nan)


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
            "of a directed graph does where opposite weights differ. Score the directed "
            "graph, or a real copy such as G.to_undirected()."
        )
    return forward


def _refuse_name(G: nx.Graph[Any], weight: Hashable) -> None:
    names = dict.fromkeys(name for *_, data in G.edges(data=True) for name in data)
    raise InvalidWeight(
        f"No edge has the attribute {brief(weight)}. The edges have: "
        f"{examples(names, len(names)) or 'no attributes'}. Pass weight=None to ignore weights."
    )


def _refuse_values(G: nx.Graph[Any], weight: Hashable) -> None:
    bad = [
        (u, v, data[weight])
        for u, v, data in G.edges(data=True)
        if weight in data and not np.isfinite(_as_floats([data[weight]], set())[0])
    ]
    raise InvalidWeight(
        f"The weight is not a finite number on {counted(len(bad), 'edge')}: "
        f"{examples(bad, len(bad))}. Correct them, or pass weight=None to ignore weights."
    )
