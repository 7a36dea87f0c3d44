"""Pajek's .net files, and Infomap's dialect of them.

NetworkX's reader takes edges for arcs in a file that has both sections, as Pajek writes them,
and merges vertices that share a name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import networkx as nx
import numpy as np

from ...model.conversion import int_array
from ...model.errors import brief
from ...model.graph import Edges
from ..rows import Rows, split_table
from ..text import Source, strip_comments
from .parsed import Parsed, both_ways, check_size, read_weights

Link = tuple[str, str, str, int]  # its ends, its weight and its line

LINKS = ("arcs", "arcslist", "edges", "edgeslist", "matrix", "links")


def read_pajek(text: str, weight: str | None, source: Source) -> Parsed:
    """Read the vertices and all their links. Beside arcs, an edge goes both ways."""
    names: dict[str, str] = {}
    links: list[Link] = []
    kinds: list[str] = []
    first_mode = 0  # how many vertices are of the first mode, in a network of two
    for kind, counts, line, rows in _sections(strip_comments(text), source):
        if kind == "vertices" and not names:
            check_size(max(counts, default=0), source, line)
            names, first_mode = _vertices(counts, rows, source), sum(counts[1:2])
        elif kind in LINKS and names:
            links += _links(kind, rows, first_mode, len(names), source)
            kind = "edges" if kind == "matrix" and first_mode else kind.removesuffix("list")
            kinds += [kind] * (len(links) - len(kinds))
        elif kind != "network":
            cause = f"Expected *Vertices once, and then arcs or edges, not *{kind[:20]}."
            raise source.error(cause, line=line)
    position = {number: i for i, number in enumerate(names)}
    for u, v, _, line in links:
        if u not in position or v not in position:
            found = brief(v if u in position else u)
            raise source.error(f"The vertices do not include number {found}.", line=line)
    tail, head = (int_array([position[str(link[end])] for link in links]) for end in (0, 1))
    lines, cells = int_array([link[3] for link in links]), [link[2] for link in links]
    edges = Edges(
        tail, head, read_weights(np.array(cells, object), lines, source) if weight else None
    )
    directed = None if set(kinds) == {"links"} else bool({"arcs", "matrix"}.intersection(kinds))
    if directed:
        edges = both_ways(edges, np.array(kinds) == "edges")[0]
    nodes = list(names.values() if len(set(names.values())) == len(names) else names)
    attributed: nx.Graph[str] = nx.Graph()
    attributed.add_nodes_from(zip(nodes, ({"id": number} for number in names), strict=True))
    return Parsed("a Pajek network", nodes, edges, directed, True, attributed=attributed)


def _sections(text: str, source: Source) -> Iterator[tuple[str, list[int], int, Rows]]:
    """Yield each section's kind, the numbers after it, its line and its rows."""
    top, *parts = re.split(r"(?m)^[ \t]*\*(\w+)(.*)", text)
    line = top.count("\n") + 1
    for kind, rest, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        rows = split_table(body, " ", source)
        counts = list(map(int, re.findall(r"[0-9]{1,18}", rest)))
        yield kind.lower(), counts, line, Rows(rows.cells, rows.widths, rows.lines + line - 1)
        line += body.count("\n")


def _vertices(counts: list[int], rows: Rows, source: Source) -> dict[str, str]:
    """Return each vertex's name by its number. Infomap lists them all, under any numbers."""
    listed = {row[0]: row[:2][-1] for row, _ in rows}
    names = {str(v): str(v) for v in range(1, sum(counts[:1]) + 1)}
    if not listed.keys() <= names.keys() and counts[:1] in ([], [len(listed)]):
        return listed
    for row, line in rows:
        if row[0] not in names:
            raise source.error(f"The vertices are numbered from 1 to {len(names):,}.", line=line)
    return names | listed


def _links(kind: str, rows: Rows, first_mode: int, count: int, source: Source) -> Iterator[Link]:
    for number, (row, line) in enumerate(rows, 1):
        if kind == "matrix":
            if len(row) != count - first_mode or len(rows) != (first_mode or count):
                shape = f"{first_mode or count:,} rows of {count - first_mode:,} numbers"
                raise source.error(f"Expected a matrix with {shape}.", line=line)
            weights = read_weights(np.array(row, object), np.full(len(row), line), source)
            for v in np.flatnonzero(weights).tolist():
                yield str(number), str(first_mode + v + 1), row[v], line
        elif kind.endswith("list"):
            yield from ((row[0], v, "1", line) for v in row[1:])
        elif len(row) < 2:
            raise source.error("Expected two vertices and perhaps a weight.", line=line)
        else:  # drawing options such as "c Red" may follow, with or without a weight
            has_weight = row[2:] and not (row[3:] and row[2][:1].isalpha())
            yield row[0], row[1], row[2] if has_weight else "1", line
