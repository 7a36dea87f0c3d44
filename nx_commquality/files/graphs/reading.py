"""`read_graph_file`: choose the parser, and settle the direction and the repeated edges."""

from __future__ import annotations

from pathlib import Path

from ...inputs.edge_columns import oriented
from ...model.arrays import sorted_distinct
from ...model.errors import Option, counted
from .. import detect
from ..node_ids import check_ids
from ..text import PathLike, Source
from .adjlist import read_adjlist
from .edge_list import read_edge_list
from .gml import read_gml
from .matrix import read_matrix_market, read_npz
from .pajek import read_pajek
from .parsed import Parsed, without_repeats
from .xml import read_xml

PARSERS = {
    "mtx": read_matrix_market,
    "gml": read_gml,
    "pajek": read_pajek,
    "adjlist": read_adjlist,
    None: read_edge_list,
}
DIRECTED = Option("directed")


def read_graph_file(
    path: PathLike, *, directed: bool | None, weight: str | None, encoding: str | None
) -> Parsed:
    """Read a graph. If `directed` is None the file decides, and one that is silent has edges."""
    source = Source(Path(path))
    graph = _parse(source, weight, encoding)
    check_ids([node for node in graph.nodes if "+" in node], lambda _, *m: source.error(*m))
    if weight not in (None, "weight") and not graph.names_weights:
        raise source.error(f"No edge has a weight named {weight!r}.")
    if directed and graph.directed is False:
        raise source.error("The file declares an undirected graph.", "Leave out ", DIRECTED, ".")
    is_directed = bool(graph.directed if directed is None else directed)
    tail, head, weights = graph.edges
    edges = oriented(tail, head, weights if weight else None, is_directed)
    remarks = [graph.remark] if graph.remark else []
    if not graph.has_parallel_edges or (graph.directed and not is_directed):
        arcs = sorted_distinct(tail * len(graph.nodes) + head).size if weights is not None else 0
        may_be_arcs = directed is None and graph.directed is None and arcs == tail.size
        edges = without_repeats(graph, edges, [DIRECTED] * may_be_arcs, source)
        if repeats := tail.size - edges.tail.size:
            remarks.append(f"Counted {counted(repeats, 'repeated edge')} once.")
    return graph._replace(edges=edges, directed=is_directed, remark=" ".join(remarks))


def _parse(source: Source, weight: str | None, encoding: str | None) -> Parsed:
    data = source.read_bytes()
    match detect.binary_signature(data, source):
        case None:
            text = source.decode(data, encoding)
            return PARSERS[detect.signature(text, detect.GRAPH_TEXT, source)](text, weight, source)
        case "graphml" | "gexf" as format:
            return read_xml(data, format, weight, source)
        case "npz":
            return read_npz(data, source)
        case other:
            kind = other if " " in other else f"a .{other} file"
            remedy = "Save it as an edge list, or as GraphML."
            raise source.error(f"This is {kind}, which is not read as a graph.", remedy)
