"""`IndexedGraph`: a graph as arrays, over the positions of its nodes."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, Mask, largest, sorted_distinct, sums
from .errors import MAX_EXAMPLES, counted, examples
from .nodes import NodeIndex

SAFE_WEIGHT = 1e60  # sums and squares of weights within this factor of 1 stay in float64's range


class Edges(NamedTuple):
    """Each edge once, by the positions of its ends. No weights means that all are 1.

    An undirected edge has `tail <= head`.
    """

    tail: Ints
    head: Ints
    weights: Floats | None

    def where(self, keep: Mask | Ints | slice) -> Edges:
        """Select some of the edges."""
        weights = None if self.weights is None else self.weights[keep]
        return Edges(self.tail[keep], self.head[keep], weights)


class IndexedGraph:
    """Nodes, edges and direction, and the sums that follow from them.

    `has_positions` says that the user's own object numbers the nodes in this order, as a matrix
    does its rows.
    """

    def __init__(
        self, nodes: NodeIndex, edges: Edges, directed: bool, *, has_positions: bool = False
    ) -> None:
        self.nodes, self.directed, self.has_positions = nodes, directed, has_positions
        low = high = 1.0
        if (weights := edges.weights) is not None:
            if weights.size:
                low, high = weights.item(weights.argmin()), largest(weights)
            if low == high == 1:
                edges = Edges(edges.tail, edges.head, None)
        self.edges, self.has_negative, self._peak = edges, low < 0, max(high, -low)

    def with_edges(self, edges: Edges) -> IndexedGraph:
        """Return a graph with other edges on the same nodes."""
        return IndexedGraph(self.nodes, edges, self.directed, has_positions=self.has_positions)

    @cached_property
    def total(self) -> float:
        """m: the weight of all edges."""
        tail, _, weights = self.edges
        return float(tail.size if weights is None else np.add.reduce(weights))

    @cached_property
    def out_degree(self) -> Floats:
        """k_v: each node's weighted degree, outgoing if the graph is directed."""
        tail, head, weights = self.edges
        degree = sums(tail, weights, self.nodes.size)
        return degree if self.directed else degree + sums(head, weights, self.nodes.size)

    @cached_property
    def in_degree(self) -> Floats:
        """Each node's incoming weight."""
        _, head, weights = self.edges
        return sums(head, weights, self.nodes.size) if self.directed else self.out_degree

    @property
    def is_extreme(self) -> bool:
        """Whether the weights are so large or small that their squares could leave float64."""
        return bool(self._peak) and not 1 / SAFE_WEIGHT < self._peak < SAFE_WEIGHT

    @property
    def scale(self) -> float:
        """The power of two at or below the largest weight."""
        return math.ldexp(0.5, math.frexp(self._peak)[1])

    @cached_property
    def rescaled(self) -> IndexedGraph:
        """This graph with its largest weight near 1. Dividing by a power of two is exact."""
        tail, head, weights = self.edges
        return self.with_edges(Edges(tail, head, None if weights is None else weights / self.scale))

    @cached_property
    def links(self) -> IndexedGraph:
        """The linked pairs: no loops, weights or parallel edges."""
        tail, head, _ = self.edges
        n = self.nodes.size
        pairs = sorted_distinct((tail * n + head)[tail != head])
        return self.with_edges(Edges(*np.divmod(pairs, n), None))

    @cached_property
    def signed_layers(self) -> tuple[IndexedGraph, IndexedGraph]:
        """The positive edges, and the negative ones with their signs dropped."""
        tail, head, weights = self.edges
        weights = np.ones(tail.size) if weights is None else weights
        sizes = Edges(tail, head, abs(weights))
        return self.with_edges(sizes.where(weights > 0)), self.with_edges(sizes.where(weights < 0))

    def arcs(self) -> Edges:
        """Return the edges as arcs: both ways, unless the graph is directed."""
        tail, head, weights = self.edges
        if self.directed:
            return self.edges
        doubled = None if weights is None else np.tile(weights, 2)
        return Edges(np.append(tail, head), np.append(head, tail), doubled)

    def describe(self, chosen: Mask) -> str:
        """Count some edges and show the first few, for an error message."""
        found = np.flatnonzero(chosen)
        tails, heads = (self.nodes.at(end[found[:MAX_EXAMPLES]]) for end in self.edges[:2])
        shown = examples(zip(tails, heads, strict=True), found.size)
        return f"{counted(found.size, 'edge')}: {shown}"
