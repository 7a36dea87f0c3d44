"""GraphML and GEXF. XML declares its own encoding, so its parser gets the bytes."""

from __future__ import annotations

import io
import re

import networkx as nx

from ..text import Source
from .parsed import Parsed, from_networkx


def read_xml(data: bytes, format: str, weight: str | None, source: Source) -> Parsed:
    """Read a graph with NetworkX."""
    with source.parsing("graph"):
        if format == "graphml":
            G = nx.read_graphml(io.BytesIO(data))
        else:  # Gephi has written the namespace in two ways, and NetworkX knows one
            data = re.sub(rb'="http://(www\.)?gexf\.net/1\.[23]\b', b'="http://gexf.net/1.3', data)
            G = nx.read_gexf(io.BytesIO(data))
        for *_, attributes in G.edges(data=True) if G.graph.get("edge_default") else ():
            attributes.update(G.graph["edge_default"] | attributes)
        return from_networkx("GraphML" if format == "graphml" else "GEXF", G, weight)
