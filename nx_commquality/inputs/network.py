"""`Network`: a graph as arrays."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx
import numpy as np

from ..model.arrays import Floats, Mask, largest, sorted_distinct, sums
from ..model.conversion import as_list
from ..model.errors import MAX_EXAMPLES, InvalidWeight, UndefinedScore, brief, counted, examples
from ..model.nodes import NodeIndex
from .networkx_graphs import Edges, read_adjacency

if TYPE_CHECKING:
    GraphLike: TypeAlias = "nx.Graph[Any] | Network"


class _Default(str):
    """Equal to "weight", yet told apart from a `weight="weight"` that a caller wrote."""


DEFAULT_WEIGHT: Hashable = _Default("weight")


class Network:
    """A snapshot of a graph, for scoring many results on it.

    Reading the graph is nearly the whole cost of a score, and a snapshot pays it once. Pass it
    wherever a score takes `G`. Later edits to the graph do not reach it, and it holds no node
    attributes.

    Parameters
    ----------
    G : networkx graph
        Any of the four graph classes, or a view.
    weight : hashable or None
        The edge attribute that holds the weights. An edge without it weighs 1, and so does
        every edge if this is None. Scores of the snapshot use these weights.

    Examples
    --------
    >>> G = nx.karate_club_graph()
    >>> network = cq.Network(G, weight=None)
    >>> network
    <Network: 34 nodes, 78 edges, undirected, unweighted>
    >>> runs = [nx.community.louvain_communities(G, weight=None, seed=s) for s in range(20)]
    >>> round(max(cq.modularity(network, found) for found in runs), 4)
    0.4198
    """

    def __init__(self, G: nx.Graph[Any], weight: Hashable = "weight") -> None:
        if not isinstance(G, nx.Graph):
            raise TypeError(
                f"Expected a NetworkX graph, not {type(G).__name__}. "
                "The graph comes first; for an adjacency matrix, use cq.Network.from_scipy(A)."
            )
        nodes, edges, self.weight_types = read_adjacency(G, weight)
        self._fill(nodes, edges, G.is_directed(), weight)

    @classmethod
    def from_scipy(cls, A: Any, directed: bool = False) -> Network:
        """Build a snapshot from an adjacency matrix, for graphs too large for NetworkX.

        It agrees with the graph that ``nx.to_scipy_sparse_array`` got `A` from: the nodes are
        0..n-1, each stored entry is an edge, and a diagonal entry is a loop's weight.

        Parameters
        ----------
        A : sparse array or matrix
            Square; ``A[u, v]`` is the weight of the edge from u to v.
        directed : bool
            Unless True, `A` must be symmetric.

        Examples
        --------
        >>> A = nx.to_scipy_sparse_array(nx.barbell_graph(3, 0))
        >>> round(cq.modularity(cq.Network.from_scipy(A), [0, 0, 0, 1, 1, 1]), 4)
        0.3571
        """
        from .matrices import read_matrix

        size, edges = read_matrix(A, directed)
        return cls.from_edges(range(size), edges, directed)

    @classmethod
    def from_edges(cls, nodes: Sequence[Hashable], edges: Edges, directed: bool) -> Network:
        """Build a snapshot from arrays that are already checked.

        :meta private:
        """
        network = cls.__new__(cls)
        network._fill(NodeIndex(nodes), edges, directed, "weight")
        return network

    @classmethod
    def of(cls, G: GraphLike, weight: Hashable) -> Network:
        """Read a graph, or check that a snapshot fits the `weight` asked for.

        :meta private:
        """
        if not isinstance(G, Network):
            return cls(G, "weight" if weight is DEFAULT_WEIGHT else weight)
        if weight is DEFAULT_WEIGHT or weight == G.weight:
            return G
        if weight is None and G.edges.weights is None:
            return G
        raise InvalidWeight(
            f"weight={brief(weight)} contradicts this Network, which was built with "
            f"weight={brief(G.weight)}. Leave the option out, or build another Network."
        )

    def _fill(
        self, nodes: NodeIndex, edges: Edges, directed: bool, weight: Hashable, unit: float = 1.0
    ) -> None:
        self.nodes, self.directed, self.weight, self.unit = nodes, directed, weight, unit
        self.has_negative = False
        tail, head, weights = edges
        if weights is not None and weights.size:
            low, high = weights.item(weights.argmin()), largest(weights)
            self.has_negative = low < 0
            peak = max(high, -low)
            if low == high == unit == 1:
                weights = None
            elif peak and not 1e-60 < peak < 1e60:
                # Count extreme weights in a power of two: that is exact, and sums stay finite.
                exponent = math.frexp(peak)[1] - 1
                weights, self.unit = np.ldexp(weights, -exponent), math.ldexp(unit, exponent)
        self.edges = Edges(tail, head, weights)
        self.total = float(tail.size if weights is None else np.add.reduce(weights))
        self.out_degree: Floats = sums(tail, weights, nodes.size)
        self.in_degree: Floats = sums(head, weights, nodes.size)
        if not directed:
            self.out_degree = self.in_degree = self.out_degree + self.in_degree

    def _with_edges(self, edges: Edges, unit: float = 1.0) -> Network:
        network = Network.__new__(Network)
        network._fill(self.nodes, edges, self.directed, self.weight, unit)
        return network

    @cached_property
    def links(self) -> Network:
        """The linked pairs: no loops, weights or parallel edges.

        :meta private:
        """
        tail, head, _ = self.edges
        n = self.nodes.size
        pairs = sorted_distinct((tail * n + head)[tail != head])
        return self._with_edges(Edges(*np.divmod(pairs, n), None))

    @cached_property
    def signed_layers(self) -> tuple[Network, Network]:
        """The positive edges, and the negative ones with their signs dropped.

        :meta private:
        """
        tail, head, weights = self.edges
        weights = np.ones(tail.size) if weights is None else weights
        sizes = Edges(tail, head, abs(weights))
        return self._with_edges(sizes.where(weights > 0)), self._with_edges(
            sizes.where(weights < 0)
        )

    def arcs(self) -> Edges:
        """Return the edges as arcs: both ways, unless the graph is directed.

        :meta private:
        """
        tail, head, weights = self.edges
        if self.directed:
            return self.edges
        doubled = None if weights is None else np.tile(weights, 2)
        return Edges(np.append(tail, head), np.append(head, tail), doubled)

    def describe(self, chosen: Mask) -> str:
        """Count some edges and show the first few, for an error message.

        :meta private:
        """
        found = np.flatnonzero(chosen)
        tails, heads = (self.nodes.at(end[found[:MAX_EXAMPLES]]) for end in self.edges[:2])
        shown = examples(zip(tails, heads, strict=True), found.size)
        return f"{counted(found.size, 'edge')}: {shown}"

    def require_nodes(self) -> None:
        """Refuse a graph with no nodes.

        :meta private:
        """
        if not self.nodes.size:
            raise UndefinedScore("The graph has no nodes, so there is nothing to score.")

    def __len__(self) -> int:
        return self.nodes.size

    def __iter__(self) -> Iterator[Hashable]:
        return iter(as_list(self.nodes.nodes))

    def __repr__(self) -> str:
        return (
            f"<Network: {counted(len(self), 'node')}, {counted(self.edges.tail.size, 'edge')}, "
            f"{'' if self.directed else 'un'}directed, "
            f"{'un' if self.edges.weights is None else ''}weighted>"
        )
