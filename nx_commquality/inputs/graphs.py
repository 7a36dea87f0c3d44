"""The one door for graphs: the table of their types, and the snapshot `Network`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeAlias

import networkx as nx

from ..model.conversion import as_list
from ..model.errors import InvalidWeight, UndefinedScore, brief, counted
from ..model.graph import IndexedGraph
from .edge_columns import read_edge_columns
from .igraph_graphs import read_igraph
from .kinds import SPARSE, TABLES, Kind, by_type, full_name, is_a
from .matrices import read_matrix, read_sparse
from .networkx_graphs import read_networkx
from .weights import DEFAULT_WEIGHT

GraphLike: TypeAlias = Any  # igraph and SciPy publish no types


class Network:
    """A snapshot of a graph, for scoring many results on it.

    Reading the graph is nearly the whole cost of a score, and a snapshot pays it once. Pass it
    wherever a score takes `G`. Later edits to the graph do not reach it, and it holds no node
    attributes. Like a graph, it has a length and iterates over its nodes.

    Parameters
    ----------
    G : graph
        A NetworkX graph or view, an igraph graph or a SciPy sparse matrix.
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

    __slots__ = ("_graph", "_weight")

    def __init__(self, G: GraphLike, weight: Hashable = DEFAULT_WEIGHT) -> None:
        self._graph: IndexedGraph = _reader(type(G))(G, weight)
        self._weight: Hashable = weight_in_use(G, weight)

    @staticmethod
    def from_scipy(
        A: Any, directed: bool = False, nodes: Iterable[Hashable] | None = None
    ) -> Network:
        """Build a snapshot from an adjacency matrix.

        It agrees with the graph that ``nx.to_scipy_sparse_array`` got `A` from: each stored
        entry is an edge, and a diagonal entry is a loop's weight.

        Parameters
        ----------
        A : sparse or dense matrix
            Square; ``A[u, v]`` is the weight of the edge from u to v.
        directed : bool
            Unless True, `A` must be symmetric but for rounding: two mirrored entries may differ
            by 2e-12 (in float32, 6e-6) of the heaviest edge at each of their nodes.
        nodes : sequence, optional
            The node of each row; by default 0..n-1.

        Examples
        --------
        >>> A = nx.to_scipy_sparse_array(nx.barbell_graph(3, 0))
        >>> network = cq.Network.from_scipy(A, nodes=list("abcdef"))
        >>> round(cq.modularity(network, [set("abc"), set("def")]), 4)
        0.3571
        """
        return Network(read_matrix(A, bool(directed), nodes))

    @staticmethod
    def from_edges(
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        weights: Iterable[float] | None = None,
        *,
        directed: bool = False,
        nodes: Iterable[Hashable] | None = None,
    ) -> Network:
        """Build a snapshot from the columns of an edge table.

        Parameters
        ----------
        sources, targets : columns
            The two ends of each edge: pandas, polars, Arrow or NumPy columns, or lists. Rows
            that repeat are parallel edges.
        weights : column, optional
            The weight of each edge; by default 1.
        directed : bool
            Whether each row is an arc from its source to its target.
        nodes : sequence, optional
            All the nodes, isolated ones too, in the order that flat labels follow.

        Examples
        --------
        >>> cq.Network.from_edges(["a", "a", "b"], ["b", "c", "c"], [2, 1, 1])
        <Network: 3 nodes, 3 edges, undirected, weighted>
        """
        return Network(read_edge_columns(sources, targets, weights, bool(directed), nodes))

    def __len__(self) -> int:
        return self._graph.nodes.size

    def __iter__(self) -> Iterator[Hashable]:
        return iter(as_list(self._graph.nodes.nodes))

    def __repr__(self) -> str:
        edges = self._graph.edges
        return (
            f"<Network: {counted(len(self), 'node')}, {counted(edges.tail.size, 'edge')}, "
            f"{'' if self._graph.directed else 'un'}directed, "
            f"{'un' if edges.weights is None else ''}weighted>"
        )


def read_graph(G: GraphLike, weight: Hashable = DEFAULT_WEIGHT) -> IndexedGraph:
    """Read any accepted graph that is to be scored."""
    graph = _reader(type(G))(G, weight)
    if not graph.nodes.size:
        raise UndefinedScore("The graph has no nodes, so there is nothing to score.")
    return graph


def weight_in_use(G: GraphLike, weight: Hashable) -> Hashable:
    """Return the edge attribute that `weight` stands for on this graph."""
    if weight is not DEFAULT_WEIGHT:
        return weight
    return G._weight if isinstance(G, Network) else "weight"


def no_weight(G: GraphLike) -> Hashable:
    """Return the `weight` to read with, where only the linked pairs matter."""
    return DEFAULT_WEIGHT if isinstance(G, Network) else None


def _read_snapshot(network: Network, weight: Hashable) -> IndexedGraph:
    graph = network._graph
    agrees = weight is DEFAULT_WEIGHT or weight == network._weight
    if agrees or (weight is None and graph.edges.weights is None):
        return graph
    raise InvalidWeight(
        f"weight={brief(weight)} contradicts this Network, which was built with "
        f"weight={brief(network._weight)}.",
        "Leave the option out, or build another Network.",
    )


def _refuse(G: object, _: Hashable) -> IndexedGraph:
    way_in = "Pass its edges as cq.Network.from_edges(sources, targets)."
    if is_a(G, "numpy.ndarray", *TABLES):
        way_in = (
            "Pass an adjacency matrix as cq.Network.from_scipy(A), and an edge table as "
            "cq.Network.from_edges(sources, targets)."
        )
    elif isinstance(G, (list, tuple, set, dict, str, Iterator)):
        way_in = f"The graph comes first. {way_in}"
    raise TypeError(
        "Expected a NetworkX graph, an igraph graph, a sparse matrix or a cq.Network, "
        f"not {full_name(G)}. {way_in}"
    )


GraphReader: TypeAlias = Callable[[Any, Hashable], IndexedGraph]

READERS: list[tuple[tuple[Kind, ...], GraphReader]] = [
    ((nx.Graph,), read_networkx),
    ((Network,), _read_snapshot),
    ((IndexedGraph,), lambda graph, _: graph),
    (SPARSE, read_sparse),
    (("igraph.Graph",), read_igraph),
    ((object,), _refuse),
]


_reader = by_type(READERS)
