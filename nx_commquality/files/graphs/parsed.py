"""`Parsed`: what a graph file says, and the weights and repeats that its formats share."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

import networkx as nx
import numpy as np

from ...inputs.graphs import read_graph
from ...model.arrays import Floats, Ints, Mask, run_starts
from ...model.conversion import as_list, float_array
from ...model.errors import UNWEIGHTED, Option, brief
from ...model.graph import Edges
from ..rows import Cells, as_text
from ..text import Source

MAX_VERTICES = 10**7


class Parsed(NamedTuple):
    """A graph as its file gives it. The nodes are strings."""

    how: str  # how the file was read, in words
    nodes: list[str]
    edges: Edges
    directed: bool | None = None  # None if the file does not say
    has_parallel_edges: bool = False  # otherwise, an edge that comes again counts once
    lines: Ints | None = None
    attributed: nx.Graph[Any] | None = None  # holds the nodes' attributes
    is_partial: bool = False  # it cannot hold isolated nodes
    names_weights: bool = False  # its weights go by a name, which the caller may choose
    remark: str = ""


def from_networkx(
    how: str, G: nx.Graph[Any], weight: str | None, name_of: Callable[[Any], str] = str
) -> Parsed:
    """Take over what one of NetworkX's readers has read."""
    attributed: nx.Graph[str] = nx.Graph()
    attributed.add_nodes_from((name_of(node), data) for node, data in G.nodes(data=True))
    names = {name for *_, attributes in G.edges(data=True) for name in attributes}
    remark = ""
    if weight == "weight" and "weight" not in names:
        weight = "Weight" if "Weight" in names else None
        if "value" in names and not weight:
            remark = "The edges have a value but no weight. To use it, pass --weight value."
    graph = read_graph(G, weight)
    nodes = list(map(name_of, as_list(graph.nodes.nodes)))
    return Parsed(
        how,
        nodes,
        graph.edges,
        graph.directed,
        True,
        attributed=attributed,
        names_weights=True,
        remark=remark,
    )


def check_size(vertices: int, source: Source, line: int | None = None) -> None:
    """Refuse a number of vertices that a small file could declare, to fill the memory."""
    if vertices > MAX_VERTICES:
        raise source.error(
            f"The file declares over {MAX_VERTICES:,} vertices, which is the limit.", line=line
        )


def read_weights(cells: Cells, lines: Ints, source: Source) -> Floats:
    """Read finite numbers; an empty cell is 1."""
    with suppress(ValueError):
        if np.isfinite(weights := cells.astype(float)).all():
            return weights
    values = list(map(_weight, as_text(cells).tolist()))
    for index in np.flatnonzero(~np.isfinite(values))[:1]:
        cause = f"The weight {brief(cells[index])} is not a plain, finite number."
        raise source.error(cause, "Correct it, or pass ", UNWEIGHTED, ".", line=lines[index])
    return float_array(values)


def _weight(cell: str) -> float:
    """A comma is a decimal mark, unless it could as well mark thousands."""
    if not re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        with suppress(ValueError):
            return float(normalize("NFKC", cell).replace(",", ".") or 1)
    return math.nan


def both_ways(edges: Edges, is_undirected: Mask) -> tuple[Edges, Ints]:
    """Beside arcs, an edge is an arc in each direction: (the arcs, the edge of each)."""
    (tail, head, weights), back = edges, np.flatnonzero(is_undirected)
    origin = np.append(np.arange(tail.size), back)
    weights = None if weights is None else weights[origin]
    return Edges(np.append(tail, head[back]), np.append(head, tail[back]), weights), origin


def without_repeats(
    graph: Parsed, edges: Edges, ways_out: Sequence[Option], source: Source
) -> Edges:
    """Keep each edge once. A repeat with another weight is refused."""
    codes = edges.tail * len(graph.nodes) + edges.head
    order = codes.argsort(kind="stable")
    is_first = run_starts(codes.take(order))
    if edges.weights is not None:
        for edge in np.sort(order[run_starts(edges.weights.take(order)) & ~is_first])[:1]:
            u, v = (brief(graph.nodes[end[edge]]) for end in graph.edges[:2])
            raise source.error(
                f"The edge {u} - {v} comes again with another weight.",
                "Add such weights up first, or pass ",
                *(piece for option in ways_out for piece in (option, " or ")),
                *(UNWEIGHTED, "."),
                line=None if graph.lines is None else graph.lines[edge],
            )
    return edges.where(order[is_first])
