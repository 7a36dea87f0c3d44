"""Read lists of nodes: an option such as `nodes=`, or the names of rows and vertices."""

from collections.abc import Hashable, Iterable
from copy import copy
from typing import Any

import numpy as np

from ..model.conversion import Values, as_list
from ..model.errors import InvalidCommunities, brief, counted, examples
from ..model.nodes import NodeIndex
from .columns import read_column
from .kinds import SPARSE, is_a, is_collection

NETWORKX_NAME = "_nx_name"  # where Graph.from_networkx keeps the nodes


def read_nodes(given: Any, option: str) -> Values:
    """Read an option that lists nodes, such as `nodes=`. A graph stands for its nodes."""
    if is_a(given, "igraph.Graph"):
        return vertex_nodes(given).nodes
    if is_a(given, *SPARSE):
        return range(given.shape[0])
    if not is_collection(given):
        raise InvalidCommunities(f"{option} takes a collection of nodes, not {brief(given)}.")
    return read_column(given)


def index_distinct(nodes: Values, what: str, remedy: str = "") -> NodeIndex:
    """Index nodes that name the positions of something, and refuse any that come twice."""
    index = NodeIndex(nodes)
    index.refuse_nulls()
    union, (positions,) = NodeIndex.spanning([nodes])
    if union.size < index.size:
        repeated = union.at(np.flatnonzero(np.bincount(positions) > 1))
        raise InvalidCommunities(
            f"{what} repeats {counted(len(repeated), 'node')}: "
            f"{examples(as_list(repeated), len(repeated))}.",
            remedy or "Give each node a name of its own.",
        )
    return index


def name_positions(nodes: Iterable[Hashable] | None, size: int, what: str) -> NodeIndex:
    """Read a `nodes=` that names each of `size` positions. By default they are 0..size-1."""
    if nodes is None:
        return NodeIndex(range(size))
    return index_distinct(copy(read_in_order(nodes, size, what)), "nodes=")


def read_in_order(nodes: Iterable[Hashable], size: int, what: str) -> Values:
    """Read a `nodes=` with an entry for each of `size` positions."""
    if isinstance(nodes, (set, frozenset)):
        raise InvalidCommunities(
            "nodes= is a set, which has no order.", f"Pass a list with the node of each {what}."
        )
    names = read_nodes(nodes, "nodes=")
    if len(names) != size:
        raise InvalidCommunities(
            f"nodes= holds {counted(len(names), 'node')} for {counted(size, what)}."
        )
    return names


def vertex_nodes(g: Any) -> NodeIndex:
    """Return the node of each vertex: the attribute `_nx_name`, else `name`, else its index."""
    for attribute in (NETWORKX_NAME, "name"):
        if attribute in g.vertex_attributes():
            remedy = f"Rename them, or go by index after del g.vs[{attribute!r}]."
            return index_distinct(g.vs[attribute], f"The vertex attribute {attribute!r}", remedy)
    return NodeIndex(range(g.vcount()))
