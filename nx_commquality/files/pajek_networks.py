"""Pajek's .net files.

NetworkX's reader takes edges for arcs in a file that has both sections, as Pajek writes them,
and merges vertices that share a name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import networkx as nx

from .edges import read_weight
from .listing import is_word
from .programs import VERTICES
from .rows import Rows, split_table, strip_comments
from .source import Source

MAX_VERTICES = 10**7

Edge: TypeAlias = tuple[str, str, dict[str, Any], int]  # with the line that it is on


def read_pajek_network(text: str, source: Source) -> nx.Graph[Any]:
    """Read the vertices and all arcs and edges. Beside arcs, an edge goes both ways."""
    names: dict[str, str] = {}
    arcs: list[Edge] = []
    edges: list[Edge] = []
    for heading, line, rows in _sections(strip_comments(text), source):
        kind = heading[1].lower()
        if declared := VERTICES.match(heading[0]):
            if names or int(declared[1]) > MAX_VERTICES:
                raise source.error(
                    f"Expected one network, of up to {MAX_VERTICES:,} vertices.", line
                )
            names = {str(v): str(v) for v in range(1, int(declared[1]) + 1)}
            names.update((row[0], row[1]) for row, _ in rows if row[1:] and row[0] in names)
        elif kind in ("arcs", "arcslist", "matrix", "edges", "edgeslist"):
            (edges if kind.startswith("edges") else arcs).extend(_links(kind, rows, source))
        elif kind != "network":
            raise source.error(f"A graph file cannot hold the section *{kind[:20]}.", line)
    if arcs:
        edges += [(v, u, data, line) for u, v, data, line in edges]
    node = names if len(set(names.values())) == len(names) else {v: v for v in names}
    G: nx.Graph[Any] = nx.MultiDiGraph() if arcs else nx.MultiGraph()
    G.add_nodes_from((node[v], {"id": v}) for v in names)
    for u, v, data, place in arcs + edges:
        if u not in node or v not in node:
            raise source.error(f"The vertices are numbered from 1 to {len(node):,}.", place)
        G.add_edge(node[u], node[v], **data)
    return G


def _sections(text: str, source: Source) -> Iterator[tuple[re.Match[str], int, Rows]]:
    headings = list(re.finditer(r"(?m)^[ \t]*\*(\w+).*", text))
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        above = text.count("\n", 0, heading.end())
        body = text[heading.end() : following and following.start()]
        yield heading, above + 1, split_table("\n" * above + body, " ", source)


def _links(kind: str, rows: Rows, source: Source) -> Iterator[Edge]:
    for number, (row, line) in enumerate(rows, 1):
        if kind == "matrix":
            cells = (_edge([str(number), str(v), w], line, source) for v, w in enumerate(row, 1))
            yield from (arc for arc in cells if arc[2]["weight"])
        elif kind.endswith("list"):
            yield from ((row[0], v, {}, line) for v in row[1:])
        else:  # drawing options such as "c Red" may follow, with or without a weight
            has_weight = row[2:] and not (row[3:] and is_word(row[2][:1]))
            yield _edge(row[: 3 if has_weight else 2], line, source)


def _edge(row: list[str], line: int, source: Source) -> Edge:
    if len(row) < 2:
        raise source.error("Expected two vertices and perhaps a weight.", line)
    return row[0], row[1], {"weight": read_weight(row[2], line, source)} if row[2:] else {}, line
