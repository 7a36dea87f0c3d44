"""Graph files, for the command line: GML, GraphML, GEXF, Pajek and edge lists."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from ..model.errors import counted
from ..model.nodes import NodeIndex
from .edge_lists import EdgeList, read_edge_list
from .edges import without_repeats
from .pajek_networks import read_pajek_network
from .programs import VERTICES
from .rows import strip_comments
from .source import PathLike, Source

_GML_GRAPH = re.compile(r"(?m)^[^#\"\n]*?\bgraph\s*\[")


def read_graph(
    path: PathLike, remarks: list[str], *, directed: bool, weight: str | None, encoding: str | None
) -> nx.Graph[Any] | EdgeList:
    """Read a graph, with its weights under "weight". `remarks` gains what the user should know."""
    source = Source(Path(path))
    data = source.read_bytes()
    # XML declares its own encoding, so its parser gets the bytes.
    if xml := re.search(rb"<(graphml|gexf)\b", data[:4000].replace(b"\0", b"")):
        reader = nx.read_graphml if xml[1] == b"graphml" else nx.read_gexf
        G = _parsed(lambda: reader(io.BytesIO(data)), source)
        for *_, attributes in G.edges(data=True) if G.graph.get("edge_default") else ():
            attributes.update(G.graph["edge_default"] | attributes)
    else:
        text = source.decode(data, encoding)
        if source.name.endswith(".gml") or _GML_GRAPH.search(text[:4000]):
            G = _read_gml(text, weight, source, remarks)
        elif VERTICES.search(strip_comments(text[:200_000])):
            G = read_pajek_network(text, source)
        else:
            return read_edge_list(text, directed, weight, source, remarks)
    if directed and not G.is_directed():
        raise source.error("The file declares an undirected graph. Leave out --directed.")
    if weight not in (None, "weight") and not nx.get_edge_attributes(G, weight):
        raise source.error(f"No edge has the attribute {weight!r}.")
    for *_, attributes in G.edges(data=True):
        if weight in attributes:
            attributes["weight"] = attributes[weight]
        elif weight == "weight" and "Weight" in attributes:
            attributes["weight"] = attributes["Weight"]
        else:
            attributes.pop("weight", None)
    if (
        weight == "weight"
        and nx.get_edge_attributes(G, "value")
        and not nx.get_edge_attributes(G, weight)
    ):
        remarks.append("The edges have a value but no weight. To use it, pass --weight value.")
    return G


def _read_gml(text: str, weight: str | None, source: Source, remarks: list[str]) -> nx.Graph[Any]:
    # Classic files repeat an edge without declaring a multigraph, which NetworkX refuses.
    is_multigraph = re.search(r"\bmultigraph\s+1\b", text)
    if not is_multigraph:
        text = _GML_GRAPH.sub(
            r"\g<0> multigraph 1 ", re.sub(r"\bmultigraph[ \t]+0\b", "", text), count=1
        )
    G = _parsed(lambda: nx.parse_gml(text.split("\n"), label="id"), source)
    if not is_multigraph:
        G = _simple(G, weight, source, remarks)
    labels = nx.get_node_attributes(G, "label")
    if len(set(map(str, labels.values()))) < len(G):
        return G
    nx.set_node_attributes(G, {node: node for node in G}, "id")
    return nx.relabel_nodes(G, {node: str(label) for node, label in labels.items()})


def _simple(
    G: nx.Graph[Any], weight: str | None, source: Source, remarks: list[str]
) -> nx.Graph[Any]:
    """Keep each edge of a multigraph once."""
    nodes, edges = list(G), list(G.edges(data=True))
    tail, head = (NodeIndex(nodes).locate([edge[end] for edge in edges]) for end in (0, 1))
    weights = np.fromiter((data.get(weight or "", 1) for *_, data in edges), np.object_)
    first = without_repeats(nodes, (tail, head), weights, G.is_directed(), source)
    if repeats := len(edges) - first.size:
        remarks.append(f"Counted {counted(repeats, 'repeated edge')} once.")
    simple: nx.Graph[Any] = nx.DiGraph() if G.is_directed() else nx.Graph()
    simple.add_nodes_from(G.nodes(data=True))
    simple.add_edges_from(map(edges.__getitem__, first.tolist()))
    return simple


def _parsed(parse: Callable[[], Any], source: Source) -> nx.Graph[Any]:
    try:
        G: nx.Graph[Any] = parse()
    except RecursionError:
        raise source.error("The file is nested too deeply.") from None
    except Exception as error:  # NetworkX's readers raise whatever the damage leads to
        place = re.search(r"(?:at \(|line )(\d+)", message := " ".join(str(error).split())[:200])
        raise source.error(
            f"The graph cannot be read: {message}", place and int(place[1])
        ) from None
    return G
