"""`Tally`: the sums over nodes and edges that every graph score is made of."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..comparison.scope import Scope
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike, read_graph
from ..inputs.placement import on_graph
from ..model.arrays import Floats, Ints, Numbers, sums
from ..model.cover import Cover
from ..model.errors import UndefinedScore
from ..model.graph import Edges, IndexedGraph
from ..model.numerics import exact_parts
from .inside import Inside, edges_inside, in_some_community, same_community


class Tally:
    """Per-community sums, each computed when it is first asked for.

    Each membership counts with its `share`, or fully if there are no shares.
    """

    def __init__(self, graph: IndexedGraph, cover: Cover, share: Floats | None = None) -> None:
        self.graph, self.cover, self.share = graph, cover, share

    @classmethod
    def of_cover(
        cls,
        G: GraphLike,
        communities: Communities,
        weight: Hashable,
        missing: str,
        *,
        disjoint: bool = False,
    ) -> Tally:
        """Read a score's arguments."""
        scope, graph = Scope.read(missing), read_graph(G, weight)
        cover = on_graph(read_memberships(communities, G), graph)
        return cls(graph, scope.on_graph(cover, disjoint=disjoint))

    @classmethod
    def of_partition(
        cls, G: GraphLike, communities: Communities, weight: Hashable, missing: str
    ) -> Tally:
        """Read the arguments of a score that refuses overlap."""
        return cls.of_cover(G, communities, weight, missing, disjoint=True)

    def in_given_order(self) -> Tally:
        """Return the tally with labels numbered as they first appeared, for display."""
        return Tally(self.graph, self.cover.in_given_order())

    def with_shares(self, share: Floats | None) -> Tally:
        """Return the tally in which each membership counts with this share."""
        return Tally(self.graph, self.cover, share)

    @cached_property
    def links(self) -> Tally:
        """The tally of linked pairs: no weights, loops or parallel edges."""
        return Tally(self.graph.links, self.cover, self.share)

    @property
    def n(self) -> int:
        """The number of nodes."""
        return self.cover.nodes.size

    @property
    def m(self) -> float:
        """The total edge weight, for a formula that divides by it."""
        if not (total := self.graph.total):
            raise UndefinedScore(
                "The graph has no edges, or their weights are all 0, and this score divides by "
                "the total weight."
            )
        return total

    @property
    def W(self) -> float:
        """The sum of the adjacency matrix: 2m, or m if the graph is directed."""
        return self.m if self.graph.directed else 2 * self.m

    @property
    def size(self) -> Ints:
        """n_c: the number of nodes."""
        return self.cover.sizes

    def pairs(self, nodes: Any) -> Any:
        """Count the pairs among so many nodes; ordered ones if the graph is directed."""
        return nodes * (nodes - 1) // (1 if self.graph.directed else 2)

    @cached_property
    def inner_pairs(self) -> int:
        """The number of pairs inside communities."""
        return int(self.pairs(self.size).sum())

    @property
    def all_pairs(self) -> int:
        """The number of pairs in the graph, for a formula that divides by it."""
        if self.n < 2:
            raise UndefinedScore("This score counts pairs of nodes, and the graph has one node.")
        return int(self.pairs(self.n))

    def per_community(self, per_membership: Numbers | None) -> Floats:
        """Add up a value over each community's members."""
        return sums(self.cover.community, per_membership, self.cover.count)

    def per_membership(self, per_node: Numbers) -> Numbers:
        """Repeat each node's value for each of its memberships."""
        return per_node if self.cover.is_partition else per_node.take(self.cover.member)

    def weighted_sum(self, per_node: Floats) -> Floats:
        """Add up a value over each community's members, each with its share."""
        values = self.per_membership(per_node)
        return self.per_community(values if self.share is None else values * self.share)

    @cached_property
    def volume(self) -> Floats:
        """vol_c: the sum of the degrees, outgoing ones if the graph is directed."""
        return self.weighted_sum(self.graph.out_degree)

    @cached_property
    def in_volume(self) -> Floats:
        """The sum of the incoming degrees."""
        return self.weighted_sum(self.graph.in_degree) if self.graph.directed else self.volume

    @cached_property
    def rest_volume(self) -> Floats:
        """The volume of all nodes outside the community, taken as a plain set."""
        rest = np.zeros(self.cover.count)
        for degree in exact_parts(self.graph.out_degree):
            rest += degree.sum() - self.per_community(self.per_membership(degree))
        return rest

    def inside(self) -> Iterator[tuple[Inside, Floats | None]]:
        """Yield batches of the edges inside communities, with their weights."""
        edges = self.graph.edges
        for inside in edges_inside(edges, self.cover):
            yield inside, None if edges.weights is None else edges.weights.take(inside.edge)

    @cached_property
    def inner(self) -> Floats:
        """m_c: the weight of the edges inside, each times the shares of its two ends."""
        inner = np.zeros(self.cover.count)
        for (_, tail, head), weights in self.inside():
            if self.share is not None:
                shares = self.share.take(tail) * self.share.take(head)
                weights = shares if weights is None else weights * shares
            inner += np.bincount(self.cover.community.take(tail), weights, inner.size)
        return inner

    @cached_property
    def total_inner(self) -> float:
        """The sum of m_c, which is quicker to find without telling communities apart."""
        if self.share is not None or self.cover.overlaps:
            return float(np.add.reduce(self.inner))
        return self.covered_weight

    @cached_property
    def covered_weight(self) -> float:
        """The weight of the edges whose two ends share a community, each counted once."""
        edges, total = self.graph.edges, self.graph.total
        is_inside = in_some_community(edges, self.cover)
        count = np.count_nonzero(is_inside)
        if count == is_inside.size:
            return total
        if edges.weights is None:
            return float(count)
        return min(float(np.einsum("i,i", edges.weights, is_inside)), total)

    def inner_edges(self) -> tuple[Ints, Ints]:
        """Return the two memberships that each edge inside a community joins."""
        batches = list(edges_inside(self.graph.edges, self.cover))
        return np.concatenate([b.tail for b in batches]), np.concatenate([b.head for b in batches])

    def between(self, chosen: Ints) -> Floats:
        """Return the part of W that runs from each of a few communities to each."""
        from scipy.sparse import coo_array

        tail, head, weights = self.graph.arcs()
        weights = np.ones(tail.size) if weights is None else weights
        members = self.cover.matrix(self.share)[:, chosen].toarray()
        between: Floats = members.T @ (coo_array((weights, (tail, head)), (self.n,) * 2) @ members)
        return between

    @cached_property
    def inner_degree(self) -> Floats:
        """k_v^c for each membership: the part of the node's (out-)degree that stays inside."""
        degree = np.zeros(self.cover.community.size)
        for (_, tail, head), weights in self.inside():
            degree += np.bincount(tail, weights, degree.size)
            if not self.graph.directed:
                degree += np.bincount(head, weights, degree.size)
        return degree

    @cached_property
    def outer_degree(self) -> Floats:
        """k_v - k_v^c for each membership. Rounded sums are never subtracted: it may be tiny."""
        edges = self.graph.edges
        if edges.weights is None:
            return self.per_membership(self.graph.out_degree) - self.inner_degree
        if not self.cover.overlaps:
            leaving = edges.where(np.flatnonzero(~same_community(edges, self.cover)))
            return self.per_membership(self.graph.with_edges(leaving).out_degree)
        outer = np.zeros(self.cover.community.size)
        for weights in exact_parts(edges.weights):
            layer = Edges(edges.tail, edges.head, weights).where(np.flatnonzero(weights))
            part = Tally(self.graph.with_edges(layer), self.cover)
            outer += self.per_membership(part.graph.out_degree) - part.inner_degree
        return outer

    @cached_property
    def cut(self) -> Floats:
        """b_c: the weight of the edges that leave the community, taken as a plain set."""
        return self.per_community(self.outer_degree)
