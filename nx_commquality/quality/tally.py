"""`Tally`: the sums over nodes and edges that every graph score is made of."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..inputs.communities import Communities, read_memberships, read_shares
from ..inputs.network import DEFAULT_WEIGHT, Network
from ..model.arrays import Floats, Ints, Numbers, sums
from ..model.cover import Cover
from ..model.errors import InvalidWeight, UndefinedScore
from .inside import Inside, edges_inside, same_community

if TYPE_CHECKING:
    from ..inputs.network import GraphLike


class Tally:
    """Per-community sums, each computed when it is first asked for.

    A membership counts with its `share`: 1/O_v unless other shares are given. Weights are in
    multiples of `network.unit`, which is 1 unless they are extreme.
    """

    def __init__(self, network: Network, cover: Cover, share: Floats | None = None) -> None:
        self.signed_network, self.cover = network, cover
        if share is None and cover.overlaps:
            share = 1 / cover.multiplicity.take(cover.member)
        self.share = share

    @classmethod
    def of_cover(
        cls,
        G: GraphLike,
        communities: Communities,
        weight: Hashable,
        missing: str,
        *,
        in_order: bool = False,
        disjoint: bool = False,
    ) -> Tally:
        """Read a score's arguments."""
        network = Network.of(G, weight)
        network.require_nodes()
        cover = Cover.on_graph(read_memberships(communities, G, in_order=in_order), network.nodes)
        return cls(network, cover).prepared(missing, disjoint=disjoint)

    @classmethod
    def of_partition(
        cls, G: GraphLike, communities: Communities, weight: Hashable, missing: str
    ) -> Tally:
        """Read the arguments of a score that refuses overlap."""
        return cls.of_cover(G, communities, weight, missing, disjoint=True)

    @classmethod
    def of_shares(
        cls, G: GraphLike, communities: Iterable[Mapping[Any, float]], weight: Hashable
    ) -> Tally:
        """Read a graph and fuzzy communities."""
        network = Network.of(G, weight)
        network.require_nodes()
        return cls(network, *Cover.fuzzy(*read_shares(communities), network.nodes))

    @staticmethod
    def any_weight(G: GraphLike) -> Hashable:
        """Return the `weight` to read with, for a score that only counts linked pairs."""
        return DEFAULT_WEIGHT if isinstance(G, Network) else None

    def prepared(self, missing: str, *, disjoint: bool) -> Tally:
        """Refuse overlap if `disjoint`, and apply `missing=`."""
        if disjoint:
            self.cover.require_disjoint("cq.eq")
        return self if self.cover.completed(missing) is self.cover else self._with_singletons

    @cached_property
    def _with_singletons(self) -> Tally:
        cover, share = self.cover.with_singletons, None
        if self.share is not None:
            share = np.ones(cover.community.size)
            share[cover.community < self.cover.count] = self.share
        return Tally(self.signed_network, cover, share)

    @cached_property
    def links(self) -> Tally:
        """The tally of linked pairs, with each community as a plain set."""
        return Tally(self.signed_network.links, self.cover).as_sets()

    def as_sets(self) -> Tally:
        """Return the tally in which a shared node counts fully in each of its communities."""
        if self.share is None:
            return self
        return Tally(self.signed_network, self.cover, np.ones(self.share.size))

    @property
    def network(self) -> Network:
        """The graph, for a formula that has no meaning with negative weights."""
        network = self.signed_network
        if network.has_negative and (weights := network.edges.weights) is not None:
            raise InvalidWeight(
                f"The weight is negative on {network.describe(weights < 0)}. "
                "Use cq.signed_modularity, or pass weight=None to ignore weights."
            )
        return network

    def require_undirected(self, measure: str) -> None:
        """Refuse a directed graph, on behalf of a measure."""
        if self.signed_network.directed:
            raise UndefinedScore(
                f"{measure} is defined for undirected graphs only. Pass G.to_undirected()."
            )

    @property
    def n(self) -> int:
        """The number of nodes."""
        return self.cover.nodes.size

    @property
    def m(self) -> float:
        """The total edge weight, for a formula that divides by it."""
        if not (total := self.network.total):
            raise UndefinedScore(
                "The graph has no edges, or their weights are all 0, and this score divides by "
                "the total weight."
            )
        return total

    @property
    def W(self) -> float:
        """The sum of the adjacency matrix: 2m, or m if the graph is directed."""
        return self.m if self.signed_network.directed else 2 * self.m

    @property
    def size(self) -> Ints:
        """n_c: the number of nodes."""
        return self.cover.sizes

    def pairs(self, nodes: Any) -> Any:
        """Count the pairs among so many nodes; ordered ones if the graph is directed."""
        return nodes * (nodes - 1) // (1 if self.signed_network.directed else 2)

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
        return self.weighted_sum(self.network.out_degree)

    @cached_property
    def in_volume(self) -> Floats:
        """The sum of the incoming degrees."""
        return self.weighted_sum(self.network.in_degree) if self.network.directed else self.volume

    @cached_property
    def rest_volume(self) -> Floats:
        """The volume of all nodes outside the community, taken as a plain set."""
        degree = self.network.out_degree
        linked = self.per_community(self.per_membership(degree > 0))
        # Counted, because a difference of rounded sums could miss an exact 0.
        rest = np.maximum(degree.sum() - self.volume, 0)
        return np.where(linked == np.count_nonzero(degree), 0.0, rest)

    def inside(self) -> Iterator[tuple[Inside, Floats | None]]:
        """Yield batches of the edges inside communities, with their weights."""
        edges = self.network.edges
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
        if self.share is not None:
            return float(np.add.reduce(self.inner))
        edges, total = self.network.edges, self.network.total
        same = same_community(edges, self.cover)
        count = np.count_nonzero(same)
        if count == same.size:
            return total
        if edges.weights is None:
            return float(count)
        return min(float(np.einsum("i,i", edges.weights, same)), total)

    def between(self, chosen: Ints) -> Floats:
        """Return the part of W that runs from each of a few communities to each."""
        from scipy.sparse import coo_array

        tail, head, weights = self.network.arcs()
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
            if not self.network.directed:
                degree += np.bincount(head, weights, degree.size)
        return degree

    @cached_property
    def outer_degree(self) -> Floats:
        """k_v - k_v^c for each membership."""
        degree = self.per_membership(self.network.out_degree)
        outer = degree - self.inner_degree
        # The two sums add the same weights in different orders; what is left of that is 0.
        return np.where(outer > 1e-13 * degree, outer, 0.0)

    @cached_property
    def cut(self) -> Floats:
        """b_c: the weight of the edges that leave the community, taken as a plain set."""
        return self.per_community(self.outer_degree)
