"""Lines with no header: a community, a name and its members, or a node and its labels."""

from __future__ import annotations

import re

import numpy as np

from ...model.errors import brief
from ..detect import end_in_colons
from ..node_ids import numbered, typed
from ..rows import Rows, as_text, separator_of, split_lists
from ..text import Source, first_lines
from .listing import Listing

MEANINGS = {
    "communities": "a community on each line",
    "named": "a name and then its members",
    "labels": "a node and then its labels",
    "pajek": "a label for each node in turn",
    "columns": "a community in each column",
}
_NAME = re.compile(r'(?m)^ *([^\s:,;"][^:,;"\t\n]{0,60}):[ \t]+(?=[^\s,;])')
_PRINTED = re.compile(
    r"([^:]*:)?\s*(frozenset\()?(\[.*[, ].*\]|\{.*[, ].*\}|\(([^(),]*,){2}[^()]*\))\)?,?\s*"
)


def split_lines(text: str, source: Source) -> Rows:
    """Split the lines. The name in one such as "Community 1: 8, 14" is one cell."""
    lines = first_lines(text)
    for number, line in lines:
        if _PRINTED.fullmatch(line[:300] + line[300:][-5:]):
            raise source.error(
                f"{brief(line)} is Python's notation.",
                "Write the ids without brackets, or save them with "
                "json.dump([list(c) for c in communities], file).",
                line=number,
            )
    if lines and all(_NAME.match(line) for _, line in lines):
        separator = separator_of([(number, _NAME.sub("", line)) for number, line in lines])
        if separator != " " or any(" " in line.split(":")[0] for _, line in lines):
            text = _NAME.sub(rf'"\1:"{separator}', text)
    if not (rows := split_lists(text, source)):
        raise source.error("The file holds no communities.")
    return rows


def read_lines(rows: Rows, _: Source) -> Listing:
    """Read a community from each line."""
    row = np.arange(len(rows)).repeat(rows.widths)
    return Listing(MEANINGS["communities"], rows.cells, row, range(len(rows)), rows.lines[row])


def read_named(rows: Rows, _: Source) -> Listing:
    """Read a name and a community from each line. Only (name, member) pairs are gathered."""
    row, members = rows.after_first
    written = [name.removesuffix(":") for name in as_text(rows.column(0)).tolist()]
    names = typed(np.array(written, object))
    if (rows.widths == 2).all():
        return Listing(MEANINGS["named"], members, *numbered(names), rows.lines)
    return Listing(MEANINGS["named"], members, row, names.tolist(), rows.lines[row])


def read_labels(rows: Rows, source: Source) -> Listing:
    """Read a node and its labels from each line."""
    for index in np.flatnonzero(rows.widths == 1)[:1]:
        cause = f"{brief(rows.row(index)[0])} has no label, or no node."
        raise source.error(cause, "Add it, or delete the line.", line=rows.lines[index])
    (row, labels), nodes = rows.after_first, rows.column(0)
    if end_in_colons(nodes):
        nodes = np.array([node[:-1] for node in nodes], object)
    return Listing.from_labels(MEANINGS["labels"], [nodes[row]], labels, rows.lines[row], source)
