"""A label for each node in turn: Pajek's .clu, METIS, `np.savetxt`."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ...model.arrays import Ints
from ...model.errors import Option, brief, counted, examples
from ..detect import stray_line
from ..node_ids import GraphIds
from ..rows import Cells, Rows, split_lists
from ..text import Source, below, line_of
from .listing import Listing
from .lists import MEANINGS


def read_pajek(text: str, source: Source) -> Listing:
    """Read the labels. Below *Vertices, the first is that of node 1."""
    declared = re.search(r'(?im)^[ \t"]*\*vertices[ \t,;|]+([0-9]{1,12}).*', text)
    line = line_of(declared) if declared else 0
    if declared and re.search(r'(?m)^[ \t"]*[0-9]+[ \t,;"]*$', text[: declared.start()]):
        raise source.error("Labels stand above *Vertices.", line=line)
    listing = read_in_turn(split_lists(below(text, line), source), source)
    if declared and (count := int(declared[1])) != (found := int(listing.ids.max(initial=-1)) + 1):
        cause = f"*Vertices announces {counted(count, 'label')}, but there are {found:,}."
        raise source.error(cause, line=line)
    return replace(listing, is_counted=bool(declared))


def read_in_turn(rows: Rows, source: Source) -> Listing:
    """Read one label from each line, or all from the only line."""
    if not rows:
        raise source.error("The file holds no labels.")
    for index in np.flatnonzero(rows.widths > 1)[:1] if len(rows) > 1 else ():
        found = brief(" ".join(rows.row(index)))
        raise source.error(f"Expected one label a line, not {found}.", line=rows.lines[index])
    lines = rows.lines.repeat(rows.widths)
    listing = by_position(rows.cells, lines, (1, 0), source)
    if stray_line(rows.cells, lines) == 0:
        cause = f"{brief(rows.cells[0])} stands above numbered labels, and would shift them all."
        raise source.error(cause, "If it is a header, start it with '# '.", line=lines[0])
    return listing


def by_position(labels: Cells, lines: Ints, firsts: tuple[int, ...], source: Source) -> Listing:
    """Give the labels to the positions 0..n-1."""
    positions = [np.arange(labels.size)]
    listing = Listing.from_labels(MEANINGS["pajek"], positions, labels, lines, source)
    return replace(listing, firsts=firsts)


def nodes_in_turn(
    listing: Listing, graph: GraphIds | None, first_node: int | None, source: Source
) -> Cells:
    """Return the node at each position of a listing."""
    firsts = listing.firsts if first_node is None else (first_node,)
    if graph is None:
        return listing.ids + firsts[0]
    count = int(listing.ids.max(initial=-1)) + 1
    counts = f"There are {counted(count, 'label')} for the graph's {len(graph.nodes):,} nodes"
    fitting = graph.in_turn(count, firsts if graph.partial else listing.firsts)
    if not fitting.keys() & {None, *firsts}:
        numbers = " or ".join(map(str, sorted(firsts)))
        raise source.error(
            f"{counts}: {examples(graph.nodes, len(graph.nodes))}.",
            "Give each node one label, and delete any header."
            if count < len(graph.nodes) or (count > len(graph.nodes) and not graph.partial)
            else f"The labels go by position, but these nodes are not numbered from {numbers}. "
            "Write each node beside its label.",
        )
    # pandas writes 0 above a column with no name, and some programs write the count.
    has_one_more = count == len(graph.nodes) + 1 and listing.names[0] in (0, count - 1)
    if (len(fitting) > 1 or has_one_more) and first_node is None and not listing.is_counted:
        choices = [p for first in fitting for p in (" or ", Option("first_node", first))]
        raise source.error(
            f"{counts}, so it is not clear whose the first is.",
            *("Delete any header or count. If there is none, pass ", *choices[1:]),
            ".",
        )
    in_turn: Cells = np.fromiter(next(iter(fitting.values())), object, count)
    return in_turn.take(listing.ids)
