"""Tables with a header: CSV, TSV, Gephi's node table."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..model.errors import InvalidCommunities, brief, examples
from .headers import Header, cells_of, folded
from .listing import Listing, is_word, plain_number
from .lists import check_ids
from .matching import GraphIds
from .rows import (
    INTEGER,
    Rows,
    as_text,
    count_distinct,
    first_lines,
    separator_of,
    split_integer_table,
    split_lists,
    split_table,
    strip_comments,
)
from .source import Source

PLURALS = ("members", "nodes")
TOTALS = ("total", "totals", "grand total", "sum")
REMEDY = "Name the two columns with node_column= and community_column=."


class UnclearColumns(InvalidCommunities):
    """The header does not show which two columns to read."""


def read_table(text: str, header: Header | None, graph: GraphIds | None, source: Source) -> Listing:
    """Read the node and the community of each row. With no header found, the first row is one."""
    if header is None:
        separator = separator_of(plain := strip_comments(text))
        names = cells_of(next(iter(first_lines(plain)), ""), separator)
        header = Header(separator, names, [], [])
    listed = examples(header.names, len(header.names))
    if not header.nodes or len(header.communities) != 1:
        what = "nodes" if header.communities and not header.nodes else "communities"
        message = f"It is not clear which column holds the {what}: {listed}. {REMEDY}"
        raise UnclearColumns(str(source.error(message)))
    text = _without_comments(text, header)
    if (rows := _numbers_below_header(text, header)) is None:
        rows = _below_header(split_table(text, header.separator, source), header, source)
        _check_cells(rows, header, graph, source)
    nodes, labels = rows.column(header.nodes[0]), rows.column(header.communities[0])
    lines = rows.lines
    is_listed = folded(header.names[header.nodes[0]]) in PLURALS or str(nodes[0])[0] in "[{"
    if is_listed and count_distinct(labels) == len(rows):  # all the members in one cell
        members = split_lists("\n".join(map(_bare_list, as_text(nodes))), source)
        row = (members.lines - 1).repeat(members.widths)
        listing = Listing.from_labels(members.cells, labels[row], lines[row], source)
        return check_ids(listing, source)
    listing = Listing.from_labels(nodes, labels, lines, source)
    is_caption = folded(header.names[header.communities[0]]) == "label" and not header.is_named
    if is_caption and len(listing.names) == len(rows) > 2:  # as in Gephi, before any detection
        raise source.error(f"No column seems to hold communities: {listed}. {REMEDY}")
    if graph is not None and listing.lines is not None:
        row_of = lines.searchsorted(listing.lines)
        other_ids = tuple(rows.column(i)[row_of] for i in header.nodes[1:])
        listing = replace(listing, other_ids=other_ids)
    return check_ids(listing, source)


def read_columns(text: str, source: Source) -> Listing:
    """Read a sheet with a community in each column, and its name on top."""
    text = strip_comments(text, lambda *_: True)
    rows = split_table(text, separator_of(text), source)
    if len(rows) < 2:
        raise source.error("The table has no rows below its header.")
    names, body = rows.row(0), rows.from_row(1)
    column = np.arange(body.cells.size) - body.starts.repeat(body.widths)
    lines, keep = body.lines.repeat(body.widths), body.cells.astype(bool)
    if not names[0]:  # pandas' row numbers
        keep &= column > 0
    is_named = np.array([*map(bool, names), False]).take(column, mode="clip")
    if (keep & ~is_named).any():
        raise source.error("A column has no name on top.", lines[keep & ~is_named].item(0))
    used, community = np.unique(column[keep], return_inverse=True)
    ids = np.array(list(map(plain_number, body.cells[keep])), object)
    return check_ids(Listing(ids, community, [names[i] for i in used], lines[keep]), source)


def _bare_list(cell: str) -> str:
    if cell[0] + cell[-1] in ("[]", "{}"):
        cell = re.sub(r"""(^|, )'([^'"]*)'(?=, |$)""", r'\1"\2"', cell[1:-1])
    return re.sub(r"[|\n]", ";", cell)


def _numbers_below_header(text: str, header: Header) -> Rows | None:
    """Read a table whose first line is the header, and all the rest plain whole numbers."""
    top = re.match(r"\s*(.*)", text)
    if not top or cells_of(top[1], header.separator) != header.names:
        return None
    blanked = "\n" * top[0].count("\n") + text[top.end() :]
    return split_integer_table(blanked, header.separator, len(header.names))


def _check_cells(rows: Rows, header: Header, graph: GraphIds | None, source: Source) -> None:
    nodes, labels = rows.column(header.nodes[0]), rows.column(header.communities[0])
    for cells, what in ((nodes, "node"), (labels, "community")):
        if not cells.all():
            row = int(cells.astype(bool).argmin())
            raise source.error(
                f"The row has no {what}. Fill it in, or delete the row.", rows.lines[row]
            )
    last = nodes[-1] if graph is None and nodes.size > 3 else ""
    if is_word(last) and all(map(INTEGER.fullmatch, nodes[:-1])):
        message = f"{brief(last)} stands below numbered nodes. If it is a total, delete the row."
        raise source.error(message, rows.lines[-1])
    if last.casefold() in TOTALS and labels[-1] not in labels[:-1]:
        message = f"{brief(last)} looks like a total. Delete the row; if it is a node, move it up."
        raise source.error(message, rows.lines[-1])


def _below_header(rows: Rows, header: Header, source: Source) -> Rows:
    node, community, width = header.nodes[0], header.communities[0], len(header.names)
    labels = rows.column(community)
    is_header = labels == header.names[community]
    is_header[is_header] = rows.column(node)[is_header] == header.names[node]
    top = int(is_header.argmax())
    if not is_header.any() or is_header[top:].all():
        raise source.error("The table has no rows below its header.")
    if (
        top
        and (
            above := np.isin(labels[:top], list(set(labels[top:]) - {""}))
            & (rows.widths[:top] == width)
        ).any()
    ):
        raise source.error(
            "A row of data stands above the header. Move it below.", rows.lines[above.argmax()]
        )
    is_header[:top] = True
    rows = rows.only(~is_header)  # joined files repeat the header
    for row in np.flatnonzero(rows.widths > width).tolist():
        if any(rows.row(row)[width:]):
            message = "The row has more cells than the header. Quote any that holds the separator."
            raise source.error(message, rows.lines[row])
    return rows


def _without_comments(text: str, header: Header) -> str:
    """Blank the comments. Among named nodes, a full row that starts with #word is data."""
    plain = strip_comments(text)
    if plain is text:
        return text
    rows = [cells_of(line, header.separator) for line in first_lines(plain)]
    body = rows[rows.index(header.names) + 1 :] if header.names in rows else []
    if body and header.nodes[0] == 0 and not any(is_word(row[0]) for row in body if row):
        return plain
    width = max(header.nodes[0], header.communities[0]) + 1
    return strip_comments(text, lambda line, _: len(cells_of(line, header.separator)) >= width)
