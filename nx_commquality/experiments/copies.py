"""Give each run a graph of its own, of the type that the user gave."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, MutableMapping
from contextlib import suppress
from copy import deepcopy
from itertools import chain
from operator import methodcaller
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ..inputs.graphs import GraphLike
from ..inputs.kinds import SPARSE, full_name, is_a

Attributes: TypeAlias = MutableMapping[Any, Any]

IMMUTABLE = frozenset({int, float, bool, str, bytes, type(None), np.float64, np.int64})
OF_VIEWS = "frozen", "_graph", "_NODE_OK", "_EDGE_OK"


def runnable(G: GraphLike) -> GraphLike:
    """Refuse a graph that no detector takes, and turn a view into a real graph.

    The order of a view's nodes can change on its way to a worker.
    """
    if not is_a(G, nx.Graph, "igraph.Graph", *SPARSE):
        raise TypeError(
            "A detector needs a NetworkX graph, an igraph graph or a sparse matrix, "
            f"not {full_name(G)}."
        )
    return _copy_networkx(G, weighted=True) if isinstance(G, nx.Graph) and nx.is_frozen(G) else G


def offered_weight(G: GraphLike, weight: Hashable) -> Hashable:
    """Return the `weight` for a detector. igraph fails on the name of an absent attribute."""
    return None if is_a(G, "igraph.Graph") and weight not in G.edge_attributes() else weight


def own_copy(G: GraphLike, weight: Hashable) -> GraphLike:
    """Copy a graph, with its attributes. If `weight` is None, the copy has no weights."""
    if isinstance(G, nx.Graph):
        return _copy_networkx(G, weighted=weight is not None)
    if is_a(G, "igraph.Graph"):
        return _copy_igraph(G, weight)
    if weight is not None:
        return G.copy()
    pattern = G.tocsr(copy=True)
    pattern.sum_duplicates()
    pattern.data[:] = 1
    return type(G)(pattern)


def with_networkx_edges(
    G: nx.Graph[Any], edges: Iterable[tuple[Any, Any, Any]], *, weighted: bool
) -> nx.Graph[Any]:
    """Copy a graph, with these edges in place of its own."""
    H: nx.Graph[Any] = _nodes_only(G)
    H.add_edges_from(edges)
    _detach(H, G, [data for *_, data in H.edges(data=True)], weighted)
    return H


def _copy_networkx(G: Any, *, weighted: bool) -> Any:
    """Unlike `G.copy()`, keep the order of each node's neighbours, on which results depend."""
    H, directed, multigraph = _nodes_only(G), G.is_directed(), G.is_multigraph()
    rows, edge_data = H._adj, []
    new_attributes = H.edge_attr_dict_factory

    def copied(data: Attributes) -> Attributes:
        own: Attributes = new_attributes()
        own.update(data)
        edge_data.append(own)
        return own

    def copied_keys(keys: Attributes) -> Attributes:
        own: Attributes = H.edge_key_dict_factory()
        own.update((key, copied(data)) for key, data in keys.items())
        return own

    copy_edge = copied_keys if multigraph else copied
    done = set()
    for u, neighbours in G.adjacency():
        row = rows[u]
        for v, data in neighbours.items():
            row[v] = rows[v][u] if v in done else copy_edge(data)
        if not directed:
            done.add(u)
    if directed:
        for v, tails in G.pred.items():
            H._pred[v].update((u, rows[u][v]) for u in tails)
    _detach(H, G, edge_data, weighted)
    return H


def _nodes_only(G: Any) -> Any:
    """Start a graph of the same class, whatever arguments a subclass's constructor needs."""
    H = object.__new__(type(G))
    (nx.DiGraph if G.is_directed() else nx.Graph).__init__(H)
    H.graph.update(G.graph)
    H.add_nodes_from(G.nodes(data=True))
    return H


def _detach(H: Any, G: Any, edge_data: list[Attributes], weighted: bool) -> None:
    """Drop the weights if asked to, and copy the values that the two graphs still share."""
    if not weighted:
        for data in filter(None, edge_data):
            data.pop("weight", None)
    fields = {
        name: value
        for name, value in vars(G).items()
        if not (hasattr(type(G), name) or name in vars(H) or name in OF_VIEWS)
    }
    memo = None
    for holders in (edge_data, H._node.values(), [H.graph, fields]):
        if not _are_immutable(chain.from_iterable(map(methodcaller("values"), holders))):
            # Nodes may be equal only to themselves, so they are never copied.
            memo = memo or {id(G): H, **{id(node): node for node in H}}
            for data in holders:
                data.update({name: _copied(value, memo) for name, value in data.items()})
    vars(H).update(fields)


def _copy_igraph(g: Any, weight: Hashable) -> Any:
    h, memo = g.copy(), dict[int, Any]()
    if "weight" in h.edge_attributes() and weight is None:
        del h.es["weight"]
    if weight in h.edge_attributes() and None in (weights := h.es[weight]):
        h.es[weight] = [1 if value is None else value for value in weights]
    for name in h.attributes():
        h[name] = _copied(h[name], memo)
    for sequence, kept in ((h.vs, ("name", "_nx_name")), (h.es, ())):
        for name in sequence.attributes():
            if name not in kept and not _are_immutable(values := sequence[name]):
                sequence[name] = [_copied(value, memo) for value in values]
    return h


def _are_immutable(values: Iterable[Any]) -> bool:
    return IMMUTABLE.issuperset(map(type, values))


def _copied(value: Any, memo: dict[int, Any]) -> Any:
    with suppress(TypeError):  # an open file, say, has no copy
        return deepcopy(value, memo)
    return value
