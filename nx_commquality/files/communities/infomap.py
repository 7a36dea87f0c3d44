"""Infomap's .clu, .tree and .ftree files, and its CSV."""

from __future__ import annotations

import re
from itertools import compress
from operator import itemgetter

import numpy as np

from ...model.errors import brief
from ..node_ids import GraphIds
from ..rows import as_text, is_empty, split_lists
from ..text import Source, below, first_lines, line_of, strip_comments
from .listing import Listing

_COLUMNS = re.compile(r"(?im)^#?[^\w\n]*(path\W+flow\W|(node|state)_id\W+module\W+flow).*")
_TREE_LINE = re.compile(  # the last step of a path is the node itself
    r"(?m)^[ \t]*([0-9]+(?::[0-9]+)*):[0-9]+[ \t,;]+[-+0-9.eE]+[ \t,;]+"
    r'(".*"|[^\s,;]+)([-0-9 \t,;]*)$|^(.*)'
)


def read_infomap(text: str, level: int | None, graph: GraphIds | None, source: Source) -> Listing:
    """Read the modules of one level."""
    header = _COLUMNS.search(text[:20_000])
    columns = re.findall(r"\w+", header[0].lower()) if header else []
    text = strip_comments(below(text, line_of(header)) if header else text)
    text = re.split(r"(?im)^\*links", text, maxsplit=1)[0]
    if any(":" in line for _, line in first_lines(text, 1)):
        return _read_tree(text, columns, level or 1, graph, source)
    if level not in (None, 1):
        raise source.error("A .clu file holds one level.", "For others, read the .tree file.")
    if not (rows := split_lists(text, source)):
        raise source.error("The file holds no modules.")
    ids = rows.column(columns.index("node_id") if "node_id" in columns else 0)
    for line in rows.lines[(rows.widths < 2) | is_empty(ids)][:1]:
        raise source.error("Expected a node, its module and its flow.", line=line)
    if graph and (by_id := graph.aliases.get("id")):
        by_name, texts = graph.by_text, set(as_text(ids))
        if texts <= by_name.keys() & by_id.keys() and any(by_name[t] != by_id[t] for t in texts):
            cause = "These numbers may be the names of the graph's nodes, or their ids."
            raise source.error(cause, "Read Infomap's .tree file, which has the names.")
    return Listing.from_labels("Infomap's modules", [ids], rows.column(1), rows.lines, source)


def _read_tree(
    text: str, columns: list[str], level: int, graph: GraphIds | None, source: Source
) -> Listing:
    # In a network of states, the physical node comes after the state's own id.
    place = columns.index("node_id") - 3 if "node_id" in columns[3:] else 0
    found = _TREE_LINE.findall(text)  # of each line: its module, name, ids, and any other text
    paths, names, numbers, others = (list(map(itemgetter(i), found)) for i in range(4))
    for index in compress(range(len(found)), others):
        if others[index].strip(" \t,;"):
            cause = f'Expected a path, a flow, a "name" and an id, not {brief(others[index])}.'
            raise source.error(cause, line=index + 1)
    lines = np.flatnonzero(np.array(paths, object)) + 1
    if not lines.size:
        raise source.error("The file holds no modules.")
    names = [name.strip('"') for name in compress(names, paths)]
    cut = {path: ":".join(path.split(":")[: None if level == -1 else level]) for path in set(paths)}
    # Infomap may renumber the nodes, so the names decide, if they tell the nodes apart.
    by_name, distinct = not graph or any(map(graph.holds, names)), len(set(names))
    if not (by_name and distinct == len(names)):
        numbers = [
            (ids.replace(",", " ").replace(";", " ").split()[place:] or [name])[0]
            for ids, name in zip(compress(numbers, paths), names, strict=True)
        ]
        by_name = by_name and distinct == len(set(numbers))
    ids = np.array(names if by_name else numbers, object)
    labels = np.array(list(map(cut.get, filter(None, paths))), object)
    how = f"Infomap's tree at level {level}, by the nodes' {'names' if by_name else 'numbers'}"
    return Listing.from_labels(how, [ids], labels, lines, source)
