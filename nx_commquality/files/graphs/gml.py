"""GML."""

from __future__ import annotations

import re

import networkx as nx

from ..detect import GRAPH_TEXT
from ..text import Source
from .parsed import Parsed, from_networkx


def read_gml(text: str, weight: str | None, source: Source) -> Parsed:
    """Read a graph with NetworkX. Nodes go by their labels, if these tell them apart."""
    # Classic files repeat an edge without declaring a multigraph, which NetworkX refuses.
    if not (is_multigraph := bool(re.search(r"\bmultigraph\s+1\b", text))):
        text = re.sub(r"\bmultigraph[ \t]+0\b", "", text)
        text = re.sub(GRAPH_TEXT["gml"][1], r"\g<0> multigraph 1 ", text, count=1)
    with source.parsing("graph"):
        G = nx.parse_gml(text.split("\n"), label="id")
        labels = {node: str(label) for node, label in nx.get_node_attributes(G, "label").items()}
        nx.set_node_attributes(G, {node: node for node in G}, "id")
        name_of = labels.__getitem__ if len(set(labels.values())) == len(G) else str
        return from_networkx("GML", G, weight, name_of)._replace(has_parallel_edges=is_multigraph)
