"""Read a graph from the columns of an edge table."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ..model.arrays import Floats, Ints, number_integers, upper_bound
from ..model.conversion import Values, as_list, take
from ..model.errors import InvalidWeight
from ..model.graph import Edges, IndexedGraph
from ..model.nodes import NodeIndex
from .columns import as_codes, as_numbers, read_column
from .node_lists import name_positions, read_nodes
from .placement import require_nodes
from .weights import all_finite, as_weights, unusable_weights


def read_edge_columns(
    sources: Any, targets: Any, weights: Any, directed: bool, nodes: Iterable[Hashable] | None
) -> IndexedGraph:
    """Read two columns of nodes, and perhaps one of weights."""
    ends, codes = zip(_read_end(sources, "sources"), _read_end(targets, "targets"), strict=True)
    if isinstance(weights, str):
        raise InvalidWeight("weights takes a column, not its name.", f"Pass df[{weights!r}].")
    numbers = as_numbers(weights)
    values = read_column(weights) if numbers is None and weights is not None else numbers
    if len(lengths := {len(column) for column in (*codes, values) if column is not None}) > 1:
        raise InvalidWeight(f"The columns differ in length: {min(lengths):,} and {max(lengths):,}.")
    if nodes is None:
        index, (tail, head) = NodeIndex.spanning(ends)
        index.refuse_nulls()
    else:
        names = nodes if isinstance(nodes, (set, frozenset)) else read_nodes(nodes, "nodes=")
        index = name_positions(names, len(names), "position")
        tail, head = (require_nodes(index, end, "the edges", "nodes=") for end in ends)
    tail, head = tail.take(codes[0]), head.take(codes[1])
    floats = None
    if values is not None:
        floats = as_weights(as_list(values), set()) if numbers is None else numbers.astype(float)
        if not all_finite(floats):
            raise unusable_weights(
                zip(index.at(tail), index.at(head), as_list(values), strict=True)
            )
    edges = oriented(tail, head, floats, directed)
    return IndexedGraph(index, edges, directed, has_positions=nodes is not None)


def _read_end(column: Any, what: str) -> tuple[Values, Ints]:
    """Return some nodes, and which of them each row holds."""
    coded = as_codes(column)
    if coded is None or upper_bound(coded[0]) > len(coded[1]):
        nodes = read_nodes(column, what)
        return nodes, np.arange(len(nodes))
    codes, used = number_integers(coded[0])
    return take(coded[1], used), codes


def oriented(tail: Ints, head: Ints, weights: Floats | None, directed: bool) -> Edges:
    """Copy the ends of the edges; those of an undirected edge go in rising order."""
    if directed:
        return Edges(tail.copy(), head.copy(), weights)
    return Edges(np.minimum(tail, head), np.maximum(tail, head), weights)
