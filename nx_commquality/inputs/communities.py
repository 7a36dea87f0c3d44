"""The one door for communities: the table of their types."""

from __future__ import annotations

from collections.abc import Callable, ItemsView, Iterable, Mapping, Set, ValuesView
from typing import Any, TypeAlias

import networkx as nx
from networkx.classes.reportviews import NodeDataView, NodeView

from ..model.conversion import as_list
from ..model.errors import InvalidCommunities
from ..model.memberships import Ids, Memberships
from . import results
from .columns import read_column
from .graphs import Network
from .groups import AS_COLUMNS, as_memberships, read_groups
from .kinds import COLUMNS, SPARSE, TABLES, Kind, by_type, full_name, is_collection
from .labels import read_attribute, read_labels, read_mapping, read_series, read_typed_labels

Communities: TypeAlias = Iterable[Any] | Mapping[Any, Any] | str | Memberships
Reader: TypeAlias = Callable[[Any, Any], Memberships]

AS_MATRIX = (
    "If it is a membership matrix with a row for each node, pass cq.from_memberships(x, nodes=G)."
)


AS_SCORES = " If it holds each node's scores or probabilities, pass x.argmax(1)."


def read_memberships(given: Communities, G: object = None) -> Memberships:
    """Read any accepted form. `G` is the user's graph, where there is one."""
    return _reader(type(given))(given, G)


def _read_items(given: Any, _: object) -> Memberships:
    """Read collections as communities, and single values as flat labels."""
    if not is_collection(given):
        remedy = "Pass its .communities." if hasattr(given, "communities") else ""
        raise InvalidCommunities(
            "Communities are a list of sets, a mapping from node to label or a list of labels, "
            f"not {full_name(given)}.",
            remedy,
        )
    items = read_column(given)
    if len(items) == 0:
        return as_memberships([])
    if is_collection(items[0]):
        return read_groups(as_list(items))
    if isinstance(given, Set):
        raise InvalidCommunities(
            "A bare set is one community, not a list of them.", "Pass [community]."
        )
    if isinstance(given, ValuesView):
        raise InvalidCommunities(
            "A dict's values are labels that have lost their nodes.",
            "Pass the dict itself. If they are meant to go by position, pass list(d.values()).",
        )
    return _flat(read_labels(range(len(items)), items))


def _read_array(array: Any, G: object) -> Memberships:
    dimensions = getattr(array, "ndim", 1)
    if dimensions == 1 and len(array) and (typed := read_typed_labels(range(len(array)), array)):
        return _flat(typed)
    if dimensions > 1 and array.dtype.kind in "bf":
        remedy = (
            "If it holds labels, pass x.ravel()." if 1 in array.shape else AS_MATRIX + AS_SCORES
        )
        raise InvalidCommunities(f"The rows of a {array.dtype} array are not communities.", remedy)
    return _read_items(array, G)


def _flat(listed: Memberships) -> Memberships:
    listed.ids = Ids.POSITIONS
    return listed


def _refuse_graph(_: object, G: object) -> Memberships:
    if G is None:
        raise InvalidCommunities(
            "This is a graph or its nodes, and a comparison takes no graph.",
            "Pass the truth and the result, as in cq.nmi(nx.get_node_attributes(G, name), found). "
            "To score both on the graph, use cq.evaluate(G, found, truth).",
        )
    raise InvalidCommunities(
        "This is a graph or its nodes, not communities.", "For one community, pass [set(G)]."
    )


def _refusal(cause: str, remedy: str) -> Reader:
    def refuse(*_: object) -> Memberships:
        raise InvalidCommunities(cause, remedy)

    return refuse


READERS: list[tuple[tuple[Kind, ...], Reader]] = [
    ((Memberships,), lambda listed, _: listed),
    ((str,), read_attribute),
    (("igraph.Clustering",), results.read_igraph_clustering),
    (("igraph.Cover",), results.read_igraph_cover),
    (("networkit.Partition",), results.read_networkit_partition),
    (("networkit.Cover",), results.read_networkit_cover),
    (("cdlib.NodeClustering",), results.read_cdlib),
    ((nx.Graph, NodeView, Network, "igraph.Graph", "networkit.Graph"), _refuse_graph),
    (
        ("igraph.Dendrogram",),
        _refusal("A dendrogram holds many partitions.", "Pass one: x.as_clustering()."),
    ),
    (
        ("cdlib.EdgeClustering",),
        _refusal(
            "These are communities of edges.",
            "Pass their nodes: [set().union(*edges) for edges in x.communities].",
        ),
    ),
    (
        (ItemsView, NodeDataView, enumerate),
        _refusal(
            "These are (node, label) pairs, not communities.",
            "Pass dict(pairs); for (name, members) pairs, pass the members alone.",
        ),
    ),
    (
        TABLES,
        _refusal(
            "A DataFrame could mean several things.",
            f"Pass one column, indexed by node: df.set_index('node')['community']. {AS_COLUMNS} "
            "A 0/1 membership matrix goes to cq.from_memberships whole.",
        ),
    ),
    (
        SPARSE,
        _refusal(
            "A sparse matrix is not a list of communities.",
            f"{AS_MATRIX} If it is a graph, a score takes it first, and a comparison takes none.",
        ),
    ),
    ((Mapping,), read_mapping),
    (("pandas.Series",), read_series),
    (COLUMNS, _read_array),
    ((object,), _read_items),
]


_reader = by_type(READERS)
