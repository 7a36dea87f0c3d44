"""NetworkX's adjacency lists: a node, and then its neighbours."""

from __future__ import annotations

import re

import networkx as nx

from ..text import Source, line_of, strip_comments
from .parsed import Parsed, from_networkx


def read_adjlist(text: str, _: str | None, source: Source) -> Parsed:
    """Read a graph with NetworkX, as arcs, since the file does not say if they are edges."""
    text = strip_comments(text)
    if stray := re.search(r"[{,;]", text):
        cause = f"An adjacency list holds nodes between spaces, and no {stray[0]!r}."
        raise source.error(cause, "Save it with nx.write_adjlist.", line=line_of(stray))
    with source.parsing("graph"):
        lines = filter(str.strip, text.split("\n"))
        G = nx.parse_adjlist(lines, comments=" # ", create_using=nx.DiGraph)
        graph = from_networkx("an adjacency list", G, None)
    return graph._replace(
        directed=None, has_parallel_edges=False, attributed=None, names_weights=False
    )
