"""Tables with a column of nodes and one of communities: CSV, TSV, Gephi's and R's."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ...model.errors import InvalidCommunities, Option, Remedy, brief, examples
from .. import detect
from ..detect import COMMUNITY_COLUMNS, NODE_COLUMNS, Header, folded
from ..node_ids import NUMBERS, GraphIds, numbered
from ..rows import Cells, Rows, as_text, is_empty, split_lists
from ..text import AS_COMMENT, SAMPLE, Source
from .listing import Listing

Column: TypeAlias = str | int | None

BY_COLUMNS: Remedy = Option("node_column"), " and ", Option("community_column")
AS_SHEET: Remedy = " If each column is a community, pass ", Option("format", "columns"), "."


def read_table(
    rows: Rows, header: Header, given: tuple[Column, Column], graph: GraphIds | None, source: Source
) -> Listing:
    """Read the node and the community of each of the rows below a header."""
    rows = checked_rows(rows, header, source)
    nodes, community, is_presumed = _choose(rows, header, given, graph, source)
    columns, labels, lines = [rows.column(i) for i in nodes], rows.column(community), rows.lines
    for cells, what in ((columns[0], "node"), (labels, "community")):
        for line in lines[is_empty(cells)][:1]:
            raise source.error(f"The row has no {what}.", "Fill it in, or delete it.", line=line)
    last = columns[0][-1]
    is_total = re.fullmatch(r"(?i)(grand )?totals?|sum", str(last)) and len(rows) > 1
    if is_total and not (graph and graph.holds(last)) and labels[-1] not in labels[:-1]:
        remedy = "Delete the row; if it is a node, move it up."
        raise source.error(f"{brief(last)} looks like a total.", remedy, line=lines[-1])
    node_name, community_name = (_name(header, i) for i in (nodes[0], community))
    if _lists_members(node_name, columns[0], labels, graph):
        members = split_lists("\n".join(map(_bare_list, as_text(columns[0]))), source)
        row = (members.lines - 1).repeat(members.widths)
        columns, labels, lines = [members.cells], labels[row], lines[row]
    how = f"a table, with nodes in {node_name} and communities in {community_name}"
    listing = Listing.from_labels(how, columns if graph else columns[:1], labels, lines, source)
    if is_presumed and len(listing.names) >= len(numbered(listing.ids)[1]):
        cause = f"No column seems to hold communities: {community_name} gives one for each node."
        raise source.error(cause, "If that is right, pass ", *BY_COLUMNS, ".", line=header.line)
    return replace(listing, is_table=True)


def checked_rows(rows: Rows, header: Header, source: Source) -> Rows:
    """Drop the header where joined files repeat it, and refuse rows that are wider."""
    if header.line and rows.cells.dtype == object:
        is_header = np.ones(len(rows), bool)
        for i, name in enumerate(header.names):
            is_header &= is_header.any() and rows.column(i) == name
        rows = rows.only(~is_header)
    if not rows:
        raise source.error("The table has no rows below its header.")
    if header.line and rows.widths.max() > len(header.names):
        row, column, _ = rows.filled()
        for line in rows.lines[row[column >= len(header.names)]][:1]:
            remedy = "Quote any that holds the separator. If the lines are lists, start the header"
            cause = "The row has more cells than the header."
            raise source.error(cause, f"{remedy} with '# '.", line=line)
    return rows


def _choose(
    rows: Rows, header: Header, given: tuple[Column, Column], graph: GraphIds | None, source: Source
) -> tuple[list[int], int, bool]:
    """Return the columns that may hold the nodes, that of the labels, and if one is presumed."""
    width = len(header.names) or int(rows.widths.max())
    nodes, communities = (_given(column, header, width, source) for column in given)
    used = [i for i in range(width) if not header.line or header.names[i]]
    if not communities:
        tiers = ([i for i in tier if i not in nodes] for tier in header.find(COMMUNITY_COLUMNS))
        communities = next(filter(None, tiers), [])
    if not nodes:
        nodes = [i for tier in header.find(NODE_COLUMNS) for i in tier if [i] != communities]
    if not nodes and 0 not in used and not is_empty(rows.column(0)).all():
        nodes, used = [0], [0, *used]  # row names
    is_caption = given[1] is None and communities in header.find(["label"])  # as Gephi's is
    is_presumed = not (nodes and communities)
    if is_presumed and len(used) == 2 and not header.find(detect.HEAD_COLUMNS):
        others = [i for i in used if i not in [j % width for j in nodes[:1] + communities]]
        if len(others) == 1:
            nodes, communities = (nodes[:1], others) if nodes else (others, communities)
        elif others and (rows.widths == 2).all() and detect.bare_format(rows, graph) == "labels":
            nodes, communities = others[:1], others[1:]
    if not nodes or len(communities) != 1 or nodes[0] % width == communities[0] % width:
        raise _unclear(header, nodes, communities, source)
    return nodes, communities[0], is_presumed or is_caption


def _given(column: Column, header: Header, width: int, source: Source) -> list[int]:
    """Find a column by its name, or else by its number."""
    if column is None:
        return []
    if not str(column).startswith("-") and (named := header.named(column)):
        return named[:1]
    if re.fullmatch("-?[0-9]+", str(column)) and -width <= int(column) < width:
        return [int(column) % width if header.line else int(column)]
    columns = examples(header.names or range(width), width)
    raise source.error(f"No column is {brief(column)}: {columns}.", "Check ", *BY_COLUMNS, ".")


def _unclear(
    header: Header, nodes: list[int], communities: list[int], source: Source
) -> InvalidCommunities:
    what = "nodes" if len(communities) == 1 else "communities"
    listed = examples(header.names, len(header.names)) or "there is no header"
    remedy: Remedy = "Pass ", *BY_COLUMNS, "."
    if header.line and not header.find(NODE_COLUMNS) and (not nodes or len(header.names) > 2):
        remedy += *AS_SHEET, f" {AS_COMMENT}"
    cause = f"It is not clear which column holds the {what}: {listed}."
    return source.error(cause, *remedy, line=header.line)


def _name(header: Header, column: int) -> str:
    name = header.names[column] if header.line else ""
    return brief(name) if name else f"column {column}"


def _lists_members(name: str, cells: Cells, labels: Cells, graph: GraphIds | None) -> bool:
    """Tell whether a cell lists all the members of its row's community."""
    if cells.dtype != object or (graph and all(map(graph.holds, cells))):
        return False
    if cells[0][0] + cells[0][-1] in ("[]", "{}"):
        return all(cell[0] + cell[-1] in ("[]", "{}") for cell in cells)
    # Any two of these: the column is named so, it holds lists of numbers, no label comes twice.
    is_plural, has_lists = (
        folded(name) in ("members", "nodes"),
        any(map(NUMBERS.fullmatch, cells[:SAMPLE])),
    )
    if is_plural == has_lists:
        return is_plural
    return len(numbered(labels)[1]) == labels.size


def _bare_list(cell: str) -> str:
    if cell[0] + cell[-1] in ("[]", "{}"):
        cell = re.sub(r"""(^|, )'([^'"]*)'(?=, |$)""", r'\1"\2"', cell[1:-1])
    return cell.replace("\n", ";")
